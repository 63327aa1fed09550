"""The examples in the docs run, and their lists agree with the code."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from commands import QUICK

from lossanim import api
from lossanim.catalog import SCENES
from lossanim.script.lesson import find
from lossanim.script.template import _public
from lossanim.theme import load_theme

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def test_the_tutorial(project):
    script = "".join(blocks("docs/tutorial.md", "sh"))
    script = re.sub(r"lossanim (render|storyboard) .*", rf"\g<0> {' '.join(QUICK)}", script)
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["bash", "-ec", script], check=True, env=os.environ | path)
    assert "each trip gets 5.375 minutes" in Path("build/trips/trips.transcript.txt").read_text(
        "utf-8"
    )


def test_the_python_example_needs_no_main_guard(project):
    Path("example.py").write_text(blocks("docs/commands.md", "python")[0], "utf-8")
    subprocess.run([sys.executable, "example.py"], check=True)
    assert Path("build/mse/mse.mp4").exists()


def test_the_example_lesson_theme_and_scene(project):
    shutil.copy(find("mse").with_name("houses.csv"), ".")
    Path("own.py").write_text(blocks("docs/scenes.md", "python")[0], "utf-8")
    own = "## [Verdict](scene:verdict)\nThe RMSE is {{ rmse }}."
    project.lesson.write_text(blocks("docs/lessons.md", "markdown")[0] + own, "utf-8")
    assert project.render("--scenes", "own.py") == 0 and "warning" not in project.said

    for file in ("brand.ttf", "logo.svg"):
        Path(file).touch()
    Path("theme.yaml").write_text(blocks("docs/lessons.md", "yaml")[0])
    assert load_theme("theme.yaml").palette["loss"] == "#7A3E9D"


def test_every_scene_is_listed_with_its_beats():
    listed = dict(
        re.findall(
            r"^\| `(.+?)` !.*? \| (.*?) \|", (ROOT / "docs/scenes.md").read_text("utf-8"), re.M
        )
    )

    def written(beat):
        name = beat.name + {None: "", "metrics": ".M"}.get(beat.each, ".N")
        return f"*{name}*" if beat.optional else name

    assert listed == {
        name: " → ".join(", ".join(map(written, group)) for group in spec.beats)
        for name, spec in SCENES.items()
    }


def test_the_listed_facts_are_those_that_a_template_can_read():
    page = (ROOT / "docs/lessons.md").read_text("utf-8")
    rows = re.findall(
        r"^\| (?:Words|Totals|Rows) \|.*|^\| `.*?\|", page.split("## Placeholders")[1], re.M
    )
    names = {*re.findall(r"`(\w+)`", " ".join(rows)), "rest", "stages", "what_if", "fit"}
    assert names == set(_public(api.check("mse").script.tables["data"]))


def test_links_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert (
        len(links) > 40
        and [link for page, link in links if not (page.parent / link).exists()] == []
    )
