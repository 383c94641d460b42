"""Answers about which limbs matter, and how much."""

from tutee.talk.understanding.intent import Intent
from tutee.talk.understanding.language import Language
from tutee.talk.understanding.words import Words, line

_UNPAIRED = ("head", "neck", "torso")
_LONGEST = 30
"""Words in an answer."""


def _rank(words: Words, language: Language) -> int | None:
    """The longest phrase decides, so that "not very" is not "very"."""
    text, ranks = f" {line(words)}", language.meanings["ranks"]
    said = [phrase for phrase in ranks if f" {phrase} " in text]
    return int(ranks[max(said, key=lambda phrase: (phrase.count(" "), -text.index(f" {phrase} ")))]) if said else None


def _limbs(words: Words, language: Language) -> tuple[str, ...]:
    parts, sides = language.meanings["parts"], language.meanings["sides"]
    named: list[str] = []
    waiting: list[str] = []
    for word in words if language.head_last else reversed(words):
        if word.plain in sides:
            waiting.append(sides[word.plain])
        elif part := parts.get(word.plain):
            one = "foot" if part == "feet" else part.removesuffix("s")
            named += [f"{side} {one}" for side in waiting] if waiting and part not in _UNPAIRED else [part]
            waiting = []
    return tuple(dict.fromkeys(named if language.head_last else reversed(named)))


def limbs_among(words: Words, language: Language) -> Intent | None:
    """The limbs that a sentence names, whatever else it says."""
    words = words[:_LONGEST]
    for place, word in enumerate(words):
        # In "my arm, not my head" the second half would otherwise lend its limb and its rank to the first.
        contrasts = word.plain in language.words["contrast"]
        if contrasts and _limbs(words[:place], language) and _limbs(words[place:], language):
            words = words[:place]
            break
    limbs = _limbs(words, language)
    return Intent("limbs", limbs=limbs, rank=_rank(words, language)) if limbs else None


def about_limbs(words: Words, language: Language, *, asked: bool) -> Intent | None:
    """A sentence that speaks of nothing else. A rank alone counts only if the robot `asked`."""
    if not all(word.plain in language.words["limbtalk"] for word in words):
        return None
    rank = _rank(words, language) if asked else None
    return limbs_among(words, language) or (Intent("limbs", rank=rank) if rank else None)
