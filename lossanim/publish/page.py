"""The lesson page, and the files that go beside it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lossanim.cache import Cache, digest, key_of
from lossanim.captions import formats
from lossanim.captions.cues import Cue
from lossanim.data.facts import Facts
from lossanim.data.figure import Figure
from lossanim.data.numerals import Precision
from lossanim.data.rows import Row
from lossanim.fingerprint import fingerprint
from lossanim.outputs import Outputs
from lossanim.publish import templates, texts, thumbnail
from lossanim.publish.templates import Look
from lossanim.script.model import MAIN_TABLE, Script
from lossanim.theme import Theme
from lossanim.timeline import TimedChapter
from lossanim.video.job import Job

PAGE, FONT, LOGO = "index.html", "font.ttf", "logo.svg"
_MADE_BY = (
    "lossanim.publish",
    "lossanim.captions",
    "lossanim.clock",
    "lossanim.data",
    "lossanim.metrics",
)
_MOST_ROWS = 30  # a longer table shows the rows that the video tells


def names(script: Script, theme: Theme) -> list[str]:
    """Every file that a render may write."""
    kinds = ("mp4", "vtt", "srt", "chapters.vtt", "jpg", "transcript.txt", "youtube.txt")
    return [*(f"{script.name}.{kind}" for kind in kinds), PAGE, FONT, *[LOGO] * bool(theme.logo)]


def stage_look(out: Outputs, theme: Theme, burnt_captions: bool) -> Look:
    """Put the theme's font and logo beside the page."""
    for name, file in ((FONT, theme.font or _inter()), (LOGO, theme.logo)):
        if file is None:
            out.withdraw(name)
        else:
            out.refresh(name, digest(file), file.read_bytes)
    return Look(theme.base, theme.palette, FONT, LOGO if theme.logo else None, burnt_captions)


def stage_poster(out: Outputs, name: str, opening: Job) -> None:
    """The last frame of the opening scene, from the new video or else the one in place."""
    video = out.staging / f"{name}.mp4"
    if not video.exists():
        video = out.folder / video.name
    key = digest(video) if opening.own_files else opening.key
    seconds = (opening.shot.frames - 1) / opening.format.fps
    out.refresh(f"{name}.jpg", key, lambda: thumbnail.frame_of(video, seconds))


def stage_captions(
    out: Outputs, name: str, chapters: Sequence[TimedChapter], cues: Sequence[Cue]
) -> None:
    out.write_text(f"{name}.vtt", formats.vtt(cues))
    out.write_text(f"{name}.srt", formats.srt(cues))
    out.write_text(f"{name}.chapters.vtt", formats.chapters_vtt(chapters))


def stage(
    out: Outputs,
    script: Script,
    chapters: Sequence[TimedChapter],
    cues: Sequence[Cue],
    look: Look,
    cache: Cache,
) -> None:
    """The page, the transcript and the chapter list."""
    main, drawn = script.tables[MAIN_TABLE], {MAIN_TABLE: ""}
    for view, told in script.shots:  # each further table goes by the chapter that first draws it
        drawn.setdefault(view.table, told[0].title)
    tables = [(title, script.tables[name]) for name, title in drawn.items()]

    def html() -> bytes:
        return templates.render(
            "lesson.html",
            script=script,
            look=look,
            chapters=chapters,
            captions=formats.vtt(cues),
            chapter_track=formats.chapters_vtt(chapters),
            tables=[(title, facts, _rows(facts)) for title, facts in tables],
            x_of=_x_of,
            facts=main,
            explorer=_explorer(main, cache),
        ).encode()

    front = replace(script, chapters=(), tables={})
    digests = [(title, facts.digest) for title, facts in tables]
    out.refresh(PAGE, key_of(front, digests, chapters, cues, look, fingerprint(*_MADE_BY)), html)
    out.write_text(f"{script.name}.transcript.txt", texts.transcript(script))
    if listed := texts.youtube_chapters(chapters):
        out.write_text(f"{script.name}.youtube.txt", listed)
    else:
        out.withdraw(f"{script.name}.youtube.txt")


def _rows(facts: Facts) -> list[Row]:
    if facts.n > _MOST_ROWS:
        return list(facts.rows)
    return [facts.row_at(index, index + 1) for index in range(len(facts.errors))]


def _x_of(facts: Facts, row: Row) -> str:
    assert facts.dataset.x is not None
    return Figure(float(facts.dataset.x[row.index]), precision=Precision(exact=7, digits=5)).label


def _explorer(facts: Facts, cache: Cache) -> Any:
    key = key_of("explorer", facts.digest, fingerprint(*_MADE_BY))
    if (kept := cache.get(key)) is None:
        from lossanim.publish.explorer import explore

        cache.put(key, kept := json.dumps(explore(facts)).encode())
    return json.loads(kept)


def _inter() -> Path:
    import fontpkg_inter

    return Path(fontpkg_inter.ROOT, "files", "Inter[opsz,wght].ttf")
