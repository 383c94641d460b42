"""What the name of an object says about it: `cup_2` is a cup, and `LeftHand` is part of the teacher."""

import re
from functools import lru_cache
from unicodedata import normalize

HAND, HEAD = "hand", "head"
_SIDES = frozenset({"left", "right", "l", "r"})
_BODY = {"hand": HAND, "hands": HAND, "wrist": HAND, "gripper": HAND, "head": HEAD, "face": HEAD}
_NUMBER = re.compile(r"(?<=\S)[\s_#.-]*\d+$")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[a-z])\d+(?=[a-z])|[\s_,;:.()/-]+")


@lru_cache(maxsize=4096)
def words_in(text: str) -> tuple[str, ...]:
    """In lower case, however they are joined: `pour_milk`, `PourMilk` and `pour milk` are the same two."""
    return tuple(word.casefold() for word in _JOINT.split(normalize("NFKC", text)) if word) or (text,)


@lru_cache(maxsize=4096)
def kind_of(name: str) -> str:
    """The name without its number. Objects that have only a number, or are `marker 7`, are each their own kind."""
    bare = _NUMBER.sub("", name)
    words = words_in(name if bare.isdigit() or bare.casefold() in ("marker", "tag", "object", "id") else bare)
    return _BODY.get(" ".join(word for word in words if word not in _SIDES), " ".join(words))


def is_teacher(name: str) -> bool:
    return kind_of(name) in (HAND, HEAD)
