"""A real draft of the main lesson, with the real voice, measured in the decoded MP4."""

import re
import shutil

import av
import numpy as np
import pysubs2
import pytest
from scipy import signal
from test_captions import assert_rules

from lossanim import api
from lossanim.api import Options, Problem
from lossanim.cache import Cache
from lossanim.script import lesson
from lossanim.shots import plan
from lossanim.speech.model import DEFAULT_VOICE
from lossanim.speech.voice import Voice
from lossanim.timeline import timed_chapters

FPS, RATE = 15, 48_000


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return api.render("mse", Options(out=tmp_path_factory.mktemp("out"), quality="draft"))


def file(result, suffix):
    return next(path for path in result.files if path.name == f"mse{suffix}")


@pytest.fixture(scope="module")
def frames(result):
    with av.open(str(file(result, ".mp4"))) as video:
        return [(f.time, f.to_ndarray()[:480:3, ::3].copy()) for f in video.decode(video=0)]


@pytest.fixture(scope="module")
def sound(result):
    with av.open(str(file(result, ".mp4"))) as video:
        pieces = list(video.decode(audio=0))
    assert pieces[0].time == 0
    return np.concatenate([piece.to_ndarray()[0] for piece in pieces])


def test_the_file_meets_the_standard(result):
    data = file(result, ".mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(str(file(result, ".mp4"))) as mp4:
        video, audio = mp4.streams.video[0].codec_context, mp4.streams.audio[0].codec_context
        assert (video.name, video.profile, video.pix_fmt) == ("h264", "High", "yuv420p")
        assert (video.colorspace, video.color_primaries, video.color_trc) == (1, 1, 1)  # BT.709
        assert (video.width, video.height, audio.name, audio.sample_rate) == (854, 480, "aac", RATE)
        titles = [chapter["metadata"]["title"] for chapter in mp4.chapters()]
    assert titles == [chapter.title for chapter in result.script.chapters]
    assert titles == [event.text for event in pysubs2.load(str(file(result, ".chapters.vtt")))]
    assert result.warnings == []


def test_picture_and_sound_are_as_long_as_the_timeline(result, frames, sound):
    count = result.timing.edges[-1]
    assert [time for time, _ in frames] == pytest.approx(np.arange(count) / FPS)
    assert abs(len(sound) - count / FPS * RATE) <= 1024


def test_it_seeks_to_any_frame(result, frames):
    with av.open(str(file(result, ".mp4"))) as video:
        stream = video.streams.video[0]
        for index in np.random.default_rng(0).integers(len(frames), size=25):
            time, expected = frames[index]
            video.seek(round(time / stream.time_base), stream=stream)
            found = next(frame for frame in video.decode(stream) if frame.time >= time - 1e-6)
            assert np.array_equal(found.to_ndarray()[:480:3, ::3], expected)


def test_loudness_by_itu_r_bs_1770(sound):
    shelf = (
        [1.53512485958697, -2.69169618940638, 1.19839281085285],
        [1, -1.69065929318241, 0.73248077421585],
    )
    high_pass = [1, -2, 1], [1, -1.99004745483398, 0.99007225036621]
    power = signal.lfilter(*high_pass, signal.lfilter(*shelf, sound)) ** 2
    tenths = power[: len(power) // 4800 * 4800].reshape(-1, 4800).mean(axis=1)
    blocks = np.convolve(tenths, np.ones(4) / 4, "valid")
    blocks = blocks[blocks > 10 ** (-69.309 / 10)]
    lufs = -0.691 + 10 * np.log10(blocks[blocks > blocks.mean() / 10].mean())
    assert lufs == pytest.approx(-16, abs=0.5)
    assert 20 * np.log10(np.abs(signal.resample_poly(sound, 4, 1)).max()) < -1


def test_captions_come_in_as_the_speech_does(result, sound):
    loud = np.flatnonzero(np.abs(sound) > 0.02) / RATE
    onsets = loud[np.diff(loud, prepend=-1) > 0.3]
    starts = np.array([event.start / 1000 for event in pysubs2.load(str(file(result, ".srt")))])
    for sentence in result.timing.words:
        onset = onsets[np.abs(onsets - sentence[0][0]).argmin()]
        assert abs(onset - sentence[0][0]) < 0.04
        assert np.abs(starts - onset).min() <= 0.1
    assert result.timing.seconds - loud[-1] > 1  # the last word is not clipped


def test_captions_keep_every_rule(result):
    chapters = timed_chapters(result.script, result.timing)
    for kind in ("vtt", "srt"):
        assert_rules(chapters, file(result, f".{kind}").read_text("utf-8"), kind, FPS)


def test_the_picture_moves_when_a_figure_is_said(result, frames):
    change = lambda a, b: np.abs(frames[a][1].astype(int) - frames[b][1]).max()  # noqa: E731
    words = [word for sentence in result.script.sentences for word in sentence.words]
    times = [start for sentence in result.timing.words for start, _ in sentence]
    for said in ("two point seven billion.", "three hundred thousand dollars."):
        frame = round(times[[word.spoken for word in words].index(said)] * FPS)
        assert change(frame - 1, frame - 2) <= 2 and change(frame + 1, frame - 1) > 10
    assert sum(shot.frames for shot in plan(result.script, result.timing)) == len(frames)


def test_voice_and_captions_arrive_at_the_right_totals(result):
    spoken = " ".join(word.spoken for each in result.script.sentences for word in each.words)
    assert re.search("two point seven billion.*five hundred forty million", spoken)
    assert re.search("2.7 billion.*540 million", file(result, ".vtt").read_text("utf-8"), re.S)


def test_speech_is_repeatable(tmp_path):
    sentences = [["One", "of", "the", "errors."], ["Another", "sentence."]]
    first, second = (Voice(DEFAULT_VOICE, Cache(tmp_path / name)) for name in "ab")
    assert [first.say(s) for s in sentences] == [second.say(s) for s in sentences[::-1]][::-1]


def test_a_long_sentence_keeps_its_word_times(tmp_path):
    words = ("the error grows and grows, " * 8).split()
    said = Voice(DEFAULT_VOICE, Cache(tmp_path)).say(words)
    samples = np.frombuffer(said.samples, "<i2") / 32768
    assert len(said.spans) == len(words) and (np.diff(np.ravel(said.spans)) >= 0).all()
    for start, end in said.spans:
        assert np.abs(samples[round(start * said.rate) : round(end * said.rate)]).max() > 0.02


def test_captions_alone_follow_the_video_or_are_refused(result, tmp_path, monkeypatch):
    out, edited = tmp_path / "out", tmp_path / "mse.md"
    shutil.copytree(file(result, ".mp4").parent, out / "mse")
    shutil.copy(lesson.find("mse").with_name("houses.csv"), tmp_path)
    monkeypatch.setenv("LOSSANIM_CACHE", str(tmp_path / "empty"))
    text, video = lesson.find("mse").read_text("utf-8"), (out / "mse/mse.mp4").stat()

    edited.write_text(text.replace("Start with one", "Start, with one"), "utf-8")
    again = api.captions(edited, Options(out=out, line_length=32))
    assert_rules(
        timed_chapters(again.script, result.timing),
        (out / "mse/mse.vtt").read_text("utf-8"),
        "vtt",
        FPS,
        32,
    )
    assert (out / "mse/mse.mp4").stat().st_mtime_ns == video.st_mtime_ns

    captions = (out / "mse/mse.vtt").read_bytes()
    edited.write_text(text.replace("Start with one", "Begin with one"), "utf-8")
    with pytest.raises(Problem, match="a render is needed"):
        api.captions(edited, Options(out=out))
    assert (out / "mse/mse.vtt").read_bytes() == captions
