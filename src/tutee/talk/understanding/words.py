"""Text as words, alike whether it was typed or transcribed."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_TOKEN = re.compile(r"(\d+(?:[.,]\d+)+|[^\s,.;:!?¡¿\"()\[\]…]+)|([,;:()\[\]])|([.!?…])")
_MARKS: dict[int, str | None] = {
    **dict.fromkeys(map(ord, "\u2018\u2019\u02bc\u00b4`"), "'"),
    **dict.fromkeys(map(ord, "\u201c\u201d\u00ab\u00bb"), '"'),
    **dict.fromkeys(map(ord, "\u2013\u2014"), ","),
    **dict.fromkeys(map(ord, "\u200b\u2060\ufeff")),
    **dict.fromkeys([*range(0x20), *range(0x7F, 0xA0), *range(0xD800, 0xE000)], " "),
}
_ACCENTS = str.maketrans("áéíóúüàèìòù", "aeiouuaeiou")
"""People leave these out when they type. The ñ is a letter of its own."""


class Word(NamedTuple):
    plain: str
    """Without case or accents: what patterns match."""
    said: str
    shown: str
    """As it stands in a name: with capitals only where they mark a proper name."""
    pause: bool
    """Whether punctuation comes before it."""


Words = Sequence[Word]


def plain(text: str) -> str:
    return text.casefold().translate(_ACCENTS)


def split(text: str, spellings: Mapping[str, Sequence[str]]) -> list[Word]:
    """The words of a text, with each contraction in `spellings` written out."""
    text = unicodedata.normalize("NFC", text.translate(_MARKS))
    shouted = text.isupper() or (text.istitle() and text.count(" ") > 1)
    words: list[Word] = []
    pause, opening = False, True
    for token, _, full_stop in _TOKEN.findall(text):
        said = token.strip("'-*")
        if not said:
            pause, opening = pause or not token or token == "-", opening or bool(full_stop)
            continue
        shown = said.lower() if shouted or (opening and said[1:] == said[1:].lower()) else said
        if parts := spellings.get(plain(said)):
            words += [Word(part, part, part, pause and not place) for place, part in enumerate(parts)]
        else:
            words.append(Word(plain(said), said, shown, pause))
        pause = opening = False
    return words


def line(words: Words) -> str:
    """What patterns are matched against: each word followed by one space."""
    return "".join(f"{word.plain} " for word in words)


def shown(words: Words) -> str:
    return " ".join(word.shown for word in words)
