"""Writing an editable lesson into a new folder."""

import filecmp
import re
import shutil
from dataclasses import fields, replace
from pathlib import Path

import yaml

from lossanim import reading
from lossanim.catalog import SCENES
from lossanim.data.source import Table
from lossanim.files import staging
from lossanim.problems import Problem, writing
from lossanim.prose import importing, writer
from lossanim.script import front_matter, lesson
from lossanim.script.model import MAIN_TABLE

_DATA_BLOCK = re.compile(r"^data:.*\n(?:[ \t]+.*\n)*", re.MULTILINE)


def new(
    folder: Path | str,
    table: Table,
    start: str | Path = "mse",
    transcript: str | Path | None = None,
) -> list[Path]:
    """Write a lesson and a copy of its table into `folder`. Nothing is ever overwritten.

    The lesson is the prose in `transcript` if there is one, and otherwise a copy of `start`.
    """
    if table.file is not None and not isinstance(table.file, str | Path):
        raise Problem("a new lesson needs its table as a file")
    source = Path(transcript) if transcript is not None else lesson.find(start)
    from_prose = transcript is not None or reading.is_prose(source)
    return _write(Path(folder), *(_imported if from_prose else _copied)(source, table))


def _imported(source: Path, table: Table) -> tuple[str, dict[Path, Path]]:
    report, table = reading.check_prose(source, table, SCENES)
    script = importing.excused(report.sound_script())
    title = re.sub(r"\{(?=[{%#])", "{ ", script.title)  # never read as a template's tag
    error = script.tables[MAIN_TABLE].subject.convention
    front = _yaml({"title": title}) + _data_block(table) + _yaml({"error": error})
    return f"---\n{front}---\n{writer.markdown(script)}", {
        Path(Path(table.file).name): Path(table.file)
    }


def _copied(source: Path, table: Table) -> tuple[str, dict[Path, Path]]:
    text = lesson.read_text(source)
    lesson.parse(text, source, table)  # a lesson that cannot work is not worth writing
    front = front_matter.split(text, source)[0].value
    data = table.over(replace(front.data, file=source.parent / (front.data.file or "")))
    copies = {Path(Path(data.file).name): Path(data.file)}
    for name in [*(each.file for each in front.tables.values()), front.theme]:
        if not name or not (file := source.parent / name).is_file() or Path(name).is_absolute():
            continue
        if ".." in Path(name).parts or copies.setdefault(Path(name), file) != file:
            raise Problem(f"its file {name} cannot be copied beside the new table", source)
    return _DATA_BLOCK.sub(lambda _: _data_block(data), text, 1), copies


def _data_block(table: Table) -> str:
    """The front matter that names a copy of `table` beside the lesson."""
    given = {field.name: getattr(table, field.name) for field in fields(table)}
    given = {name: value for name, value in given.items() if value != getattr(Table, name)}
    given["file"] = Path(table.file).name
    if table.what_if is not None:
        given["what_if"] = {k: v for k, v in vars(table.what_if).items() if v is not None}
    return _yaml({"data": given})


def _yaml(settings: dict[str, object]) -> str:
    return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)


def _write(folder: Path, text: str, copies: dict[Path, Path]) -> list[Path]:
    path = folder / f"{folder.resolve().name}.md"
    targets = {folder / name: source for name, source in copies.items()}
    # A copy may be there already, if the last attempt was stopped.
    targets = {t: s for t, s in targets.items() if not (t.exists() and filecmp.cmp(t, s, False))}
    for target in (path, *targets):
        if target.exists() or target.is_symlink():
            raise Problem("already exists, and nothing was written", target)
    with writing(folder), staging(folder) as hidden:
        drafts = {
            t: shutil.copyfile(s, hidden / str(n)) for n, (t, s) in enumerate(targets.items())
        }
        drafts[path] = hidden / path.name  # last, so that a lesson is never without its table
        drafts[path].write_text(text, encoding="utf-8")
        for target, draft in drafts.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(target)
    return [path, *targets]
