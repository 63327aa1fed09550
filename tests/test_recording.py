"""An author's own recording: its clock, its alignment, and its departures from the script."""

import pickle
import re
import socket
import wave
from pathlib import Path

import av
import numpy as np
import pytest
from reader import RATE, read, save

from lossanim.problems import Problem
from lossanim.speech import media
from lossanim.speech.lexicon import learn
from lossanim.speech.listener import recogniser
from lossanim.speech.recording import Mismatch, align, sound

SCRIPT = [
    "Imagine a model that predicts the price of a house.",
    "Big misses now weigh far more than small ones.",
    "Divide by five and you have the MSE.",
    "Heteroscedastic residuals confuse a lossanim tutorial.",
    "A falling loss means that the predictions are getting closer to the truth.",
    "Watch the trend as training goes on.",
]


def words(sentences):
    return [sentence.split() for sentence in sentences]


def refusal(path, script):
    with pytest.raises(Mismatch) as caught:
        align(path, words(script))
    return caught.value


def test_words_are_timed_through_noise_and_long_pauses(tmp_path):
    samples, starts = read(SCRIPT, [6, 0.3, 9, 0.1, 2, 0.3], snr=15)
    result = align(save(tmp_path / "a.m4a", samples, "aac"), words(SCRIPT))
    spans = np.concatenate(result.times)
    errors = abs(spans[:, 0] - np.concatenate(starts))
    assert np.percentile(errors, 95) < 0.15
    assert errors.max() < 0.3
    assert (np.diff(spans.ravel()) >= 0).all()
    assert result.times[2][0][0] - result.times[1][-1][1] > 8.5
    assert result.seconds == pytest.approx(len(samples) / RATE, abs=0.1)


def test_phrases_of_a_quiet_video_whose_sound_starts_late(tmp_path):
    samples, (starts,) = read(SCRIPT[2:3])
    path = save(tmp_path / "a.mp4", samples / 100, "aac", late=2)
    (spans,) = align(path, [["“Divide", "by five", "—", "and you have", "the", "MSE.”"]]).times
    divide, by_five, dash, rest, _, mse = spans
    found = [divide[0], by_five[0], rest[0], mse[0]]
    assert found == pytest.approx(starts[[0, 1, 3, 7]] + 2, abs=0.15)
    assert dash == (by_five[1], by_five[1])


def test_one_word_left_out_does_not_move_the_others(tmp_path):
    samples, (starts,) = read(SCRIPT[1:2])
    script = words(["Big misses now obviously weigh far more than small ones."])
    (spans,) = align(save(tmp_path / "a.wav", samples), script).times
    assert np.delete(np.array(spans)[:, 0], 3) == pytest.approx(starts, abs=0.15)


@pytest.mark.parametrize(
    ("said", "script", "complaint", "sentence"),
    [
        ([0, 2], [0, 1, 2], "skips this sentence", 1),
        ([0, 5], [0, 1, 2, 3, 5], "skips this sentence", 1),
        ([0], [0, 1], "skips the rest", 1),
        ([0, 1, 2], [0, 2], "adds speech or other sound before", 1),
        ([0, 1], [0], "adds speech after", 0),
    ],
)
def test_a_departure_is_named_and_placed(tmp_path, said, script, complaint, sentence):
    opening, _ = read(SCRIPT[:1], [62])
    samples, _ = read([SCRIPT[n] for n in said], [62, 0.3, 0.3][: len(said)])
    mismatch = refusal(save(tmp_path / "a.wav", samples), [SCRIPT[n] for n in script])
    assert complaint in mismatch.message
    assert mismatch.sentence == sentence
    seconds = 60 + int(re.search(r"\b1:(\d\d)", mismatch.message)[1])
    assert seconds == pytest.approx(len(opening) / RATE, abs=1.5)


def test_another_script_is_refused(tmp_path):
    mismatch = refusal(save(tmp_path / "a.wav", read(SCRIPT[:3])[0]), SCRIPT[3:])
    assert "another script" in mismatch.message
    assert mismatch.sentence == 0


