"""The default learner. It judges each person by their cues, and addresses the one for whom that gains most."""

from collections.abc import Callable, Sequence

import numpy as np

from tutee.arrays import Floats
from tutee.greeting.acceptance import Acceptance
from tutee.greeting.cues import NAMES, cues
from tutee.greeting.decision import ACTIONS, HANDSHAKE, WAIT, WAVE, Decision, named
from tutee.greeting.experience import Experience
from tutee.greeting.history import Moment
from tutee.greeting.lesson import Lesson
from tutee.greeting.outlook import Outlook, allowed

HOPE = 0.7
"""Standard deviations by which, when it explores, it overrates the chance that a near person takes a hand."""

_NEAR, _WAVES, _OFFERS = map(NAMES.index, ("near", "waves", "offers"))


class CueLearner:
    """What it knows is a function of the records in the memory, and is fitted again when they change."""

    def __init__(self, experience: Experience, seed: int) -> None:
        self._experience, self._random = experience, np.random.default_rng(seed)
        self._acceptances: dict[tuple[int, int], Acceptance] = {}
        self._outlooks: dict[tuple[float, ...], Outlook] = {}

    def values(self, moment: Moment, target: int | None, penalty: float) -> Floats:
        acceptance, outlook = self._fitted(penalty)
        values = outlook.values(np.array([cues(one) for one in moment.sightings]), acceptance)
        return np.asarray(values[_best(values)[0] if target is None else target])

    def decide(self, moment: Moment, penalty: float, explore: bool) -> Decision:
        acceptance, outlook = self._fitted(penalty)
        seen = np.array([cues(one) for one in moment.sightings])
        hoped = values = outlook.values(seen, acceptance)
        if explore:
            hope = HOPE * (1 + seen[:, _NEAR]).clip(0, 1)
            hoped = outlook.values(seen, acceptance, hope) + outlook.dreamt(seen, acceptance, self._random)
        seen[:, [_WAVES, _OFFERS]] = [(track.count(WAVE), track.count(HANDSHAKE)) for track in moment.tracks]
        whom, action = _best(np.where(allowed(seen), hoped, -np.inf))
        reason = None
        if (wanted := values[whom].argmax()) != action:
            reason = "It is exploring." if allowed(seen)[whom, wanted] else "It has greeted this person enough."
        target, person = (None, None) if action == WAIT else (whom, moment.scene.people[whom])
        return Decision(ACTIONS[action], target, named(values[whom]), person, reason)

    def learn(self, lessons: Sequence[Lesson], penalty: float, store: Callable[[], None]) -> None:
        """It fits now, so that the next decision need not."""
        store()
        self._fitted(penalty)

    def _fitted(self, penalty: float) -> tuple[Acceptance, Outlook]:
        self._experience.refresh()
        version, offers, steps = self._experience.version, self._experience.offers, self._experience.steps
        self._acceptances = {
            (version, end): self._acceptances.get((version, end)) or Acceptance(offers.rows(end))
            for end in {offers.count, offers.settled}
        }
        if (key := (version, offers.settled, steps.settled, penalty)) not in self._outlooks:
            settled = self._acceptances[version, offers.settled]
            self._outlooks = {key: Outlook(steps.rows(steps.settled), settled, penalty)}
        return self._acceptances[version, offers.count], self._outlooks[key]


def _best(values: Floats) -> tuple[int, int]:
    """The person and action that gain most over waiting. When none gains, the person who is nearest to it."""
    whom = int((values[:, 1:].max(axis=1) - values[:, WAIT]).argmax())
    return whom, int(values[whom].argmax())
