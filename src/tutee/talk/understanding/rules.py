"""The default method: the first of a language's rules that fits the sentence, and whose names can be read."""

from collections.abc import Iterator
from dataclasses import replace

from tutee.talk.understanding.intent import Intent
from tutee.talk.understanding.known import Known
from tutee.talk.understanding.language import Language, Rule
from tutee.talk.understanding.limbs import about_limbs, limbs_among
from tutee.talk.understanding.readers import Readers
from tutee.talk.understanding.words import Words, line, split


def by_rules(text: str, language: Language, known: Known, expecting: str | None) -> Intent:
    said = split(text, language.spellings)
    words = _trimmed(said, language)
    readers = Readers(language, known, asked=expecting == "name")
    intent = next(filter(None, _readings(words, readers, expecting)), None)
    if not intent:
        return Intent("yes" if language.phrases["assent"].fits(said) else "other")
    questioned = text.rstrip().endswith("?") and not any(word.pause for word in words[1:])
    if questioned and intent.kind == "teach" and intent.name and expecting != "name":
        name = split(intent.name, language.spellings)
        return replace(intent, kind="ask", name=known.whole(name) or known.partial(name) or intent.name)
    return intent


def _readings(words: Words, readers: Readers, expecting: str | None) -> Iterator[Intent | None]:
    """The ways to take a sentence, the most trusted first."""
    language = readers.language
    if expecting == "subject":
        yield _first(words, readers, "subject")
    if expecting == "limbs" and not language.phrases["plain_no"].fits(words):
        yield about_limbs(words, language, asked=True)
    if len(words) > 1 and words[1].pause:
        # Only the pause tells "no, es una lima" from "no es una lima".
        yield _reply(words, readers, expecting)
    yield _first(words, readers, None)
    yield _reply(words, readers, expecting)
    if expecting == "name":
        yield _first(words, readers, "name")
    yield _first(words, readers, "last")
    yield about_limbs(words, language, asked=False)
    if expecting == "limbs":
        yield limbs_among(words, language)


def _trimmed(words: Words, language: Language) -> Words:
    """Without the greetings, hesitations and politeness at either end."""
    words = words[language.phrases["lead_in"].opening(words) :]
    for _ in range(3):
        words = words[: len(words) - language.phrases["sign_off"].closing(words)]
    return words


def _first(words: Words, readers: Readers, only: str | None) -> Intent | None:
    text = line(words)
    for rule in readers.language.rules:
        slots = rule.pattern.slots(words, text) if rule.only == only else None
        if slots is not None and (intent := _filled(rule, slots, readers)):
            return intent
    return None


def _filled(rule: Rule, slots: dict[str, tuple[str, Words]], readers: Readers) -> Intent | None:
    if rule.kind == "no":
        readers = replace(readers, asked=True)
    fields: dict[str, str] = {}
    implied = None
    for field, (reader, words) in slots.items():
        if not (name := readers.read(reader, words)):
            return None
        fields[field] = name.text
        implied = implied or name.subject
    subject = fields.get("subject") or rule.subject or (None if rule.kind == "rename" else implied)
    return Intent(rule.kind, fields.get("name"), subject, fields.get("new_name"), fields.get("denied"))


def _reply(words: Words, readers: Readers, expecting: str | None) -> Intent | None:
    """A yes or a no, with whatever follows it."""
    language = readers.language
    kind = next((kind for kind in ("no", "yes") if language.phrases[kind].opening(words)), None)
    if not kind:
        return None
    said = words[language.phrases[kind].opening(words) :]
    rest = _trimmed(said, language)
    if kind == "no" and said and not said[0].pause and language.phrases["negated"].opening(words):
        return _first(words, readers, "last")
    corrected = replace(readers, asked=readers.asked or kind == "no")
    order = ["subject"] * (expecting == "subject") + [None, "no" if kind == "no" else expecting]
    after = next(filter(None, (_first(rest, corrected, only) for only in order)), None)
    if after and after.kind == "teach" and after.name:
        return after if kind == "yes" and expecting == "name" else replace(after, kind=kind)
    if after and (after.kind in ("no", "subject") or (kind == "no" and after.kind not in ("yes", "teach"))):
        return after
    return Intent(kind)
