"""Measure the alignment of a recording: `python tests/recording_accuracy.py`."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from reader import RATE, read, save

from lossanim.speech.recording import Mismatch, align

# Not used for tuning; keep it that way.
TEXT = """\
A courier promises that every parcel will arrive within half an hour.
On Monday, eight orders left the kitchen before noon.
The app expected the first one to take twenty-two minutes.
It actually took twenty-nine, which leaves a gap of seven.
Another rider found an empty road and finished four minutes early.
Does an early arrival make up for a late one?
No hungry customer would agree.
Multiply every gap by itself, and direction stops mattering.
Seven becomes forty-nine, while four becomes only sixteen.
Adding those areas gives a total that statisticians call the RSS.
A longer list would always have a larger total, so we take an average.
Our MSE comes to about thirty-one point five.
Now suppose a tyre bursts on the bridge.
One delivery runs fifty-six minutes late, and its square dwarfs everything else.
Look at the chart.
The MAE barely moves, yet the RMSE nearly triples.
Neither number is lying to you.
They answer different questions, and you must choose which mistake hurts most.
Libraries such as Keras and XGBoost offer both.
Next, draw a straight line through the dots and tilt it slowly.
Each angle earns a score, and the scores trace out a smooth bowl.
Gradient descent rolls toward the bottom in small steps.
When the slope flattens, learning slows down.
Try it with your own spreadsheet this evening.""".splitlines()


def attempt(samples, script):
    with TemporaryDirectory() as folder:
        path = save(Path(folder, "lesson.m4a"), samples, "aac")
        started = time.process_time()
        try:
            result = align(path, [sentence.split() for sentence in script])
        except Mismatch as mismatch:
            result = mismatch
        return result, len(samples) / RATE / (time.process_time() - started)


def accuracy(script, snr):
    pauses = [8, *np.resize([0.3, 0.1, 0.6, 5, 0.2, 1, 0.4, 15], len(script) - 1)]
    samples, starts = read(script, pauses, snr, variety=1)
    result, speed = attempt(samples, script)
    if isinstance(result, Mismatch):
        return f"refused: {result}"
    errors = [
        1000 * abs(np.array(found)[:, 0] - true)
        for found, true in zip(result.times, starts, strict=True)
    ]
    sentences, words = [error[0] for error in errors], np.concatenate(errors)
    return (
        f"p95 {np.percentile(sentences, 95):.0f} ms for {len(sentences)} sentences, "
        f"{np.percentile(words, 95):.0f} ms for {len(words)} words, worst {words.max():.0f} ms; "
        f"{len(samples) / RATE:.0f} s at {speed:.0f}x"
    )


def faults(snr):
    """The sentence blamed in each passage of three, or a dot if it was accepted."""
    passages = [TEXT[at : at + 3] for at in range(0, len(TEXT), 3)]
    for name, pairs in {
        "faithful": [(passage, passage) for passage in passages],
        "skipped": [(passage[::2], passage) for passage in passages],
        "added": [(passage, passage[::2]) for passage in passages],
        "other": zip(passages, passages[::-1], strict=True),
    }.items():
        results = [attempt(read(said, snr=snr, variety=1)[0], text)[0] for said, text in pairs]
        print(f"  {name}:", *(getattr(result, "sentence", ".") for result in results))


if __name__ == "__main__":
    for snr in (None, 20, 10):
        print(f"SNR {snr}: {accuracy(TEXT, snr)}")
        faults(snr)
