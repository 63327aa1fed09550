"""The plain transcript, and the chapter list for a YouTube description."""

from collections.abc import Sequence

from lossanim.clock import stamp
from lossanim.script.model import Script
from lossanim.timeline import TimedChapter

_FEWEST_CHAPTERS, _SHORTEST_SECONDS = 3, 10
_NO_ANGLES = str.maketrans("<>", "＜＞")  # a description may not contain them


def transcript(script: Script) -> str:
    blocks = [f"{script.title}\n{script.subtitle}".strip()]
    for chapter in script.chapters:
        blocks.append("\n".join([chapter.title, *(each.text for each in chapter.sentences)]))
    return "\n\n".join(blocks) + "\n"


def youtube_chapters(chapters: Sequence[TimedChapter]) -> str | None:
    """Chapters too short for YouTube are joined. None if too few are left for it."""
    starts = [(0, chapters[0].title)]
    for chapter in chapters[1:]:
        start = int(chapter.start)
        if min(start - starts[-1][0], chapters[-1].end - start) >= _SHORTEST_SECONDS:
            starts.append((start, chapter.title))
    if len(starts) < _FEWEST_CHAPTERS:
        return None
    return "".join(f"{stamp(at):0>5} {title.translate(_NO_ANGLES)}\n" for at, title in starts)
