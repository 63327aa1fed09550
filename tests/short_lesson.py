"""A lesson of a few sentences, quick to render, for the tests of what is published."""

from pathlib import Path

from lossanim.options import Options

TABLE = "name,actual,predicted\nAsh,10,13\nBirch,20,19\nCedar,30,32\nElm,40,36\n"
LESSON = """---
title: Trees
data: {file: trees.csv, item: tree, quantity: height, unit: metres, delta: 2}
objectives: [Square an error.]
key_points: ["The MSE is {{ mse }}."]
quiz:
  - question: What do the squares add up to?
    answer: They add up to {{ rss }}.
---
## [Opening](scene:title)
How [wrong](#gaps) is it? Let's [see](#squares).

## [The side](scene:root)
The score is an area. Its side is {{ rmse }}.
"""


def write(folder: Path, lesson: str = LESSON, table: str = TABLE, name: str = "trees") -> Path:
    (folder / "trees.csv").write_text(table, encoding="utf-8")
    (folder / f"{name}.md").write_text(lesson, encoding="utf-8")
    return folder / f"{name}.md"


def options(out: Path, **others) -> Options:
    return Options(out=out, voice="none", quality="draft", jobs=1, **others)
