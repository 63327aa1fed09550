"""A stand-in author: a second synthetic voice, whose every phrase has a known start."""

from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

RATE = 22_050
_MODEL = "en/en_US/john/medium/en_US-john-medium.onnx"


@cache
def _voice():
    hf_hub_download("rhasspy/piper-voices", f"{_MODEL}.json")
    model = hf_hub_download("rhasspy/piper-voices", _MODEL)
    return PiperVoice.load(model, include_alignments=True)


@cache
def say(sentence, variety=0.0):
    """The sentence's samples and the start of each word. With no variety, it repeats exactly."""
    words = [
        "-".join(word).replace("A", "eigh") if word.isupper() and len(word) > 2 else word
        for word in sentence.split()
    ]
    words = [word.replace("-.", ".").replace("-,", ",") for word in words]
    style = SynthesisConfig(noise_scale=0.667 * variety, noise_w_scale=0.8 * variety, volume=0.5)
    (chunk,) = _voice().synthesize(" ".join(words), style, include_alignments=True)
    ends = np.cumsum([phoneme.num_samples for phoneme in chunk.phoneme_alignments]) / RATE
    # espeak joins some words, so find each one by matching it as it sounds alone.
    alone = [[*_voice().phonemize(word)[0], " "] for word in words]
    matcher = SequenceMatcher(None, list(chain(*alone)), chunk.phonemes, autojunk=False)
    place = {
        at: min(start + at - first, end) if tag != "delete" else start
        for tag, first, last, start, end in matcher.get_opcodes()
        for at in range(first, last)
    }
    firsts = accumulate(map(len, alone[:-1]), initial=0)
    return chunk.audio_float_array, [float(ends[place[first]]) for first in firsts]


def read(sentences, pauses=None, snr=None, variety=0.0):
    """Samples and word starts of sentences, each after its pause, in white noise at `snr` dB."""
    parts, starts = [], []
    for sentence, pause in zip(sentences, pauses or [0.3] * len(sentences), strict=True):
        samples, times = say(sentence, variety)
        parts.append(np.zeros(round(pause * RATE), np.float32))
        starts.append(np.add(times, sum(map(len, parts)) / RATE))
        parts.append(samples)
    samples = np.concatenate(parts)
    if snr is not None:
        level = np.concatenate(parts[1::2]).std() / 10 ** (snr / 20)
        samples += level * np.random.default_rng(0).standard_normal(len(samples), np.float32)
    return samples, starts


def save(path: Path, samples, codec="pcm_s16le", late=None):
    """Write a sound file or, given how late its sound starts, a video."""
    with av.open(str(path), "w") as file:
        audio = file.add_stream(codec, rate=RATE, layout="mono")
        if late is not None:
            video = file.add_stream("libx264", rate=10, width=16, height=16)
            for picture in [*(av.VideoFrame(16, 16, "yuv420p") for _ in range(30)), None]:
                file.mux(video.encode(picture))
        for at in range(0, len(samples), RATE):
            frame = av.AudioFrame.from_ndarray(samples[None, at : at + RATE], "flt", "mono")
            frame.rate, frame.pts = RATE, at + round((late or 0) * RATE)
            file.mux(audio.encode(frame))
        file.mux(audio.encode(None))
    return path
