"""The default method: the first of a language's rules that fits the sentence, and whose names can be read."""

from dataclasses import replace

from tutee.talk.understanding.intent import Intent
from tutee.talk.understanding.known import Known
from tutee.talk.understanding.language import Language, Rule
from tutee.talk.understanding.limbs import about_limbs
from tutee.talk.understanding.readers import Readers
from tutee.talk.understanding.words import Words, line, split

_OTHER = Intent("other")


def by_rules(text: str, language: Language, known: Known, expecting: str | None) -> Intent:
    said = split(text, language.spellings)
    words = _trimmed(said, language)
    readers = Readers(language, known, asked=expecting == "name")
    if expecting == "limbs" and (limbs := about_limbs(words, language, asked=True)) and _is_answer(words, readers):
        return limbs
    intent = (
        _first(words, readers, None)
        or _reply(words, readers, expecting)
        or (_first(words, readers, expecting) if expecting else None)
        or _first(words, readers, "last")
        or about_limbs(words, language, asked=False)
        or (Intent("yes") if language.phrases["assent"].slots(said, line(said)) is not None else _OTHER)
    )
    questioned = text.rstrip().endswith("?") and not any(word.pause for word in words[1:])
    if questioned and intent.kind == "teach" and intent.name and expecting != "name":
        return replace(intent, kind="ask")
    return intent


def _is_answer(words: Words, readers: Readers) -> bool:
    """A question about limbs can be met with "no", or with a lesson or an order that mentions one."""
    other = _first(words, readers, None)
    plain_no = len(words) == readers.language.phrases["no"].opening(words) == 1
    return not plain_no and (other is None or other.kind in ("yes", "no", "teach"))


def _trimmed(words: Words, language: Language) -> Words:
    """Without the greetings, hesitations and politeness at either end."""
    words = words[language.phrases["lead_in"].opening(words) :]
    for _ in range(3):
        words = words[: len(words) - language.phrases["sign_off"].closing(words)]
    return words


def _first(words: Words, readers: Readers, only: str | None) -> Intent | None:
    text = line(words)
    for rule in readers.language.rules:
        if rule.only == only and (slots := rule.pattern.slots(words, text)) is not None:
            if intent := _filled(rule, slots, readers):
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
    after = _first(rest, corrected, None) or _first(rest, corrected, "no" if kind == "no" else expecting)
    if after and after.kind == "teach" and after.name:
        return after if kind == "yes" and expecting == "name" else replace(after, kind=kind)
    if after and (after.kind in ("no", "subject") or (kind == "no" and after.kind not in ("yes", "teach"))):
        return after
    return Intent(kind)
