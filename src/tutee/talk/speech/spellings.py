"""Which known names a text may have misspelt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process, utils

ALIKE = 60
"""Likeness of spelling, out of 100, from which words may be a name misheard: "line" and "lime" have 75."""
LONGEST_RUN = 4
"""Words in a row that are compared with a name."""


class Likeness(NamedTuple):
    name: str
    text: str
    """The text with the name in place of the words most like it."""
    exact: bool
    """The text has the name already."""


def likenesses(text: str, names: Sequence[str]) -> list[Likeness]:
    """The names that some words of the text resemble, the closest first."""
    words = [word.span() for word in re.finditer(r"[\w']+", text)]
    runs = [(start, end) for n, (start, _) in enumerate(words) for _, end in words[n : n + LONGEST_RUN]]
    if not runs or not names:
        return []
    said = [text[start:end] for start, end in runs]
    scores = process.cdist(names, said, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=ALIKE)
    best, found = scores.max(axis=1), []
    for n in np.argsort(-best, kind="stable")[: np.count_nonzero(best)]:
        start, end = runs[scores[n].argmax()]
        found.append(Likeness(names[n], text[:start] + names[n] + text[end:], bool(best[n] == 100)))
    return found
