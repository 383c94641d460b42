"""From the sound of one utterance to its text."""

import re
from collections.abc import Sequence
from typing import Protocol

from tutee.arrays import Floats
from tutee.errors import BadInputError
from tutee.pretrained.whisper import RATE, WINDOW, Sound
from tutee.talk.speech.decoding import Decoding, no_speech, tokens_of
from tutee.talk.speech.spellings import by_ear, likenesses

NO_SPEECH = 0.5
"""Whisper's own chance of there being no speech, from which its text is taken to be invented."""
PROMPT = 100
"""Tokens of names that Whisper reads first: about thirty names. More would take longer than the sound does."""
SHORTLIST = 12
"""Names in the prompt when they do not all fit. Each costs a chance of hearing it where it was not said."""
RIVALS = 4
"""Texts with a known name put in that are weighed against Whisper's own."""
FAVOUR = 1.0
"""Log-odds in favour of a known name. Much more, and new names are heard as known ones."""


class Recogniser(Protocol):
    def transcribe(self, samples: Floats, language: str, names: Sequence[str]) -> str:
        """The words in mono float32 samples at 16 kHz, or "" if there are none. `names` are likely to be said."""


class Whisper:
    """Whisper-base on one core, prompted with the known names. It keeps nothing between calls."""

    def transcribe(self, samples: Floats, language: str, names: Sequence[str]) -> str:
        if len(samples) > (WINDOW + 1) * RATE:
            raise BadInputError(f"Whisper reads {WINDOW:.0f} seconds at a time: feed longer sound to Ears")
        sound = Sound(samples)
        if no_speech(sound) >= NO_SPEECH:
            return ""
        decoding, text = _prompted(sound, language, list(names))
        if text is None:
            decoding = Decoding(Sound(samples, sparse=False), language)
            text = decoding.likeliest()
        return _best(decoding, text, names) if text and re.search(r"\w", text) else ""


def _prompted(sound: Sound, language: str, names: list[str]) -> tuple[Decoding, str | None]:
    """With all the names as a prompt if they fit, and otherwise with those that a first reading resembles."""
    fit = len(names) <= PROMPT and len(_prompt(names)) <= PROMPT
    decoding = Decoding(sound, language, _prompt(names) if fit else ())
    text = decoding.likeliest()
    if fit or not text:
        return decoding, text
    alike = likenesses(text, names)[: SHORTLIST // 2] + likenesses(text, names, by_ear)[: SHORTLIST // 2]
    if not alike:
        return decoding, text
    decoding = Decoding(sound, language, _prompt([*dict.fromkeys(like.name for like in alike)])[:PROMPT])
    return decoding, decoding.likeliest()


def _prompt(names: list[str]) -> list[int]:
    return tokens_of(", ".join(names) + ".") if names else []


def _best(decoding: Decoding, text: str, names: Sequence[str]) -> str:
    """The text, or a rival with a known name in it."""
    text = _said_once(text)
    alike = likenesses(text, names)
    known = [likeness.name.casefold() for likeness in alike if likeness.exact]
    rivals = [rival.text for rival in alike if not rival.exact and all(k in rival.text.casefold() for k in known)]
    if not rivals:
        return text
    texts = [text, *rivals[:RIVALS]]
    weights = decoding.weigh(texts)
    weights[1:] += FAVOUR
    return texts[weights.argmax()]


def _said_once(text: str) -> str:
    """A prompt that is a list tempts Whisper to make a list of a lone name, by repeating it."""
    repeated = re.fullmatch(r"([^,]+)(, \1)+[,.]?", text)
    return f"{repeated[1]}." if repeated else text.rstrip(",")
