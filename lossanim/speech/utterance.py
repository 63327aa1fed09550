"""One spoken sentence."""

import json
from dataclasses import dataclass

Span = tuple[float, float]  # start and end, in seconds


@dataclass(frozen=True)
class Utterance:
    spans: tuple[Span, ...]  # of each phrase, from the start of the sound
    rate: int
    samples: bytes  # 16-bit mono; empty for the silent voice

    def then(self, other: "Utterance") -> "Utterance":
        shift = len(self.samples) / 2 / self.rate
        later = tuple((start + shift, end + shift) for start, end in other.spans)
        return Utterance(self.spans + later, self.rate, self.samples + other.samples)

    def pack(self) -> bytes:
        return json.dumps([self.spans, self.rate]).encode() + b"\n" + self.samples

    @classmethod
    def unpack(cls, data: bytes) -> "Utterance":
        header, _, samples = data.partition(b"\n")
        spans, rate = json.loads(header)
        return cls(tuple((start, end) for start, end in spans), rate, samples)