@pytest.mark.parametrize(("seconds", "hiss"), [(0, 0), (3, 0), (3, 0.05)])
def test_silence_is_refused(tmp_path, seconds, hiss):
    samples = hiss * np.random.default_rng(0).standard_normal(seconds * RATE + 1, np.float32)
    mismatch = refusal(save(tmp_path / "a.wav", samples), SCRIPT)
    assert f"silent: no speech from 0:00 to 0:0{seconds}" in mismatch.message
    assert mismatch.sentence is None


def test_a_mismatch_crosses_processes():
    copy = pickle.loads(pickle.dumps(Mismatch("skips", 3)))
    assert (str(copy), copy.sentence) == ("skips", 3)


def test_acronyms_are_spelled_and_unknown_words_guessed():
    decoder = recogniser()
    assert [decoder.lookup_word(word) for word in learn(decoder, "(MAE), MSE’s — zib-zab")] == [
        "EH M EY IY",
        "EH M EH S IY Z",
        "Z IH B",
        "Z AE B",
    ]


@pytest.mark.parametrize(
    ("name", "codec", "late"),
    [
        ("my take 声.wav", "pcm_s16le", None),
        ("a.mp3", "mp3", None),
        ("a.m4a", "aac", None),
        ("a.mp4", "aac", 1.5),
        ("a.mkv", "flac", 1.5),
    ],
)
def test_sound_keeps_the_players_clock(tmp_path, name, codec, late):
    click = np.zeros(2 * RATE, np.float32)
    click[RATE] = 0.9
    frames = list(sound(save(tmp_path / name, click, codec, late)))
    assert {(f.rate, f.format.name, f.layout.name) for f in frames} == {(48_000, "flt", "mono")}
    samples = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    assert samples.argmax() / 48_000 == pytest.approx(1 + (late or 0), abs=0.003)
    assert frames[-1].pts == len(samples) - frames[-1].samples


def test_a_long_recording_is_refused_before_its_first_frame(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 1, 100, 0, "NONE", ""))
        file.writeframes(bytes(100 * 60 * (media.MAX_MINUTES + 1)))
    with pytest.raises(Problem, match="limit of 60 minutes"):
        next(sound(tmp_path / "a.wav"))


def test_so_is_one_whose_header_gives_no_length(tmp_path, monkeypatch):
    with av.open(str(tmp_path / "a.webm"), "w", container_options={"live": "1"}) as file:
        audio = file.add_stream("libopus", rate=48_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 4 * 48_000), np.float32), "flt", "mono")
        frame.rate, frame.pts = 48_000, 0
        file.mux(audio.encode(frame) + audio.encode(None))
    with av.open(str(tmp_path / "a.webm")) as file:
        assert file.duration is None
    assert next(sound(tmp_path / "a.webm"))
    monkeypatch.setattr(media, "MAX_MINUTES", 3 / 60)
    with pytest.raises(Problem, match="over the limit"):
        next(sound(tmp_path / "a.webm"))


def test_a_tag_that_is_not_utf_8_is_no_obstacle(tmp_path):
    data = save(tmp_path / "a.wav", np.zeros(RATE, np.float32)).read_bytes()
    assert b"Lavf" in data
    (tmp_path / "a.wav").write_bytes(data.replace(b"Lavf", b"Caf\xe9"))
    assert next(sound(tmp_path / "a.wav"))


def test_unreadable_files_are_problems(tmp_path):
    (tmp_path / "text.mp3").write_text("not sound")
    with av.open(str(tmp_path / "mute.mp4"), "w") as file:
        video = file.add_stream("libx264", rate=1, width=16, height=16)
        file.mux(video.encode(av.VideoFrame(16, 16, "yuv420p")) + video.encode(None))
    for name, why in {"text.mp3": "damaged", "mute.mp4": "no sound", "gone": "No such"}.items():
        with pytest.raises(Problem, match=f"{name}: .*{why}"):
            align(tmp_path / name, words(SCRIPT))


def test_playlists_and_urls_are_not_followed(tmp_path):
    save(tmp_path / "a.wav", np.zeros(RATE, np.float32))
    (tmp_path / "local").write_text("ffconcat version 1.0\nfile a.wav\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/a.ts"
        playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{url}\n#EXT-X-ENDLIST\n"
        (tmp_path / "a.m3u8").write_text(playlist)
        for path in (tmp_path / "local", tmp_path / "a.m3u8", Path(url)):
            with pytest.raises(Problem, match="cannot read"):
                next(sound(path))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
