"""The ways to read a name out of a pattern's slot. Each gives None if the words are not such a name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from tutee.talk.understanding import nouns
from tutee.talk.understanding.known import Known
from tutee.talk.understanding.language import Language
from tutee.talk.understanding.words import Words, shown, split

LONGEST_KNOWN = 16
"""Words of a sentence that are compared with the known names."""
LONGEST_ANSWER = 5
"""Words in a name that is said alone, with no article."""
LONGEST_PERSON = 4


class Name(NamedTuple):
    text: str
    subject: str | None = None


def _first_clause(words: Words) -> Words:
    return words[: next((place for place in range(1, len(words)) if words[place].pause), len(words))]


@dataclass(frozen=True)
class Readers:
    language: Language
    known: Known
    asked: bool
    """Whether a name is likely to come: the robot asked for one, or is being corrected."""

    def read(self, reader: str, words: Words) -> Name | None:
        method: Callable[[Words], Name | None] = getattr(self, reader)
        return method(words)

    def _opened(self, words: Words) -> tuple[Words, bool]:
        """The words after any articles and hedges, and whether there was an article."""
        count = min(self.language.phrases["before_name"].opening(words), len(words) - 1)
        return words[count:], any(word.plain in self.language.words["determiners"] for word in words[:count])

    def _subject(self, words: Words, counted: bool) -> str | None:
        meanings = self.language.meanings
        head = words[-1 if self.language.head_last else 0].plain
        said = meanings["subjects"].get(head) or meanings["cues"].get(head)
        return said or (meanings["grammar"]["article"] if counted else None)

    def _taught(self, words: Words, shortest: int) -> str | None:
        """The longest known name that the words start with, which may hold words that would end a new one."""
        counts = range(min(len(words), LONGEST_KNOWN), max(shortest, 1) - 1, -1)
        return next(filter(None, (self.known.whole(words[:count]) for count in counts)), None)

    def thing(self, words: Words) -> Name | None:
        """What follows "this is"."""
        if pose := self._posture(words):
            return pose
        words, counted = self._opened(words)
        phrase = nouns.phrase(words, self.language)
        name = nouns.naming(phrase, self.language, bare=not counted)
        if taught := self._taught(words, len(phrase) or len(words)):
            return Name(taught, self._subject(name or words, counted))
        said, sets = {word.plain for word in name}, self.language.words
        if said <= sets["subjects"] or (not self.asked and said & sets["opinions"]):
            return None
        if said & sets["vague"]:
            later = self.language.phrases["names_again"].after(words[len(name) : LONGEST_KNOWN + len(name)])
            if later and (better := self.thing(later[: nouns.LONGEST])):
                return better
        return Name(self.known.whole(name) or shown(name), self._subject(name, counted))

    def sure(self, words: Words) -> Name | None:
        """What follows "it is", which starts too many remarks to trust a bare word that nobody asked for."""
        opened, counted = self._opened(words)
        trusted = counted or self.asked or opened[0].plain in self.language.words["looks"] or self.known.whole(opened)
        return self.thing(words) if trusted else self._posture(words)

    def marked(self, words: Words) -> Name | None:
        """A name with an article, or a known one, or a pose."""
        opened, counted = self._opened(words)
        return self.thing(words) if counted or self.known.whole(opened) else self._posture(words)

    def answer(self, words: Words) -> Name | None:
        """A name said alone."""
        sets = self.language.words
        opened, counted = self._opened(words)
        length = len(nouns.phrase(opened, self.language))
        if counted:
            alone = length == len(opened) or opened[length].pause or opened[length].plain not in sets["predicates"]
        else:
            ordered = len(opened) > 1 and opened[0].plain in sets["commands"]
            alone = length == len(opened) <= LONGEST_ANSWER and not ordered
        found = self.thing(words) if alone or self.exact(words) else self._posture(words)
        return found or (self.pose(words) if len(words) == 1 else None)

    def called(self, words: Words) -> Name | None:
        """What follows "is called": any word can be a name there."""
        words, counted = self._opened(words)
        if pose := self._posture(words):
            return pose
        clause = _first_clause(words)
        name = clause if len(clause) <= 3 and not counted else nouns.phrase(words, self.language)
        if not name:
            return None
        return Name(self._taught(words, len(name)) or shown(name), self._subject(name, counted))

    def _posture(self, words: Words, *, doing: bool = False) -> Name | None:
        """Words that all belong to the body, such as "standing up, looking to my right"."""
        sets = self.language.words
        end = next((place for place, word in enumerate(words) if word.plain not in sets["posture"]), len(words))
        if end < len(words) and not words[end].pause and not self.language.phrases["after_pose"].opening(words[end:]):
            return None
        kept = [
            word
            for place, word in enumerate(words[:end])
            if word.plain not in sets["unsaid"]
            and not (place and f"{words[place - 1].plain} {word.plain}" in sets["redundant"])
        ]
        said = {word.plain for word in kept}
        moves = said & sets["moves"] and (doing or len(kept) > 1 or not self._opened(words)[1])
        if len(kept) > nouns.LONGEST or not (moves or (said & sets["body"] and said & sets["bearings"])):
            return None
        name = self.known.whole(words[:end]) or self.known.whole(kept) or shown(kept)
        return Name(name, self.language.meanings["grammar"]["posture"])

    def pose(self, words: Words) -> Name | None:
        """What follows "I am". An unlisted verb counts alone, if it is known or asked for, or on the body."""
        sets, verb = self.language.words, words[0].plain
        acting = verb.endswith(self.language.endings["gerund"])
        found = self._posture(words, doing=True) or (self.exact(words) if acting else None)
        if found or not acting or verb in sets["no_moves"]:
            return found
        kept = [words[0], *(word for word in words[1:] if word.plain not in sets["unsaid"])]
        rest = {word.plain for word in kept[1:]}
        if len(words) == 1:
            return Name(shown(kept), self.language.meanings["grammar"]["posture"])
        if len(kept) <= LONGEST_ANSWER and rest <= sets["posture"] and (self.asked or rest & sets["body"]):
            return Name(shown(kept))
        return None

    def task(self, words: Words) -> Name | None:
        """What follows "watch me", such as "make coffee"."""
        clause = _first_clause(words)
        if words[0].plain in self.language.words["enders"] or len(clause) > nouns.LONGEST:
            return None
        return Name(self.known.whole(clause) or shown(clause))

    def known_task(self, words: Words) -> Name | None:
        """A known name, with or without the verb before it."""
        return self.exact(words) or (self.exact(words[1:]) if len(words) > 1 else None) or self.taught(words)

    def exact(self, words: Words) -> Name | None:
        name = self.known.whole(words) or self.known.whole(self._opened(words)[0])
        return Name(name) if name else None

    def taught(self, words: Words) -> Name | None:
        """A known name or a part of one, with nothing after it."""
        name = self.exact(words)
        partial = None if name else self.known.partial(self._opened(words)[0])
        return Name(partial) if partial else name

    def mentioned(self, words: Words) -> Name | None:
        """A name that is spoken of and not taught: a known one if it can be, or else as it was said."""
        found = self.thing(words)
        opened, _ = self._opened(words)
        meant = self.taught(words)
        if found and not meant and not self.known.whole(split(found.text, {})):
            meant = self.taught(nouns.phrase(opened, self.language) or opened)
        return Name(meant.text, found.subject if found else None) if meant else found

    def old(self, words: Words) -> Name | None:
        """What is to be forgotten or renamed. Its article says nothing of its subject."""
        found = self.mentioned(words)
        if not found and words[0].plain not in self.language.words["enders"]:
            found = self.called(words)
        return Name(found.text) if found else None

    def person(self, words: Words) -> Name | None:
        name = nouns.phrase(words, self.language)
        if not 0 < len(name) <= LONGEST_PERSON or name[0].plain in self.language.words["determiners"]:
            return None
        return Name(" ".join(word.said for word in name))

    def topic(self, words: Words) -> Name | None:
        subject = self.language.meanings["subjects"].get(" ".join(word.plain for word in words))
        return Name(subject) if subject else None
