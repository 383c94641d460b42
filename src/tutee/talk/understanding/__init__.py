"""From a sentence to what it asks of the robot."""

from collections.abc import Iterable

from tutee.errors import BadInputError, NotFoundError
from tutee.memory.names import LONGEST_NAME
from tutee.talk.understanding.intent import Intent
from tutee.talk.understanding.known import index
from tutee.talk.understanding.language import LANGUAGES, load
from tutee.talk.understanding.published import by_grammar, by_parts_of_speech
from tutee.talk.understanding.rules import by_rules

__all__ = ["LANGUAGES", "METHODS", "Intent", "understand"]

_METHODS = {"rules": by_rules, "grammar": by_grammar, "parts-of-speech": by_parts_of_speech}
METHODS = tuple(_METHODS)
EXPECTED = ("name", "subject", "limbs")
LONGEST_TEXT = 1000
"""Characters: about a minute of speech."""


def understand(
    text: str, language: str = "en", *, known: Iterable[str] = (), expecting: str | None = None, method: str = "rules"
) -> Intent:
    """What a typed or transcribed sentence means. When in doubt, its kind is "other".

    `known` holds the names taught so far: a name that means one of them gets its spelling. `expecting` is what the
    robot has just asked for ("name", "subject" or "limbs"), which lets a bare answer count.
    """
    if not isinstance(text, str):
        raise BadInputError(f"a sentence is text, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise BadInputError(f"a sentence has at most {LONGEST_TEXT} characters, not {len(text)}")
    if language not in LANGUAGES:
        raise NotFoundError("language", language, LANGUAGES)
    if method not in METHODS:
        raise NotFoundError("method", method, METHODS)
    if expecting is not None and expecting not in EXPECTED:
        raise NotFoundError("kind of answer", expecting, EXPECTED)
    loaded = load(language)
    intent = _METHODS[method](text, loaded, index(_names(known), loaded), expecting)
    storable = all(len(name or "") <= LONGEST_NAME for name in (intent.name, intent.new_name))
    return intent if storable else Intent("other")


def _names(known: Iterable[str]) -> tuple[str, ...]:
    if isinstance(known, Iterable) and not isinstance(known, str):
        names = tuple(known)
        if all(issubclass(kind, str) for kind in set(map(type, names))):
            return names
    raise BadInputError("the known names are a list of texts")
