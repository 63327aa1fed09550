"""Whatever goes wrong, the last good output stays, nothing lingers, and the next run works."""

import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
from commands import QUICK

from lossanim.cache import Cache
from lossanim.speech import model
from lossanim.speech.voice import Voice

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


def children(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for file in lists for pid in file.read_text().split()]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    ("victim", "sent", "message"),
    [
        ("parent", signal.SIGINT, "interrupted"),
        ("parent", signal.SIGKILL, ""),
        ("worker", signal.SIGKILL, "a drawing process ended unexpectedly"),
    ],
    ids=["Ctrl-C", "kill -9", "dead worker"],
)
def test_a_render_that_is_stopped(project, victim, sent, message):
    assert project.render() == 0
    before, entries = project.outputs(), len(list(Cache.default().folder.iterdir()))
    project.edit(
        "The mean is {{ mse }}.",
        "It is {{ mse }}.\n## [Again](scene:closing)\nOn and on and on.\n" * 3,
    )
    process = project.start("render", project.lesson, "--voice", "none", "--jobs", "2")
    wait_until(lambda: len(list(Cache.default().folder.iterdir())) > entries)
    wait_until(lambda: len(children(process)) == 2)
    workers = children(process)
    for pid in workers if victim == "worker" else [process.pid]:
        os.kill(pid, sent)
    said = process.communicate(timeout=60)[1]

    assert workers and process.returncode != 0 and message in said and "Traceback" not in said
    wait_until(lambda: not any(map(running, workers)))
    assert project.outputs() == before
    assert project.render() == 0
    assert not (project.out / ".partial").exists()


@pytest.mark.parametrize("cached", [False, True], ids=["in the cache", "in the video"])
def test_a_disk_that_fills(project, cached):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert project.render() == 0
    before = project.outputs()
    if cached:
        assert project.render("--theme", "light", "--out", "elsewhere") == 0
    process = project.start(
        "render", project.lesson, *QUICK, "--theme", "light", preexec_fn=small_disk
    )
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and "File too large" in said and "Traceback" not in said
    assert project.outputs() == before


def test_an_output_folder_that_cannot_be_written(project):
    assert project.render("--out", "/proc/lossanim") == 1
    assert "error: /proc/lossanim" in project.said


def test_two_renders_into_one_folder_and_one_cache(project):
    both = [
        project.start("render", project.lesson, *QUICK, "--theme", t) for t in ("dark", "light")
    ]
    assert [process.communicate(timeout=120) and process.returncode for process in both] == [0, 0]
    found, alone = project.outputs(), []
    for theme in ("dark", "light"):
        assert project.render("--theme", theme, "--out", theme) == 0
        alone.append(project.outputs(project.folder / theme / "short"))
    assert found in alone


def test_no_network(project):
    with socket.socket() as closed:  # bound, and not listening: every connection is refused
        closed.bind(("127.0.0.1", 0))
        hub = {
            "HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "NO_PROXY": "127.0.0.1",
        }
        empty = {"HF_HUB_CACHE": str(project.folder / "hub")}
        process = project.start("captions", project.lesson, env=os.environ | hub | empty)
        said = process.communicate(timeout=120)[1]
        assert process.returncode == 1 and "--voice PATH" in said and "--voice none" in said
        assert project.outputs() == {}

        model.locate(model.DEFAULT_VOICE)  # once it has been downloaded, no network is needed
        process = project.start("captions", project.lesson, env=os.environ | hub)
        assert process.communicate(timeout=120) and process.returncode == 0


def test_a_truncated_voice_is_fetched_again(tmp_path, monkeypatch):
    whole, settings = model.locate(model.DEFAULT_VOICE)
    cut = tmp_path / "cut.onnx"
    cut.write_bytes(whole.read_bytes()[:100_000])
    monkeypatch.setattr(
        model, "locate", lambda _, afresh=False: (whole if afresh else cut, settings)
    )
    assert Voice(model.DEFAULT_VOICE, Cache(tmp_path)).say(["Hello."]).samples
