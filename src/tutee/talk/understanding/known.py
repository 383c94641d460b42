"""Which taught name some words mean."""

from collections import defaultdict
from functools import lru_cache

from tutee.talk.understanding.language import Language
from tutee.talk.understanding.words import Words, shown, split

Stems = tuple[str, ...]


class Known:
    """Names are compared word by word and never by likeness, so "left" cannot become "right"."""

    def __init__(self, names: tuple[str, ...], language: Language) -> None:
        self._language = language
        self._by_stems: dict[Stems, list[str]] = defaultdict(list)
        self._by_head: dict[str, list[Stems]] = defaultdict(list)
        for name in dict.fromkeys(names):
            if stems := self._stems(split(name, language.spellings)):
                self._by_stems[stems].append(name)
        for stems in self._by_stems:
            self._by_head[self._head(stems)].append(stems)

    def _head(self, stems: Stems) -> str:
        return stems[-1 if self._language.head_last else 0]

    def _stem(self, word: str) -> str:
        """What a word shares with its plural."""
        if len(word) < 3 or word in self._language.words["own_plurals"]:
            return word
        for change in self._language.endings["plural"]:
            ending, _, stem_ending = change.partition(">")
            if word.endswith(ending) and len(word) > len(ending) + 1:
                return word.removesuffix(ending) + stem_ending
        return word

    def _stems(self, words: Words) -> Stems:
        parts = [part for word in words for part in word.plain.replace("_", " ").replace("-", " ").split()]
        # The last word always counts, or "vitamin A" would be "vitamin".
        kept = [part for part in parts[:-1] if part not in self._language.words["unsaid"]] + parts[-1:]
        return tuple(self._stem(self._language.meanings["same"].get(part, part)) for part in kept)

    def whole(self, words: Words) -> str | None:
        """The name that differs from the words only in case, accents, number or small words."""
        names = self._by_stems.get(self._stems(words), [])
        if len(names) > 1:
            said = f" {shown(words).casefold()}"
            names = sorted((name for name in names if said.endswith(f" {name.casefold()}")), key=len)[-1:] or names
        return names[0] if names else None

    def partial(self, words: Words) -> str | None:
        """The only name that has the same noun and all these words."""
        stems = self._stems(words)
        fits = (
            [other for other in self._by_head.get(self._head(stems), []) if set(stems) <= set(other)] if stems else []
        )
        return self._by_stems[fits[0]][0] if len(fits) == 1 else None


@lru_cache(maxsize=8)
def index(names: tuple[str, ...], language: Language) -> Known:
    """The names change far less often than people speak."""
    return Known(names, language)
