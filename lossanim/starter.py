"""Writing an editable lesson into a new folder."""

import re
import shutil
from dataclasses import fields, replace
from pathlib import Path

import yaml

from lossanim.data.source import Table
from lossanim.problems import Problem
from lossanim.script import front_matter, lesson

_DATA_BLOCK = re.compile(r"^data:.*\n(?:[ \t]+.*\n)*", re.MULTILINE)


def new(folder: Path | str, table: Table, start: str | Path = "mse") -> list[Path]:
    """Copy the lesson `start` and the table into `folder`. Nothing is ever overwritten."""
    source = lesson.find(start)
    text = lesson.read_text(source)
    lesson.parse(text, source, table)  # a lesson that cannot work is not worth writing
    front = front_matter.split(text, source)[0].value
    data = table.over(replace(front.data, file=source.parent / (front.data.file or "")))
    copies = {Path(Path(data.file).name): Path(data.file)}
    for name in [*(each.file for each in front.tables.values()), front.theme]:
        if name and (source.parent / name).is_file() and not Path(name).is_absolute():
            if (
                ".." in Path(name).parts
                or copies.setdefault(Path(name), source.parent / name) != source.parent / name
            ):
                raise Problem(f"its file {name} cannot be copied beside the new table", source)
    return write_lesson(Path(folder), _DATA_BLOCK.sub(lambda _: data_block(data), text, 1), copies)


def data_block(table: Table) -> str:
    """The front matter that names a copy of `table` beside the lesson."""
    given = {field.name: getattr(table, field.name) for field in fields(table)}
    given = {name: value for name, value in given.items() if value != getattr(Table, name)}
    given["file"] = Path(table.file).name
    if table.what_if is not None:
        given["what_if"] = {k: v for k, v in vars(table.what_if).items() if v is not None}
    return yaml.safe_dump({"data": given}, sort_keys=False, allow_unicode=True)


def write_lesson(folder: Path, text: str, copies: dict[Path, Path]) -> list[Path]:
    path = folder / f"{folder.resolve().name}.md"
    targets = {folder / name: source for name, source in copies.items()}
    targets = {t: s for t, s in targets.items() if not (t.exists() and t.samefile(s))}
    for target in (path, *targets):
        if target.exists() or target.is_symlink():
            raise Problem("already exists, and nothing was written", target)
    for target, source in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    folder.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    return [path, *targets]
