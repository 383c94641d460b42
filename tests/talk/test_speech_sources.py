"""Files, sound cards and installations."""

import os
import subprocess
import sys
from types import SimpleNamespace

import av
import numpy as np
import pytest

from tests.talk.voices import spoken
from tutee import TuteeError
from tutee.errors import UnreadableError
from tutee.talk.speech import Ears, devices, microphone, play, utterances_in

LESSON = "This is my coffee mug."


def write(path, codec, rate):
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate, layout="stereo")
        frame = av.AudioFrame.from_ndarray(np.stack([spoken(LESSON, rate)] * 2), "fltp", "stereo")
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize(
    ("name", "codec", "rate"),
    [("é.wav", "pcm_s24le", 8000), ("a.mp3", "mp3", 44100), ("a.m4a", "aac", 48000), ("a.webm", "libopus", 48000)],
)
def test_common_files_are_heard(tmp_path, name, codec, rate):
    assert [heard.text for heard in utterances_in(write(tmp_path / name, codec, rate), Ears())] == [LESSON]


def test_a_bad_file_is_named(tmp_path, demo):
    write(tmp_path / "other.wav", "pcm_s16le", 16000)
    contents = {"empty.wav": "", "text.mp3": "no sound", "list.ffconcat": "ffconcat version 1.0\nfile other.wav\n"}
    for name, content in contents.items():
        (tmp_path / name).write_text(content)
    for path in [*(tmp_path / name for name in contents), tmp_path / "missing.wav", tmp_path, demo / "new.jpg"]:
        with pytest.raises(UnreadableError, match=path.name):
            list(utterances_in(path, Ears()))


class CardError(Exception):
    pass


def install_card(monkeypatch, **parts):
    parts = {"PortAudioError": CardError, "query_devices": lambda kind: {"default_samplerate": 48000.0}} | parts
    monkeypatch.setitem(sys.modules, "sounddevice", SimpleNamespace(**parts))


@pytest.mark.parametrize(("use", "device"), [(microphone, "microphone"), (lambda: play([0.0], 16000), "speaker")])
def test_no_sound_card_says_what_to_do(monkeypatch, use, device):
    def nothing(kind):
        raise CardError

    monkeypatch.setitem(sys.modules, "sounddevice", None)
    with pytest.raises(TuteeError, match="libportaudio2"):
        use()
    install_card(monkeypatch, query_devices=nothing)
    with pytest.raises(TuteeError, match=f"no {device}.*plug one in"):
        use()


def test_a_microphone_gives_its_backlog_and_is_closed_when_it_dies(monkeypatch):
    closed = []

    def stream(rate, frames, callback, **_):
        return SimpleNamespace(
            start=lambda: [callback(np.ones((frames, 1), np.float32)) for _ in range(3)], close=lambda: closed.append(1)
        )

    install_card(monkeypatch, InputStream=stream)
    monkeypatch.setattr(devices, "DEAD", 0.01)
    chunks = microphone()
    samples, rate = next(chunks)
    assert (samples.shape, rate) == ((7200,), 48000)
    with pytest.raises(TuteeError, match="no sound"):
        next(chunks)
    assert closed


def test_a_speaker_gets_its_own_rate(monkeypatch):
    played = []
    install_card(monkeypatch, play=lambda samples, rate, blocking: played.append((len(samples), rate)))
    play(np.zeros(22050), 22050)
    assert played == [(48000, 48000)]


def run(code):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True, env=environment)


WITHOUT_PIPER = """
import sys
sys.modules["piper"] = None
from tutee.pretrained import CATALOGUE
from tutee.talk.speech import Ears, default_voice
Ears()
assert default_voice("en") is None and "voice" not in {weights.purpose for weights in CATALOGUE}
assert not {"onnxruntime", "av", "tokenizers", "sounddevice"} & set(sys.modules)
"""
NO_REPORTS = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        assert name != "onnxruntime" or os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.meta_path.insert(0, Watch())
from tutee.talk.speech import default_voice
default_voice("en").synthesize("Hello.")
"""


def test_without_the_extra_there_is_no_voice_and_importing_loads_nothing():
    run(WITHOUT_PIPER)


def test_piper_does_not_turn_usage_reports_on():
    run(NO_REPORTS)
