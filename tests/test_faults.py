"""Whatever goes wrong, the last good output stays, nothing lingers, and the next run works."""

import errno
import os
import signal
import socket
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest
from commands import QUICK

from lossanim.cache import Cache
from lossanim.speech import model
from lossanim.speech.voice import Voice
from lossanim.video import mux

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
BOTH_SIGNALS = pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL], ids=["^C", "kill"])


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell has its background jobs ignore it, and tests may be run as one."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def litter(folder):
    return [path for path in folder.rglob(".*") if path.is_dir()]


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
    assert not litter(project.folder)


def stopped(sent, event, name, *arguments):
    """Run a command that is sent a signal just before it opens or renames a file called `name`."""
    program = (
        "import os, pathlib, signal, sys, lossanim.cli\n"
        "sent, event, name, *arguments = sys.argv[1:]\n"
        "due = [int(sent)]\n"
        "def hook(seen, details):\n"
        "    if seen == event and due and pathlib.Path(str(details[0])).match(name):\n"
        "        signal.raise_signal(due.pop())\n"
        "sys.addaudithook(hook)\n"
        "sys.exit(lossanim.cli.main(arguments))"
    )
    command = [sys.executable, "-c", program, *map(str, (sent.value, event, name, *arguments))]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert run.returncode == (130 if sent == signal.SIGINT else -sent), run.stderr
    assert "Traceback" not in run.stderr


@BOTH_SIGNALS
def test_a_stop_in_speech_or_before_publishing_changes_nothing(project, sent):
    assert project.render() == 0
    before = project.outputs()
    render = ("render", project.lesson, *QUICK)
    stopped(sent, "os.rename", "*.entry", *render, "--voice", model.DEFAULT_VOICE)
    project.edit("title: Short", "title: Brief")
    for made in ("short.mp4", "short.srt", "index.html"):
        stopped(sent, "open", f".lossanim.partial/{made}", *render)
    stopped(sent, "open", "*/short.srt", "captions", project.lesson, "--line-length", "20")
    stopped(sent, "os.rename", ".lossanim.partial", "storyboard", project.lesson, *QUICK)
    assert project.outputs() == before
    assert project.render() == 0 and not litter(project.folder)


def test_ctrl_c_while_the_video_is_joined(project, monkeypatch):
    assert project.render() == 0
    before, make, calls = project.outputs(), mux._packet, count()

    def packet(*arguments):
        if next(calls) == 200:
            raise KeyboardInterrupt
        return make(*arguments)

    monkeypatch.setattr(mux, "_packet", packet)
    project.edit("title: Short", "title: Brief")
    assert project.render() == 130
    assert project.outputs() == before and not litter(project.folder)


@BOTH_SIGNALS
def test_a_stop_among_the_renames_is_made_good(project, sent):
    assert project.render() == 0
    project.edit("The mean is", "And so the mean comes to")
    assert project.render("--out", "whole") == 0
    stopped(sent, "os.rename", "short.mp4", "render", project.lesson, *QUICK)
    if sent == signal.SIGKILL:
        assert project.run("captions", project.lesson) == 0
    assert project.outputs() == project.outputs(project.folder / "whole/short")
    assert not litter(project.folder)


@BOTH_SIGNALS
def test_a_stopped_new_can_be_run_again(project, sent):
    new = ("new", "mine", "--data", project.table)
    stopped(sent, "os.rename", "mine.md", *new)
    assert project.run(*new) == 0 and project.run("check", "mine") == 0
    assert not litter(project.folder)


@BOTH_SIGNALS
def test_a_stopped_fix_leaves_the_lesson_whole(project, sent):
    project.edit("The mean is {{ mse }}", "The MSE is 310")
    before = project.lesson.read_bytes()
    stopped(sent, "os.rename", "short.md", "check", project.lesson, "--fix")
    assert project.lesson.read_bytes() == before
    assert project.run("check", project.lesson, "--fix") == 0


