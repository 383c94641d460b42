"""The patterns of the language files, which match whole words.

| written | matches |
|---|---|
| `stop (it\\|that)?` | words, with choices, `?`, `*` and `+` as in a regular expression |
| `{set}` | any entry of that list in `[words]` |
| `_` and `...` | one word, and any number of words |
| `<field:reader>` | one or more words, from which that reader fills that field of the intent |
"""

import re
from collections.abc import Iterable, Mapping

from tutee.talk.understanding.words import Word, Words, line, plain

_PIECE = re.compile(r"\{(\w+)\}|<(\w+):(\w+)>|(\.\.\.)|([\w']+)|(\()|\s+")
_LONGEST_INNER = 12
"""Words in a slot that has another after it. Two slots without a limit would take quadratic time."""


class Pattern:
    def __init__(self, text: str, sets: Mapping[str, Iterable[str]]) -> None:
        self._sets = sets
        self._readers: dict[str, str] = {}
        self._regex = re.compile(_PIECE.sub(self._translate, text))

    def _translate(self, piece: re.Match[str]) -> str:
        entries, field, reader, anything, word, bracket = piece.groups()
        if entries:
            longest_first = sorted(self._sets[entries], key=lambda entry: (-len(entry), entry))
            return f"(?:(?:{'|'.join(map(re.escape, longest_first))}) )"
        if field:
            self._readers[field] = reader
            longest = _LONGEST_INNER if "<" in piece.string[piece.end() :] else ""
            return rf"(?P<{field}>(?:\S++ ){{1,{longest}}}?)"
        if anything:
            return r"(?:\S++ )*"
        if word:
            return r"(?:\S++ )" if word == "_" else f"(?:{plain(word)} )"
        return "(?:" if bracket else ""

    def slots(self, words: Words, text: str) -> dict[str, tuple[str, Words]] | None:
        """Each field's reader and words, if the pattern matches all the words, whose `line` is `text`."""
        found = self._regex.fullmatch(text)
        if not found:
            return None
        return {
            field: (reader, words[text.count(" ", 0, found.start(field)) : text.count(" ", 0, found.end(field))])
            for field, reader in self._readers.items()
            if found[field]
        }

    def fits(self, words: Words) -> bool:
        return self._regex.fullmatch(line(words)) is not None

    def opening(self, words: Words) -> int:
        """How many of the first words match."""
        found = self._regex.match(line(words))
        return found[0].count(" ") if found else 0

    def closing(self, words: Words, longest: int = 4) -> int:
        """How many of the last words match, leaving at least one."""
        counts = range(min(longest, len(words) - 1), 0, -1)
        return next((count for count in counts if self.fits(words[-count:])), 0)

    def after(self, words: Words) -> list[Word]:
        """The words that follow the first match, if there is one."""
        text = " " + line(words)
        starts = (space.end() for space in re.finditer(" ", text))
        found = next(filter(None, (self._regex.match(text, start) for start in starts)), None)
        return list(words[text.count(" ", 1, found.end()) :]) if found else []
