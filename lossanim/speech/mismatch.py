"""Decide whether what was heard is the script and, if not, say where and how it differs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from lossanim.clock import stamp
from lossanim.problems import Problem
from lossanim.speech.listener import Heard, Kind
from lossanim.speech.pauses import Condensed

# Doubt is counted in ticks of stray sound. A breath, an "um" or a swallowed word stays under.
_DOUBT_LIMIT = 45
_DOUBT_PER_MISSING_WORD = 16
_RELIEF = 0.2  # for each tick of the script's own words
_HINDSIGHT = 1500  # ticks heard after a fault, to tell what kind it is


class Mismatch(Problem):
    """The recording leaves the script, at the sentence with this index."""

    def __init__(self, message: str, sentence: int | None = None):
        super().__init__(message)
        self.args = (message, sentence)  # what pickle passes back to this constructor
        self.sentence = sentence


def confirm(heard: Iterator[Heard], owners: Sequence[int], speech: Condensed) -> dict[int, Heard]:
    """Each word that was said, by its index. `owners` holds the sentence of every word."""
    said: dict[int, Heard] = {}
    unsaid = Counter(owners)
    suspects: list[Heard] = []
    doubt, reached = 0.0, 0
    for step in heard:
        doubt, reached = max(0, doubt + _doubt(step, speech)), step.words.stop
        suspects = [*suspects, step] if doubt else []
        if step.kind is Kind.WORD:
            said[step.words.start] = step
        elif step.kind is Kind.MISSING:
            unsaid.subtract(owners[word] for word in step.words)
        skipped = step.kind is Kind.MISSING and not unsaid[owners[step.words.start]]
        if skipped or doubt > _DOUBT_LIMIT:
            raise _explain(suspects, heard, owners, speech)
    if not said:
        raise Mismatch(f"the recording is silent: no speech from 0:00 to {stamp(speech.seconds)}")
    if reached < len(owners):
        time = stamp(speech.time(said[max(said)].end))
        raise Mismatch(
            f"the speech stops at {time}, and skips the rest of the script", owners[reached]
        )
    return said


def _doubt(step: Heard, speech: Condensed) -> float:
    if step.kind is Kind.MISSING:
        return _DOUBT_PER_MISSING_WORD * len(step.words)
    ticks = int(speech.sounding[step.start : step.end].sum())  # hiss can pass for a phone
    return ticks * (1 if step.kind is Kind.LOOSE else -_RELIEF)


def _explain(
    suspects: list[Heard], later: Iterator[Heard], owners: Sequence[int], speech: Condensed
) -> Mismatch:
    fault = suspects[-1]
    missing = fault.kind is Kind.MISSING
    # A harmless slip may have come first, so point at the fault's own kind of step.
    first = fault if missing else next(step for step in suspects if step.kind is Kind.LOOSE)
    at, time = first.words.start, stamp(speech.time(first.end if missing else first.start))
    if at == len(owners):
        last = max(owners, default=None)
        return Mismatch(f"at {time} the recording adds speech after the script's end", last)

    after = list(takewhile(lambda step: step.start < fault.end + _HINDSIGHT, later))
    resumed = next((n for n, step in enumerate(after) if step.kind is Kind.WORD), len(after))
    detour = suspects + after[:resumed]
    stray = sum(_doubt(step, speech) for step in detour if step.kind is Kind.LOOSE) > _DOUBT_LIMIT
    if sum(_doubt(step, speech) for step in after[resumed:]) > 0 or (stray and not after[resumed:]):
        message = f"from {time} the recording does not follow the script; is it of another script?"
    elif missing and not stray:
        message = f"at {time} the recording skips this sentence, or part of it"
    elif sum(len(step.words) for step in detour if step.kind is Kind.MISSING) > 2:
        message = f"at {time} the recording says something other than this sentence"
    else:
        place = "within" if at and owners[at - 1] == owners[at] else "before"
        message = f"at {time} the recording adds speech or other sound {place} this sentence"
    return Mismatch(message, owners[at])
