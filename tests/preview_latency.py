"""Times the live preview from a save to the new picture in Chromium, for the benchmark."""

import shutil
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from browsing import chromium, wait_for_video

from lossanim.options import Options
from lossanim.review.preview import Preview
from lossanim.script.lesson import find

_SENTENCE = "An area is never negative"
_EDITS = [f"An area is {how} negative" for how in ("not", "not once", "not ever", "in no case")]


def save_to_picture(options: Options) -> list[float]:
    """Seconds for each of four edits to one sentence of `mse`. Use a cache that has seen none."""
    with TemporaryDirectory() as folder, chromium() as browser:
        lesson = shutil.copytree(find("mse").parent, Path(folder, "lessons")) / "mse.md"
        text, page, times = lesson.read_text(encoding="utf-8"), browser.new_page(), []
        assert _SENTENCE in text
        with Preview(lesson, replace(options, out=folder), 0, lambda _: None) as live:
            live.build()
            page.goto(live.address)
            for edit in _EDITS:
                page.wait_for_timeout(2000)  # an author reads before typing
                started = time.perf_counter()
                lesson.write_text(text.replace(_SENTENCE, edit), encoding="utf-8")
                assert live.follow(10) and not live.status.problem
                page.wait_for_selector(f"[data-build='{live.status.build}']", state="attached")
                wait_for_video(page, "video.currentTime > 0 && video.readyState >= 2")
                times.append(time.perf_counter() - started)
        return times


if __name__ == "__main__":
    print(*(f"{seconds:.2f} s" for seconds in save_to_picture(Options())))
