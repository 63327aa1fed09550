"""Follow a script through speech, a window at a time, so that time is linear and memory flat.

The recogniser may take the script's next word, pass over words, or take any loose phone. The
last two cost extra, so they win only where the speech really leaves the script.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder

from lossanim.speech.lexicon import PHONES

_WINDOW = 2000  # ticks
_UNSETTLED = 300  # ticks at a window's end, heard again with what follows them
_WORDS_AHEAD = 200
_SKIPPABLE = 6  # sentences in a row
_DROP_CHANCE = 1e-25  # of one word
_SKIP_CHANCE = 1e-30  # of whole sentences
_LOOSE_CHANCE = 1e-4
_BEAM = 1e-120  # narrower beams lose the script in noise


class Kind(Enum):
    WORD = auto()  # the script's next word
    MISSING = auto()  # the script's next words, which were not said
    LOOSE = auto()  # a phone that is not in the script


@dataclass(frozen=True)
class Heard:
    """A stretch of speech, in ticks, and the indices of the script's words that it covers."""

    kind: Kind
    words: range
    start: int
    end: int


def recogniser() -> Decoder:
    """A decoder that knows every phone as a filler, which may come between any two words."""
    with TemporaryDirectory() as folder:
        fillers = Path(folder, "fillers")
        lines = ["<sil> SIL", "<noise> +NSN+", *(f"[{phone}] {phone}" for phone in PHONES)]
        fillers.write_text("\n".join(lines) + "\n", encoding="ascii")
        decoder = Decoder(
            lm=None,
            fdict=str(fillers),
            fillprob=_LOOSE_CHANCE,
            bestpath=False,
            beam=_BEAM,
            pbeam=_BEAM,
            wbeam=_BEAM,
            loglevel="FATAL",
        )
    for count in range(1, _WORDS_AHEAD + 1):
        decoder.add_word(f"#{count}", "SIL", update=False)  # stands for that many missing words
    return decoder


def listen(
    decoder: Decoder, ticks: Iterator[bytes], sentences: Sequence[Sequence[str]]
) -> Iterator[Heard]:
    """Everything that is heard, in order."""
    words = list(chain.from_iterable(sentences))
    breaks = sorted(set(accumulate(map(len, sentences), initial=0)))
    window: list[bytes] = []
    offset = said = 0
    while window := window + list(islice(ticks, _WINDOW - len(window))):
        ahead = words[said : said + _WORDS_AHEAD]
        _expect(decoder, ahead, [at - said for at in breaks if 0 <= at - said <= len(ahead)])
        settled = len(window) if len(window) < _WINDOW else _WINDOW - _UNSETTLED
        for name, start, end in _decode(decoder, window):
            if end > settled:
                settled = start or settled
                break
            if not name.startswith("<"):
                kind, count = _meaning(name)
                yield Heard(kind, range(said, said + count), offset + start, offset + end)
                said += count
        offset += settled
        del window[:settled]


def _expect(decoder: Decoder, words: Sequence[str], breaks: Sequence[int]) -> None:
    arcs = [(at, at + 1, 1.0, word) for at, word in enumerate([*words, "<sil>"])]
    arcs += [(at, at + 1, _DROP_CHANCE, "#1") for at in range(len(words))]
    arcs += [
        (start, end, _SKIP_CHANCE, f"#{end - start}")
        for index, start in enumerate(breaks, 1)
        for end in breaks[index : index + _SKIPPABLE]
    ]
    decoder.add_fsg("script", decoder.create_fsg("script", 0, len(words) + 1, arcs))
    decoder.activate_search("script")


def _decode(decoder: Decoder, window: Sequence[bytes]) -> list[tuple[str, int, int]]:
    decoder.start_utt()
    decoder.process_raw(b"".join(window), full_utt=True)
    # Until the utterance ends, the best path need not have reached the grammar's end.
    path = [(step.word, step.start_frame, step.end_frame + 1) for step in decoder.seg() or ()]
    decoder.end_utt()
    return path


def _meaning(name: str) -> tuple[Kind, int]:
    if name.startswith("#"):
        return Kind.MISSING, int(name[1:])
    return (Kind.LOOSE, 0) if name.startswith("[") else (Kind.WORD, 1)
