"""Cues as WebVTT and SRT text."""

import html
import io
import re
from collections.abc import Callable, Iterable

from webvtt import Caption, WebVTT
from webvtt.models import Timestamp

from lossanim.captions.cues import Cue
from lossanim.timeline import TimedChapter


def vtt(cues: Iterable[Cue]) -> str:
    return _written(cues, "vtt", lambda line: html.escape(line, quote=False))


def srt(cues: Iterable[Cue]) -> str:
    """SRT has no escapes, so whatever a player could take for markup gets look-alike marks."""

    def defused(line: str) -> str:
        return re.sub(r"\{(?=\\)", "｛", line.replace("<", "＜").replace(">", "＞"))

    return _written(cues, "srt", defused) + "\n"


def chapters_vtt(chapters: Iterable[TimedChapter]) -> str:
    return vtt(Cue(round(c.start * 1000), round(c.end * 1000), (c.title,)) for c in chapters)


def _written(cues: Iterable[Cue], kind: str, escape: Callable[[str], str]) -> str:
    def clock(milliseconds: int) -> str:
        return str(Timestamp.from_seconds(milliseconds / 1000))

    captions = [Caption(clock(c.start), clock(c.end), list(map(escape, c.lines))) for c in cues]
    text = io.StringIO()
    WebVTT(captions=captions).write(text, format=kind)
    return text.getvalue()
