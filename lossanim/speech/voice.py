"""A voice that remembers every sentence it has said."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from threading import Lock
from typing import TYPE_CHECKING

from lossanim.cache import Cache, digest, key_of
from lossanim.fingerprint import fingerprint
from lossanim.speech import model
from lossanim.speech.utterance import Utterance

if TYPE_CHECKING:
    from lossanim.speech.piper import Speaker

Phrases = Sequence[str]  # a sentence, in the pieces that are timed
SILENT = "none"
_SECONDS_PER_LETTER = 0.068  # about 150 words a minute


class Voice:
    """A Piper voice by name or path, or "none". The model is loaded only for a new sentence."""

    def __init__(self, name: str, cache: Cache) -> None:
        self.name, self.cache = name, cache
        self._speaker: Speaker | None = None
        self._loading = Lock()

    def key(self, phrases: Phrases) -> str:
        return key_of("speech", self._identity, tuple(phrases))

    def knows(self, phrases: Phrases) -> bool:
        return self.name == SILENT or self.cache.has(self.key(phrases))

    def _recall(self, phrases: Phrases) -> Utterance | None:
        """The sentence, if it can be had without speaking."""
        if self.name == SILENT:
            lengths = (_SECONDS_PER_LETTER * (len(phrase) + 1) for phrase in phrases)
            return Utterance(tuple(pairwise([0.0, *accumulate(lengths)])), 22050, b"")
        kept = self.cache.get(self.key(phrases))
        return None if kept is None else Utterance.unpack(kept)

    def say(self, phrases: Phrases) -> Utterance:
        """Safe to call from several threads."""
        utterance = self._recall(phrases)
        if utterance is None:
            utterance = self.load().say(phrases)
            self.cache.put(self.key(phrases), utterance.pack())
        return utterance

    def load(self) -> "Speaker":
        with self._loading:
            if self._speaker is None:
                self._speaker = self._open(afresh=False)
            return self._speaker

    def _open(self, afresh: bool) -> "Speaker":
        from lossanim.speech.piper import Speaker

        model_file, settings = model.locate(self.name, afresh)
        key = key_of("voice", self._identity)
        kept = self.cache.get(key)
        try:
            prepared = kept or model.prepare(model_file)
            speaker = Speaker(prepared, settings)
        except Exception as error:  # ONNX and protobuf share no base class for a bad model
            if model.is_name(self.name) and not afresh:
                return self._open(afresh=True)  # the download was cut short or damaged
            raise model.unusable(self.name, f"it is not a Piper model ({error})") from error
        if kept is None:
            self.cache.put(key, prepared)
        return speaker

    @cached_property
    def _identity(self) -> str:
        """A published voice never changes under its name; a file on disk may."""
        on_disk = self.name != SILENT and not model.is_name(self.name)
        files = [digest(file) for file in model.locate(self.name)] if on_disk else []
        return key_of(self.name, files, fingerprint("lossanim.speech", "piper-tts", "onnxruntime"))
