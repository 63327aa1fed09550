"""What is kept beside a video: enough to skip filming it again, and to caption it again."""

import re
from dataclasses import dataclass, replace
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from lossanim.outputs import Outputs
from lossanim.problems import Problem
from lossanim.script.model import Script
from lossanim.timeline import Timing


@dataclass(frozen=True)
class Take:
    key: str  # of everything in the video
    flaws: list[str]
    recording: str | None  # the digest of the author's own, if that is the sound
    tables: list[str]  # their digests
    wording: list[list[str]]
    timing: Timing

    @classmethod
    def of(
        cls, script: Script, timing: Timing, key: str, flaws: list[str], recording: str | None
    ) -> "Take":
        return cls(key, flaws, recording, _digests(script), _wording(script), timing)

    @classmethod
    def kept(cls, out: Outputs) -> "Take | None":
        try:
            return TypeAdapter(cls).validate_python(out.record.get("video"))
        except ValidationError:
            return None

    def shows_tables_of(self, script: Script) -> bool:
        return self.tables == _digests(script)

    def timing_for(self, script: Script, recording: str | None, out: Outputs) -> Timing:
        """When the video says the words of `script`, whose sentences may now end elsewhere."""
        video = out.folder / f"{script.name}.mp4"
        if recording not in (None, self.recording, out.record["files"].get(video.name)):
            fault = f"{video} has other sound than this recording; render it, or use another --out"
        elif self.wording == _wording(script) and out.is_intact(video.name):
            spans = (span for sentence in self.timing.words for span in sentence)
            words = (tuple(islice(spans, len(sentence.words))) for sentence in script.sentences)
            return replace(self.timing, words=tuple(words))
        elif script.tables:
            fault = f"the spoken words no longer match {video}, so a render is needed"
        else:
            fault = f"{video} was rendered with a table, so pass the same --data"
        raise Problem(f"{fault}; no captions were written", script.path)


def _digests(script: Script) -> list[str]:
    return [facts.digest for facts in script.tables.values()]


def _wording(script: Script) -> list[list[str]]:
    """What is said in each chapter, apart from case and punctuation."""
    return [
        [
            re.sub(r"\W", "", word.spoken).lower()
            for each in chapter.sentences
            for word in each.words
        ]
        for chapter in script.chapters
    ]
