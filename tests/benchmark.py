"""lossanim and stock Manim side by side: `.venv/bin/python tests/benchmark.py [PART ...]`.

Every time is the wall time of a new process, so it includes starting Python. Needs Linux or macOS.
"""

import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
COURSE = ("mse", "cost-functions", "outliers", "best-fit")


def run(*command):
    """Seconds, and the peak memory of the largest process in MB."""
    start = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([sys.executable, *map(str, command)], stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        assert status == 0, log.read().decode()
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def ours(*arguments):
    return run("-m", "lossanim", *arguments)


def step(*arguments):
    return run(__file__, "--step", *arguments)


def empty():
    for folder in ("cache", "build", "stock"):
        shutil.rmtree(folder, ignore_errors=True)


def cold(measure, times=3):
    found = [empty() or measure() for _ in range(times)]
    return median(seconds for seconds, _ in found), max(memory for _, memory in found)


def report(name, measured, against=None, note=""):
    ratio = f"{against / measured[0]:.1f}x" if against else ""
    print(f"| {name} | {measured[0]:.2f} s | {measured[1]:.0f} MB | {ratio} | {note} |", flush=True)


def versus_stock(lesson):
    """Reports the picture alone; returns the baseline's time for the whole lesson."""
    empty()
    speech = step("speak", lesson)
    picture = cold(lambda: step("draw"))
    size = sum(file.stat().st_size for file in Path("cache").iterdir())
    stock = run(HERE / "stock.py", "jobs.pickle", "stock", "default")
    stock_size = sum(file.stat().st_size for file in Path("stock").rglob("[0-9][0-9].mp4"))
    report(f"{lesson}: picture, stock Manim", stock, note=f"{stock_size / 1e6:.1f} MB")
    report(f"{lesson}: picture", picture, stock[0], f"{size / stock_size:.2f} of stock's size")
    if lesson == "mse":
        fastest = cold(lambda: run(HERE / "stock.py", "jobs.pickle", "stock", "fastest"), 1)
        report(
            "mse: picture, stock's fastest settings",
            fastest,
            note=f"{fastest[0] / picture[0]:.1f} times ours",
        )
        report("mse: speech and sound track", speech)
    return speech[0] + stock[0]


def main_lesson():
    baseline = versus_stock("mse")
    ours("new", "mine")
    lesson = Path("mine/mine.md")
    report("mse: whole lesson, cold", cold(lambda: ours("render", lesson)), baseline)
    edits = []
    for old, new in (
        ("Now [look]", "Next [look]"),
        ("instead.", "first."),
        ("a side effect", "one side effect"),
    ):
        text = lesson.read_text("utf-8")
        assert old in text
        lesson.write_text(text.replace(old, new), "utf-8")
        edits.append(ours("render", lesson))
    report("one word edited, slowest of three scenes", max(edits), baseline)
    quick = {
        "python -c 'import manim'": lambda: run("-c", "import manim"),
        "render, nothing changed": lambda: ours("render", lesson),
        "captions": lambda: ours("captions", lesson),
        "check": lambda: ours("check", lesson),
        "metrics": lambda: ours("metrics", "mine/houses.csv"),
        "list": lambda: ours("list"),
        "--help": lambda: ours("--help"),
    }
    for name, measure in quick.items():
        report(name, sorted(measure() for _ in range(5))[2])


def course():
    for lesson in COURSE[1:]:
        versus_stock(lesson)
    report("render --all, cold", cold(lambda: ours("render", "--all"), 1))


def review():
    empty()
    ours("captions", "mse")  # the speech
    shutil.copytree("cache", "spoken")

    def with_speech(*arguments):
        shutil.copytree("spoken", "cache")
        return ours(*arguments)

    draft = cold(lambda: with_speech("render", "--quality", "draft"))
    report("draft, speech cached", draft)
    report("storyboard, speech cached", cold(lambda: with_speech("storyboard", "mse")), draft[0])
    report("1080p60, speech cached", cold(lambda: with_speech("render", "--fps", "60"), 1))
    report("4K, speech cached", cold(lambda: with_speech("render", "--quality", "4k"), 1))
    empty()
    step("preview")
    seconds = pickle.loads(Path("preview.pickle").read_bytes())
    print(f"| preview, save to new picture | {min(seconds):.2f} to {max(seconds):.2f} s | | | |")


def scale():
    step("inputs")
    for name, arguments in (("5 rows", ()), ("100,000 rows", ("--data", "100000.csv"))):
        measured = cold(lambda: ours("render", *arguments), 1)  # noqa: B023
        last = Path("build/mse/mse.chapters.vtt").read_text("utf-8").split(" --> ")[-1]
        seconds = int(last[3:5]) * 60 + float(last[6:12])
        report(
            f"mse, {name}, cold", measured, note=f"{measured[0] / seconds:.3f} s a second of video"
        )
    report("metrics, a million rows", cold(lambda: ours("metrics", "1000000.csv", "--json")))
    report("mse ten times over, no sentence twice, cold", cold(lambda: ours("render", "ten.md"), 1))


def in_step(name, lesson=None):
    """The parts of a measurement that need a process of their own."""
    from lossanim.api import Options, Studio

    if name == "speak":
        from lossanim.filming import jobs_of

        with Studio(Options()) as studio:
            script = studio.load(lesson)
            spoken = studio.narrate(script)
            spoken.track()
            jobs = jobs_of(script, spoken.timing, studio.theme(script), studio.format)
        Path("jobs.pickle").write_bytes(pickle.dumps(jobs))
    elif name == "preview":
        from preview_latency import save_to_picture

        Path("preview.pickle").write_bytes(pickle.dumps(save_to_picture(Options())))
    else:
        write_inputs()


def draw():
    from lossanim.video.pool import Pool

    pool = Pool()
    pool.warm(pool.size)
    from lossanim.cache import Cache
    from lossanim.filming import Crew

    jobs = pickle.loads(Path("jobs.pickle").read_bytes())
    with Crew(pool, Cache.default(), lambda _: None).drawing(jobs):
        pass
    pool.close()


def write_inputs():
    import numpy as np

    from lossanim.script.lesson import find

    for rows in (100_000, 1_000_000):
        actual, error = np.random.default_rng(rows).normal([[500], [0]], [[90], [25]], (2, rows))
        columns = np.column_stack([actual, actual + error])
        np.savetxt(f"{rows}.csv", columns, "%.2f", ",", header="actual,predicted", comments="")
    shutil.copy(find("mse").with_name("houses.csv"), ".")
    _, front, body = find("mse").read_text("utf-8").split("---\n", 2)
    words = ("here", "now", "today", "too", "then", "again", "so far", "for us", "at last", "still")
    copies = (body.replace(".\n", f" {word}.\n") for word in words)
    Path("ten.md").write_text(f"---\n{front}---\n" + "\n".join(copies), "utf-8")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--step"]:
        draw() if sys.argv[2] == "draw" else in_step(*sys.argv[2:])
        sys.exit()
    parts = {"mse": main_lesson, "course": course, "review": review, "scale": scale}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["LOSSANIM_CACHE"] = str(Path(folder, "cache"))
        print("| Measure | Time | Peak memory | Faster by | Note |\n|---|---|---|---|---|")
        for part in sys.argv[1:] or parts:
            parts[part]()
