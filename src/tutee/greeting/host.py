"""The loop of a live robot: scenes in, decisions out, and an offer open until it is answered. It does no I/O."""

import math
import threading
from dataclasses import replace

from tutee.greeting.decision import ACTIONS, HANDSHAKE, STEP, WAIT, Decision
from tutee.greeting.greeter import Greeting
from tutee.greeting.history import RECENT, Moment
from tutee.greeting.lesson import Lesson
from tutee.greeting.scene import Scene, finite

OFFER_SECONDS = 5.0
"""For which a hand stays out."""
LONGEST = 40
"""Steps before an offer that are learned from. Most earlier ones are of someone who just sits there."""


class Host:
    """It is thread-safe. The steps that lead to an offer are stored with its answer, as one undo step.

    `sensor` says that a touch sensor or a button is there, so that an offer which nobody answers was refused. The first
    acceptance shows that too. Until then such an offer teaches nothing, or a robot without a sensor would learn that
    nobody ever wants to be greeted.
    """

    def __init__(self, greeting: Greeting, sensor: bool = False, explore: bool = True) -> None:
        self.sensor, self.explore = sensor, explore
        self.decision: Decision | None = None
        """The one in force. Its person is as they were last seen."""
        self._greeting, self._lock = greeting, threading.RLock()
        self._begun: tuple[Moment, Decision] | None = None
        self._lessons: list[Lesson] = []
        self._since = -math.inf

    @property
    def offer(self) -> Decision | None:
        decision = self.decision
        return decision if decision and decision.action == ACTIONS[HANDSHAKE] else None

    def see(self, scene: Scene) -> Decision | None:
        """Call it at any rate. It gives a decision about once a second, and none while an offer is open."""
        with self._lock:
            self._greeting.watch(scene)
            self.tick(scene.time)
            if self.offer or 0 <= scene.time - self._since < 0.95 * STEP:
                self._follow(scene)
                return None
            if self._begun and 0 < scene.time - self._since <= RECENT:
                self._add(0.0, scene)
            if not scene.people:
                self.close()
            self.decision = decision = self._greeting.act(scene, self.explore)
            self._begun, self._since = (self._greeting.moment(scene), decision), scene.time
            return decision

    def answer(self, accepted: bool, teacher: str | None = None) -> bool:
        """Whether there was an offer to answer."""
        with self._lock:
            if not self.offer:
                return False
            self.sensor = self.sensor or bool(accepted)
            self._add(1.0 if accepted else -self._greeting.politeness, None)
            self.close(teacher)
            return True

    def tick(self, time: float) -> None:
        """Lets an offer run out when no scenes come. `time` is on their clock."""
        with self._lock:
            if self.offer and not 0 <= (waited := finite(time, "a time") - self._since) < OFFER_SECONDS:
                if self.sensor and waited > 0:
                    self.answer(False)
                self.close()

    def close(self, teacher: str | None = None) -> None:
        """Stores the steps that are pending, and withdraws an open offer without learning from it."""
        with self._lock:
            lessons, self._lessons, self._begun, self.decision = self._lessons, [], None, None
            # With no source of reward, steps would only show that greeting leads to nothing.
            if lessons and (self.sensor or lessons[-1].action == HANDSHAKE):
                self._greeting.keep(lessons, teacher)

    def _add(self, reward: float, following: Scene | None) -> None:
        if self._begun:
            moment, decision = self._begun
            if moment.scene.people:
                lesson = Lesson(moment, ACTIONS.index(decision.action), decision.target, reward, following)
                self._lessons = [*self._lessons[-LONGEST:], lesson]

    def _follow(self, scene: Scene) -> None:
        decision = self.decision
        if decision and decision.action != ACTIONS[WAIT] and decision.person and decision.person.id is not None:
            for index, person in enumerate(scene.people):
                if person.id == decision.person.id:
                    self.decision = replace(decision, target=index, person=person)
