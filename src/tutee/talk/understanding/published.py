"""The two published ways, both from González-Pacheco (2015). Their words are in the language files."""

import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module

from tutee.errors import BadInputError, TuteeError
from tutee.talk.understanding.intent import Intent
from tutee.talk.understanding.known import Known
from tutee.talk.understanding.language import Language
from tutee.talk.understanding.words import shown, split


def by_grammar(text: str, language: Language, known: Known, expecting: str | None) -> Intent:
    """Nine poses, sitting or standing, and three commands. Nothing else is understood."""
    words = split(text, language.spellings)
    if not language.phrases["closed_grammar"].fits(words):
        return Intent("other")
    commands = language.meanings["verbs"]
    if words[0].plain in commands and commands[words[0].plain] in ("start", "stop"):
        return Intent(commands[words[0].plain])
    pose = [word for word in words if word.plain in language.words["closed"]]
    return Intent("teach", known.whole(pose) or shown(pose), "poses")


@cache
def _tagger() -> Callable[[str], list[tuple[str, str, str]]]:
    """A function from text to each word with its Penn Treebank tag and its lemma."""
    try:
        english, inflect = import_module("textblob.en"), import_module("textblob.en.inflect")
    except ImportError:
        raise TuteeError("the method 'parts-of-speech' needs a tagger: pip install textblob") from None

    with warnings.catch_warnings():
        # TextBlob leaves its lexicon's files open.
        warnings.simplefilter("ignore", ResourceWarning)
        len(english.lexicon)

    def tag(text: str) -> list[tuple[str, str, str]]:
        tagged = english.parser.find_tags(text.split())
        return [(word, part, inflect.singularize(word) if part == "NNS" else word) for word, part in tagged]

    return tag


def by_parts_of_speech(text: str, language: Language, known: Known, expecting: str | None) -> Intent:
    """The first verb is the command and the first noun is the name."""
    if language.code != "en":
        raise BadInputError(f"the method 'parts-of-speech' has a tagger for 'en' only, not {language.code!r}")
    words = split(text, language.spellings)
    tagged = _tagger()(" ".join("I" if word.plain == "i" else word.plain for word in words))
    commands = language.meanings["verbs"]
    verb = next((word for word, part, _ in tagged if part.startswith("VB")), "")
    noun = next((lemma for _, part, lemma in tagged if part.startswith("NN")), None)
    name = (known.whole(split(noun, {})) or noun) if noun else None
    for reply in ("yes", "no"):
        if words and words[0].plain in language.words[reply]:
            return Intent(reply)
    kind = commands.get(verb, "teach" if expecting == "name" and not verb else "other")
    if kind == "teach" and any(part.startswith("W") for _, part, _ in tagged):
        return Intent("ask")
    if kind == "teach" and not name and verb not in language.words["learn"]:
        return Intent("other")
    return Intent(kind, name if kind in ("teach", "forget") else None)
