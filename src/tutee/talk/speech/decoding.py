"""Writing down one sound with Whisper, and weighing other texts against it."""

from collections.abc import Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.errors import NotFoundError
from tutee.pretrained import whisper
from tutee.pretrained.whisper import END, PLACES, RATE

TOKENS_A_SECOND, SPARE_TOKENS = 9, 6
"""More than fast speech needs. A text that goes beyond them is stuck in a loop."""


def tokens_of(text: str) -> list[int]:
    """Of a text that follows a space, as the first word does for Whisper."""
    return [token for token in whisper.tokenizer().encode(f" {text}", add_special_tokens=False).ids if token < END]


class Decoding:
    """`samples`, as if `prompt` had been said before them."""

    def __init__(self, samples: Floats, language: str, prompt: Sequence[int] = (), *, sparse: bool = True) -> None:
        special = whisper.tokenizer().token_to_id
        if not (2 <= len(language) <= 3 and special(f"<|{language}|>")):
            raise NotFoundError("language in Whisper with the code", language)
        task = [special(f"<|{name}|>") for name in ("startoftranscript", language, "transcribe", "notimestamps")]
        lead = [special("<|startofprev|>"), *prompt, *task] if prompt else task
        self._sound = whisper.Sound(samples, sparse=sparse)
        self._first, self._past = self._sound.read(lead)
        self._most = min(round(TOKENS_A_SECOND * len(samples) / RATE) + SPARE_TOKENS, PLACES // 2)

    def likeliest(self) -> tuple[str, float]:
        """Token by token, with their mean log-probability; which is minus infinity if the text does not end."""
        tokens: list[int] = []
        chances, past, total = self._first, self._past, 0.0
        while len(tokens) < self._most:
            token = int(chances[0, : END + bool(tokens)].argmax())
            total += float(chances[0, token])
            if token == END:
                return whisper.tokenizer().decode(tokens).strip(), total / (len(tokens) + 1)
            tokens.append(token)
            chances, past = self._sound.read([token], past)
        return whisper.tokenizer().decode(tokens).strip(), -np.inf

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
