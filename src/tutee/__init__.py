"""Teach a robot by showing and telling."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutee.errors import TuteeError

if TYPE_CHECKING:
    from tutee.activities.demonstration import Demonstration
    from tutee.body.skeleton import Skeleton
    from tutee.greeting.scene import Person, Scene
    from tutee.learning.curiosity import Budget
    from tutee.learning.subject import Subject
    from tutee.learning.verdict import Verdict
    from tutee.objects.view import View
    from tutee.recordings.bags import Bag
    from tutee.robot import Tutee
    from tutee.touch.exploration import Exploration

__all__ = [
    "Bag",
    "Budget",
    "Demonstration",
    "Exploration",
    "Person",
    "Scene",
    "Skeleton",
    "Subject",
    "Tutee",
    "TuteeError",
    "Verdict",
    "View",
]

_HOMES = {
    "Bag": "recordings.bags",
    "Budget": "learning.curiosity",
    "Demonstration": "activities.demonstration",
    "Exploration": "touch.exploration",
    "Person": "greeting.scene",
    "Scene": "greeting.scene",
    "Skeleton": "body.skeleton",
    "Subject": "learning.subject",
    "Tutee": "robot",
    "Verdict": "learning.verdict",
    "View": "objects.view",
}


def __getattr__(name: str) -> Any:
    """Each name is imported when it is first used, so that a command loads only what it needs."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tutee' has no attribute {name!r}")
    return getattr(import_module(f"tutee.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
