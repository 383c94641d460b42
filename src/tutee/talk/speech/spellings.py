"""Which known names a text may have misspelt."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process, utils

ALIKE = 60
"""Likeness of spelling, out of 100, from which words may be a name misheard: "line" and "lime" have 75."""
LONGEST_RUN = 4
"""Words in a row that are compared with a name."""
_LIKE_SOUNDS = (("ph|v", "f"), ("x", "ks"), ("z|c(?=[eiy])", "s"), ("[cq]", "k"), ("[aeiouy]", "a"), (r"\s", ""))


class Likeness(NamedTuple):
    name: str
    text: str
    """The text with the name in place of the words most like it."""
    exact: bool
    """The text has the name already."""


@lru_cache(maxsize=2**16)
def by_ear(text: str) -> str:
    """A spelling that most ways to write one sound in Latin letters share."""
    text = utils.default_process(text)
    for letters, sound in _LIKE_SOUNDS:
        text = re.sub(letters, sound, text)
    return re.sub(r"(\D)\1+", r"\1", text)


def likenesses(
    text: str, names: Sequence[str], spelling: Callable[[str], str] = utils.default_process
) -> list[Likeness]:
    """The names that some words of the text resemble, the closest first."""
    words = [word.span() for word in re.finditer(r"[\w']+", text)]
    runs = [(start, end) for n, (start, _) in enumerate(words) for _, end in words[n : n + LONGEST_RUN]]
    if not runs or not names:
        return []
    said = [text[start:end] for start, end in runs]
    scores = process.cdist(names, said, scorer=fuzz.ratio, processor=spelling, score_cutoff=ALIKE)
    best, found = scores.max(axis=1), []
    for n in np.argsort(-best, kind="stable")[: np.count_nonzero(best)]:
        start, end = runs[scores[n].argmax()]
        found.append(Likeness(names[n], text[:start] + names[n] + text[end:], bool(best[n] == 100)))
    return found
