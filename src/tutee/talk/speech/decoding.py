"""Writing down one sound with Whisper, and weighing other texts against it."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.errors import NotFoundError
from tutee.pretrained import whisper
from tutee.pretrained.whisper import END, PLACES, Sound

TOKENS_A_SECOND, SPARE_TOKENS = 9, 6
"""More than fast speech needs. A text that goes beyond them is stuck in a loop."""


def tokens_of(text: str) -> list[int]:
    """Of a text that follows a space, as the first word does for Whisper."""
    return list(whisper.tokenizer().encode(f" {text}", add_special_tokens=False).ids)


def _special(name: str) -> int:
    return int(whisper.tokenizer().token_to_id(f"<|{name}|>") or 0)


def no_speech(sound: Sound) -> float:
    """The chance that nobody speaks."""
    return float(np.exp(sound.read([_special("startoftranscript")])[0][0, _special("nocaptions")]))


class Decoding:
    """A sound, as if `prompt` had been said before them."""

    def __init__(self, sound: Sound, language: str, prompt: Sequence[int] = ()) -> None:
        if not (2 <= len(language) <= 3 and _special(language)):
            raise NotFoundError("language in Whisper with the code", language)
        task = [_special(name) for name in ("startoftranscript", language, "transcribe", "notimestamps")]
        lead = [_special("startofprev"), *prompt, *task] if prompt else task
        self._sound = sound
        self._first, self._past = self._sound.read(lead)
        self._most = min(round(TOKENS_A_SECOND * sound.seconds) + SPARE_TOKENS, PLACES // 2)

    def likeliest(self) -> str | None:
        """The text, token by token; None if it does not end."""
        tokens: list[int] = []
        chances, past = self._first, self._past
        while len(tokens) < self._most:
            token = int(chances[0, : END + bool(tokens)].argmax())
            if token == END:
                return whisper.tokenizer().decode(tokens).strip()
            tokens.append(token)
            chances, past = self._sound.read([token], past)
        return None

    def weigh(self, texts: Sequence[str]) -> Floats:
        """The log-probability of each whole text. One run reads them all, and a shared beginning once."""
        lines = [tuple(tokens_of(text)) for text in texts]
        beginnings = dict.fromkeys(line[: n + 1] for line in lines for n in range(len(line)))
        nodes = {beginning: n for n, beginning in enumerate(beginnings)}
        paths = [[nodes[line[: n + 1]] for n in range(len(line))] for line in lines]
        sees = np.zeros((len(nodes), len(nodes)), bool)
        for path in paths:
            sees[np.ix_(path, path)] = np.tri(len(path), dtype=bool)
        chances, _ = self._sound.read([beginning[-1] for beginning in nodes], self._past, sees, range(len(nodes)))
        rests = [chances[path, [*line[1:], END]].sum() for path, line in zip(paths, lines, strict=True)]
        return np.asarray(self._first[0, [line[0] for line in lines]] + np.array(rests))
