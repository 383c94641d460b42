"""Where the name of a thing starts and ends, and whether it is one."""

from tutee.talk.understanding.language import Language
from tutee.talk.understanding.words import Words

LONGEST = 8
"""Words. Anything longer is a sentence."""
_SHORTEST_STEM = 4
"""Letters before an ending that marks an adjective, so that "table", "ring" and "bed" stay nouns."""


def _ends_in(word: str, endings: tuple[str, ...]) -> bool:
    return word[_SHORTEST_STEM:].endswith(endings)


def _describes(word: str, language: Language) -> bool:
    return word in language.words["modifiers"] or (
        _ends_in(word, language.endings["modifier"]) and word not in language.words["nouns"]
    )


def _ends_before(words: Words, place: int, language: Language) -> bool:
    sets = language.words
    word, before = words[place].plain, words[place - 1].plain
    following = words[place + 1].plain if place + 1 < len(words) else None
    mid_modifiers = language.head_last and _describes(before, language)
    if words[place].pause and not mid_modifiers:
        return True
    if language.phrases["aside"].opening(words[place : place + 3]):
        return True
    if word in sets["and"]:
        if following is None or following in sets["enders"] or following in sets["determiners"]:
            return True
        return _describes(before, language) != _describes(following, language) and before not in sets["shapes"]
    if word in sets["determiners"]:
        return before not in sets["of"] and following is not None
    return word in sets["enders"] or (word in sets["participles"] and not mid_modifiers)


def phrase(words: Words, language: Language) -> Words:
    """The first words, up to whatever follows the name: a pause, a clause, or where the thing is."""
    if not words or words[0].plain in language.words["enders"]:
        return ()
    words = words[: LONGEST + 2]
    end = place = 1
    while place < len(words):
        fixed = language.phrases["fixed"].opening(words[place : place + 3])
        if not fixed and _ends_before(words, place, language):
            break
        end = place = place + (fixed or 1)
    while end and words[end - 1].plain in language.words["of"]:
        end -= 1
    return words[:end] if end <= LONGEST else ()


def naming(words: Words, language: Language, *, bare: bool) -> Words:
    """A phrase as a name, or nothing if it only describes, or is about something that cannot be shown.

    A `bare` phrase had no article, so there is no sign yet that it holds a noun.
    """
    sets = language.words
    nouns = [
        place
        for place, word in enumerate(words)
        if not _describes(word.plain, language) and word.plain not in sets["and"] and word.plain not in sets["of"]
    ]
    if not nouns:
        # After an article, "square" is a noun, and so is a word such as "spoonful" that only ends like an adjective.
        is_noun = words and not bare and (words[-1].plain in sets["shapes"] or words[-1].plain not in sets["modifiers"])
        return words if is_noun else ()
    if language.head_last:
        words = words[: nouns[-1] + 1]
    joint = next((place for place in range(1, len(words)) if words[place].plain in sets["of"]), len(words))
    heads = {words[nouns[-1]].plain, words[joint - 1].plain} if language.head_last else {words[nouns[0]].plain}
    if any(head in sets["abstract"] or head.removesuffix("s") in sets["abstract"] for head in heads):
        return ()
    if bare and (words[0].plain in sets["remarks"] or any(_is_doubtful(head, language) for head in heads)):
        return ()
    return words


def _is_doubtful(word: str, language: Language) -> bool:
    return word[0].isdigit() or (_ends_in(word, language.endings["doubtful"]) and word not in language.words["nouns"])
