"""Names are any text in any script. Case, spacing and Unicode form do not make a second name."""

import unicodedata

from tutee.errors import BadInputError

WORD = r"[a-z][a-z0-9_-]{0,63}"
"""The name of a subject, which is also that of a folder in an export."""
LONGEST_NAME = 500
"""Characters."""
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))
"""Zero-width spaces, which come along when text is pasted."""


def tidy(name: object, what: str = "name") -> str:
    """The name as it is shown: its own case, single spaces, composed characters."""
    if not isinstance(name, str):
        raise BadInputError(f"a {what} is text, not {type(name).__name__}")
    text = " ".join(name.translate(_INVISIBLE).split())
    if not text:
        raise BadInputError(f"a {what} cannot be empty")
    if len(text) > LONGEST_NAME:
        raise BadInputError(f"a {what} has at most {LONGEST_NAME} characters, not {len(text)}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise BadInputError(f"the {what} {text!r} holds a character that is not text")
    return unicodedata.normalize("NFC", text)


def key(name: object, what: str = "name") -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(name, what)).casefold())


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