def test_ctrl_c_that_a_library_turns_into_an_error(project, monkeypatch):
    def load(*_):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    monkeypatch.setattr("lossanim.api.check", load)
    assert project.run("check", "mse") == 130 and "interrupted" in project.said


def test_a_second_ctrl_c_lets_the_tidying_up_finish(project, monkeypatch):
    def check(*_):
        try:
            signal.raise_signal(signal.SIGINT)
        finally:
            signal.raise_signal(signal.SIGINT)
            print("tidy")

    monkeypatch.setattr("lossanim.api.check", check)
    assert project.run("check", "mse") == 130 and project.printed == "tidy\n"


def test_a_busy_worker_ends_with_its_parent(project):
    Path("own.py").write_text(
        f"import time\nopen({str(project.folder / 'busy')!r}, 'w')\ntime.sleep(100)", "utf-8"
    )
    with project.start("render", project.lesson, "--scenes", "own.py") as process:
        wait_until(Path("busy").exists)
        (worker,) = children(process)
        process.kill()
    wait_until(lambda: not running(worker))


def test_an_authors_files_are_left_alone(project):
    mine = [project.out / name for name in (".lock", ".partial/notes", "short.vtt/notes")]
    for file in mine:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
    assert project.render("--force") == 1 and "short.vtt: is a folder" in project.said
    assert [file.read_text() for file in mine] == ["mine"] * 3

    Path("table.csv").rename(Path("build") / "table.csv")
    project.table.write_text("error\n1\n5\n")
    assert project.run("new", "build", "--data", project.table) == 1
    assert "table.csv: already exists" in project.said


def on_a_full_disk(project, *arguments, room):
    """What the command says when no file may grow beyond `room` bytes."""
    import resource

    process = project.start(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 1 and "Traceback" not in said and not litter(project.folder)
    return said


@pytest.mark.parametrize("cached", [False, True], ids=["in the cache", "in the video"])
def test_a_disk_that_fills(project, cached):
    assert project.render() == 0
    before = project.outputs()
    if cached:
        assert project.render("--theme", "light", "--out", "elsewhere") == 0
    said = on_a_full_disk(project, "render", "short.md", *QUICK, "--theme", "light", room=10_000)
    place = "build/short" if cached else Cache.default().folder
    assert f"error: {place}: cannot be written: File too large" in said
    assert project.outputs() == before


def test_a_disk_that_fills_under_new_and_fix(project):
    new = ("new", "mine", "--data", project.table)
    assert "mine: cannot be written" in on_a_full_disk(project, *new, room=20)
    assert project.outputs(project.folder / "mine") == {} and project.run(*new) == 0

    project.edit("The mean is {{ mse }}", "The MSE is 310")
    before = project.lesson.read_bytes()
    said = on_a_full_disk(project, "check", "short.md", "--fix", room=20)
    assert "short.md: cannot be written" in said and project.lesson.read_bytes() == before


def test_a_read_only_cache_is_still_read(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    Cache(tmp_path).put("key", b"kept")
    monkeypatch.setattr(os, "utime", refuse)
    assert Cache(tmp_path).get("key") == b"kept"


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


def test_the_voice_keeps_no_usage_reports(tmp_path):
    """With its reports on, ONNX Runtime writes a device id and a queue of them as it loads."""
    bare = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", "import lossanim.speech.piper"], env=bare, check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_truncated_voice_is_fetched_again(tmp_path, monkeypatch):
    whole, settings = model.locate(model.DEFAULT_VOICE)
    cut = tmp_path / "cut.onnx"
    cut.write_bytes(whole.read_bytes()[:100_000])
    monkeypatch.setattr(
        model, "locate", lambda _, afresh=False: (whole if afresh else cut, settings)
    )
    assert Voice(model.DEFAULT_VOICE, Cache(tmp_path)).say(["Hello."]).samples
