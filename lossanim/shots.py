"""Placing each scene's beats on the timeline, in whole frames from the scene's own start."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lossanim.catalog import Beat
from lossanim.data.facts import Facts
from lossanim.script.model import Script, View, Word
from lossanim.timeline import Timing

JOIN_SECONDS = 0.8
_STRESS_SECONDS = 0.6
_LINK_WEIGHT = 10_000  # an author's link outweighs any number of figures

Beats = Mapping[str, tuple[int, Beat]]


@dataclass(frozen=True)
class Step:
    """One animation. It ends before the next begins."""

    frame: int
    frames: int
    beats: tuple[str, ...] = ()
    stress: tuple[str, ...] = ()  # figures that are said again, to be pointed out
    live: bool = False


@dataclass(frozen=True)
class Still:
    """A view at the point where these beats have been told, in this order."""

    view: View
    facts: Facts = field(repr=False)
    told: tuple[str, ...] = ()


@dataclass(frozen=True)
class Shot:
    """All that a scene needs in order to be drawn. The first step joins it to the shot before."""

    opening: Still
    previous: Still | None
    steps: tuple[Step, ...]
    frames: int

    @property
    def closing(self) -> Still:
        told = self.opening.told + tuple(beat for step in self.steps for beat in step.beats)
        return Still(self.opening.view, self.opening.facts, told)


def plan(script: Script, timing: Timing) -> list[Shot]:
    shots: list[Shot] = []
    spans, place = iter(timing.words), 0
    for view, chapters in script.shots:
        start, end = timing.edges[place], timing.edges[place + len(chapters)]
        place += len(chapters)
        words = [
            # Rounded first, so that a word's frame does not depend on where the scene starts.
            (round(round(span[0] * timing.fps - start, 4)), word)
            for chapter in chapters
            for sentence in chapter.sentences
            for word, span in zip(sentence.words, next(spans), strict=True)
        ]
        previous = shots[-1].closing if shots else None
        shots.append(
            shot_of(view, script.tables[view.table], words, end - start, timing.fps, previous)
        )
    return shots


def shot_of(
    view: View,
    facts: Facts,
    words: Sequence[tuple[int, Word]],
    frames: int,
    fps: int,
    previous: Still | None = None,
) -> Shot:
    """The shot in which each of `words` starts on its frame."""
    told: tuple[str, ...] = ()
    if previous and (previous.view.spec.name, previous.view.table) == (
        view.spec.continues,
        view.table,
    ):
        told = previous.told
    beats = {name: beat for name, beat in view.beats(facts).items() if name not in told}
    last = max(frames - 2, 0)  # a segment ends on a held frame
    cued, again = _cues([(min(frame, last), word) for frame, word in words], beats, view.table)

    def length(name: str) -> int:
        return round(beats[name][1].seconds * fps)

    starts: dict[int, list[str]] = defaultdict(list, {0: []})
    join = round(JOIN_SECONDS * fps)
    for name, frame in _fill(cued, beats, {n: length(n) for n in beats}, join, last):
        starts[frame].append(name)
    ends = {frame: frame + max(map(length, names), default=join) for frame, names in starts.items()}
    stresses: dict[int, list[str]] = defaultdict(list)
    for frame, origin in again:  # only where the picture would otherwise rest
        if frame in starts or not any(start < frame < end for start, end in ends.items()):
            stresses[frame].append(origin)
            ends.setdefault(frame, frame + round(_STRESS_SECONDS * fps))
    steps = tuple(
        Step(
            frame,
            max(min(ends[frame], following) - frame, 1),
            tuple(starts.get(frame, ())),
            tuple(stresses.get(frame, ())),
            any(beats[name][1].live for name in starts.get(frame, ())),
        )
        for frame, following in pairwise([*sorted(ends), last + 1])
    )
    return Shot(Still(view, facts, told), previous, steps, frames)


def _cues(
    words: Sequence[tuple[int, Word]], beats: Beats, table: str
) -> tuple[dict[str, int], list[tuple[int, str]]]:
    """The frame of each beat that the words cue, in order; and the figures that cue nothing.

    A figure said ahead of its turn must not make the picture jump, so of all the cues we keep
    the weightiest run that respects the scene's order.
    """
    names = {name: name for name in beats}
    for name, (_, beat) in beats.items():
        if beat.also:
            names.setdefault(beat.also + name.removeprefix(beat.name), name)
    linked = {link for _, word in words for link in word.links}
    offers: list[tuple[int, str, int]] = []
    figures: list[tuple[int, str, str | None]] = []
    for frame, word in words:
        offers += [(frame, link, _LINK_WEIGHT) for link in word.links if link in beats]
        if word.figure is not None and word.figure.origin:
            cue = names.get(word.figure.origin.removeprefix(f"{table}/"))
            figures.append((frame, word.figure.origin, cue))
            offers += [(frame, cue, 1)] if cue and cue not in linked else []

    best: dict[int, tuple[int, dict[str, int]]] = {-1: (0, {})}  # by the group it ends in
    for frame, name, weight in offers:
        group = beats[name][0]
        runs = (
            (score + weight * (name not in run), {**run, name: run.get(name, frame)})
            for end, (score, run) in sorted(best.items(), reverse=True)
            if end <= group
        )
        best[group] = max(runs, key=lambda run: run[0])
    cued = max(best.values(), key=lambda run: run[0])[1]
    return cued, [(frame, origin) for frame, origin, cue in figures if cued.get(cue or "") != frame]


def _fill(
    cued: Mapping[str, int], beats: Beats, lengths: Mapping[str, int], first: int, last: int
) -> list[tuple[str, int]]:
    """Add the beats that nothing cues, spread evenly before the first cued one that follows."""
    order = list(beats)
    waiting = [name for name in order if name not in cued and not beats[name][1].optional]
    placed: list[tuple[str, int]] = []
    free = first
    for name, frame in [*cued.items(), (None, last)]:
        due = [each for each in waiting if name is None or order.index(each) < order.index(name)]
        waiting = waiting[len(due) :]
        needed = sum(lengths[each] for each in due)
        earliest = placed[-1][1] if placed else 0
        start = max(min(free, frame - needed), (earliest + min(free, frame) + 1) // 2)
        room, used = frame - start, 0
        for count, each in enumerate(due, 1):
            slack = max(room - needed, 0) * count // (len(due) + 1)
            placed.append((each, start + slack + used * min(room, needed) // max(needed, 1)))
            used += lengths[each]
        if name is not None:
            placed.append((name, frame))
            free = frame + lengths[name]
    return placed
