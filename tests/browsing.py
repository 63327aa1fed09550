"""A real Chromium for the tests: the one named by LOSSANIM_CHROMIUM, or else one on the PATH."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, sync_playwright

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1360, "height": 860}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@contextmanager
def chromium() -> Iterator[Browser]:
    path = os.getenv("LOSSANIM_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        raise RuntimeError("install Chromium, or set LOSSANIM_CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


def violations(page: Page) -> list[str]:
    """What axe-core holds against the page."""
    found = Axe().run(page, options={"runOnly": _RULES}).response["violations"]
    return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]


def video(page: Page, expression: str) -> object:
    return page.evaluate(f"(video => {expression})(document.querySelector('video'))")


def wait_for_video(page: Page, condition: str) -> None:
    page.wait_for_function(f"(video => video && {condition})(document.querySelector('video'))")
