"""Speaking one sentence with Piper, and timing its words by the model's own durations."""

import json
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

import numpy as np
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from lossanim.speech.utterance import Utterance

_PACE = SynthesisConfig(length_scale=1.0)
_UNSAID = set(' ,.;:!?-—…"()ˈˌ')
_LEVEL = 0.07  # the RMS of every sentence, so that none stands out
_BREATH = 120  # characters said at once; the model takes about 2 MB for each
_QUIET = 0.012  # below this a sample is part of a pause


class Speaker:
    def __init__(self, model: bytes, settings: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Sentences run side by side instead; each then sounds the same at any number of jobs.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._voice = PiperVoice(session, PiperConfig.from_dict(json.loads(settings.read_bytes())))

    def say(self, phrases: Sequence[str]) -> Utterance:
        """A long sentence is said in several breaths, parted at a comma if one is near."""
        ends = list(accumulate(len(phrase) + 1 for phrase in phrases))
        if len(phrases) == 1 or ends[-1] <= _BREATH:
            return self._breath(phrases)
        last = min(
            range(len(phrases) - 1),
            key=lambda at: abs(ends[at] / ends[-1] - 0.5) + 0.3 * (phrases[at][-1:] not in ",;:"),
        )
        return self.say(phrases[: last + 1]).then(self.say(phrases[last + 1 :]))

    def _breath(self, phrases: Sequence[str]) -> Utterance:
        voice, rate = self._voice, self._voice.config.sample_rate
        phonemes = self._phonemes(" ".join(phrases))
        ids = voice.phonemes_to_ids(phonemes)
        sound, lengths = voice.phoneme_ids_to_audio(ids, _PACE, include_alignments=True)
        sound = np.clip(sound * _LEVEL / max(np.sqrt(np.mean(sound**2)), 1e-4), -1, 1)
        # The ids run: start, pad, then each phoneme and a pad.
        edges = [0, *accumulate(np.asarray(lengths).tolist())][2::2]
        loud = np.flatnonzero(np.abs(sound) > _QUIET)
        first, last = (int(loud[0]), int(loud[-1])) if len(loud) else (0, len(sound))
        spans, end = list[tuple[int, int]](), first
        for places in self._places(phrases, phonemes):
            start = min(max(edges[places[0]], end), last) if places and spans else end
            end = min(max(edges[places[-1] + 1], start), last) if places else start
            spans.append((start, end))
        spans[-1] = (spans[-1][0], last)
        samples = (sound * 32767).astype("<i2").tobytes()
        return Utterance(tuple((a / rate, b / rate) for a, b in spans), rate, samples)

    def _phonemes(self, text: str) -> list[str]:
        # Piper reads [[...]] as raw phonemes, and espeak reads out stray marks.
        clauses = self._voice.phonemize(re.sub(r"[\[\]<>*_#`|\\^~{}]", " ", text))
        known = self._voice.config.phoneme_id_map
        return [each for clause in clauses for each in (*clause, " ") if each in known][:-1]

    def _places(self, phrases: Sequence[str], phonemes: list[str]) -> list[list[int]]:
        """Which phonemes belong to each phrase.

        espeak joins words ("of the"), so spaces do not tell. Each phrase is phonemized alone
        and the two sequences are aligned.
        """
        said = [(place, each) for place, each in enumerate(phonemes) if each not in _UNSAID]
        alone = [
            (owner, each)
            for owner, phrase in enumerate(phrases)
            for each in self._phonemes(phrase)
            if each not in _UNSAID
        ]
        matcher = SequenceMatcher(None, [p for _, p in alone], [p for _, p in said], False)
        places: list[list[int]] = [[] for _ in phrases]
        for _, a_from, a_to, b_from, b_to in matcher.get_opcodes():
            for b in range(b_from, b_to):
                a = a_from + (b - b_from) * (a_to - a_from) // (b_to - b_from)
                if a_from == a_to and b and phonemes[said[b][0] - 1] != " ":
                    a -= 1  # a linking sound belongs to the word before
                places[alone[min(max(a, 0), len(alone) - 1)][0]].append(said[b][0])
        return places
