"""`robot.greeting`: when to wait, look, wave or offer a hand, and to whom."""

import os
import threading
from collections import deque
from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tutee.errors import BadInputError, NotFoundError
from tutee.greeting.decision import ACTIONS, PUBLISHED_PENALTY, WAIT, Decision, named
from tutee.greeting.deep.design import DESIGNS
from tutee.greeting.default import CueLearner
from tutee.greeting.experience import Experience
from tutee.greeting.history import History, Moment
from tutee.greeting.learner import Learner
from tutee.greeting.lesson import Lesson
from tutee.greeting.outlook import EFFORT
from tutee.greeting.scene import Scene, finite
from tutee.memory import Memory

if TYPE_CHECKING:
    from tutee.greeting.deep.learner import DeepLearner

METHODS = ("default", *DESIGNS)
LARGEST = 100
"""No penalty or reward is larger, where an accepted hand is worth 1."""
CURVE_POINTS, CURVE_WINDOW = 100, 20
"""The most points on the learning curve, and the fewest offers that one sums up, once there are so many."""
UNANSWERED = 8
"""Decisions whose past is kept, for a reward that comes late."""


class Greeting:
    """It is thread-safe. Its experience is in the memory, where undo, export and purge cover it."""

    def __init__(self, memory: Memory, method: str | None = None, seed: int = 0) -> None:
        self.method, self._politeness = method or METHODS[0], PUBLISHED_PENALTY
        if self.method not in METHODS:
            raise NotFoundError("greeting method", method, METHODS)
        self._experience, self._lock = Experience(memory), threading.RLock()
        self._learner: Learner = CueLearner(self._experience, seed)
        self._network: DeepLearner | None = None
        if self.method in DESIGNS:
            from tutee.greeting.deep import learner

            self._learner = self._network = learner.DeepLearner(DESIGNS[self.method], seed)
        self.reset()

    @property
    def politeness(self) -> float:
        """What a refused hand costs, where an accepted one is worth 1. It prices past refusals too."""
        return self._politeness

    @politeness.setter
    def politeness(self, penalty: float) -> None:
        self._politeness = checked_politeness(penalty)

    @property
    def network(self) -> "DeepLearner":
        if self._network is None:
            raise BadInputError("only mdarqn and mdqn have weights: what the default knows is in the memory")
        return self._network

    def values(self, scene: Scene, target: int | None = None) -> dict[str, float]:
        """What each action is worth, for one person or for the one whom it would choose. It changes nothing."""
        with self._lock:
            moment = self.moment(scene)
            if (target := _index(scene, target)) is None and not scene.people:
                return self._for_nobody()
            return named(self._learner.values(moment, target, self._politeness))

    def act(self, scene: Scene, explore: bool = False) -> Decision:
        """It takes for granted that the robot does what it decides, and remembers that by each person's id."""
        with self._lock:
            self._decided.append(moment := self._history.add(_checked(scene)))
            decision = Decision(ACTIONS[WAIT], None, self._for_nobody())
            if scene.people:
                decision = self._learner.decide(moment, self._politeness, explore)
            self._history.note(moment, ACTIONS.index(decision.action), decision.target)
            return decision

    def watch(self, scene: Scene) -> None:
        """Take in a scene between two decisions."""
        with self._lock:
            self._history.add(_checked(scene))

    def reset(self) -> None:
        """Forget who is in view. What was learned stays."""
        with self._lock:
            self._history = History()
            self._decided: deque[Moment] = deque(maxlen=UNANSWERED)

    def learn(
        self,
        scene: Scene,
        action: str,
        reward: float,
        next_scene: Scene | None = None,
        target: int | None = None,
        teacher: str | None = None,
    ) -> None:
        """A hand was accepted if its reward is above 0. Without `next_scene` the encounter ended. One undo step."""
        if action not in ACTIONS:
            raise NotFoundError("action", action, ACTIONS)
        if abs(reward := finite(reward, "a reward")) > LARGEST:
            raise BadInputError(f"a reward is from -{LARGEST} to {LARGEST}, where an accepted hand is 1, not {reward}")
        kind, target, count = ACTIONS.index(action), _index(_checked(scene), target), len(scene.people)
        if target is None and count > 1 and kind != WAIT:
            raise BadInputError(f"{count} people are in view: say with target= whom the {action} was for")
        target, following = 0 if count == 1 else target, None if next_scene is None else _checked(next_scene)
        with self._lock:
            moment = self.moment(scene)
            self.keep([Lesson(moment, kind, target, reward, following)], teacher)
            if not self._history.noted(moment, kind):
                self._history.note(moment, kind, target)

    def moment(self, scene: Scene) -> Moment:
        """The scene with what led up to it, for a `Lesson` that is kept later."""
        with self._lock:
            decided = next((one for one in self._decided if one.scene is scene), None)
            return decided or self._history.moment(_checked(scene))

    def keep(self, lessons: Sequence[Lesson], teacher: str | None = None) -> None:
        """Learn from several steps, as one undo step."""
        with self._lock:
            self._learner.learn(lessons, self._politeness, lambda: self._experience.keep(lessons, teacher))

    def forget(self) -> str:
        """All experience in the memory, as one undo step."""
        return self._experience.forget()

    def summary(self) -> dict[str, int]:
        steps, taken = self._experience.outcomes()
        return {"steps": steps, "offers": len(taken), "accepted": sum(taken)}

    def curve(self) -> list[dict[str, Any]]:
        """The learning curve: after so many `offers`, the share of the latest ones that was `accepted`."""
        taken = self._experience.outcomes()[1]
        ends = np.unique(np.linspace(len(taken), 1, min(len(taken), CURVE_POINTS)).round().astype(int)).tolist()
        window = max(CURVE_WINDOW, len(taken) // CURVE_WINDOW)
        return [{"offers": end, "accepted": float(np.mean(taken[max(end - window, 0) : end]))} for end in ends]

    def save(self, path: str | os.PathLike[str]) -> None:
        """The weights of `mdarqn` or `mdqn`, as safetensors."""
        with self._lock:
            self.network.save(Path(path).expanduser())

    def load(self, path: str | os.PathLike[str]) -> None:
        with self._lock:
            self.network.load(Path(path).expanduser())

    def _for_nobody(self) -> dict[str, float]:
        return named(np.append(-EFFORT, -self._politeness - EFFORT[-1]) + 0)


def checked_politeness(penalty: object) -> float:
    if not 0 <= (number := finite(penalty, "politeness")) <= LARGEST:
        raise BadInputError(f"politeness is from 0 to {LARGEST}, not {penalty}")
    return number


def _checked(scene: object) -> Scene:
    if not isinstance(scene, Scene):
        raise BadInputError(f"greeting takes a Scene, not a {type(scene).__name__}")
    return scene


def _index(scene: Scene, target: object) -> int | None:
    if target is None:
        return None
    if not isinstance(target, Integral) or not 0 <= int(target) < len(scene.people):
        raise BadInputError(f"a target is an index into the scene's {len(scene.people)} people, not {target!r}")
    return int(target)
