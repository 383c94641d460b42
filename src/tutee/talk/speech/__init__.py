"""Sound to text, and text to sound. Models load on first use."""

from tutee.talk.speech.devices import microphone, play
from tutee.talk.speech.ears import Ears, Utterance
from tutee.talk.speech.files import utterances_in
from tutee.talk.speech.recogniser import Recogniser, Whisper
from tutee.talk.speech.voice import Piper, Voice, default_voice

__all__ = [
    "Ears",
    "Piper",
    "Recogniser",
    "Utterance",
    "Voice",
    "Whisper",
    "default_voice",
    "microphone",
    "play",
    "utterances_in",
]
