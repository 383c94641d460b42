"""Changes of state: those that a table states, or else those that the tracks show."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tutee.activities.builtin import support
from tutee.activities.handling import RAISED, Handling, heights
from tutee.activities.motion import Motion
from tutee.activities.steps import State, Step
from tutee.memory import names


class Change(NamedTuple):
    time: float
    subject: str
    object: str | None
    before: str
    after: str


def stated(states: Iterable[State]) -> list[Change]:
    """A state ends where the next of the same things begins. Overlapping ones are about different matters."""
    histories = defaultdict(list)
    for state in sorted(states, key=lambda state: (state.start, state.end, state.state)):
        histories[names.key(state.subject), state.object and names.key(state.object)].append(state)
    changes = []
    for (subject, other), history in histories.items():
        for i, state in enumerate(history):
            middle = (state.start + state.end) / 2
            earlier = [one for one in history[max(i - 8, 0) : i] if one.start < state.start and one.end <= middle]
            before = min(earlier, key=lambda one: abs(one.end - state.start), default=state)
            if before.state.casefold() != state.state.casefold():
                changes.append(Change(state.start, subject, other, before.state.casefold(), state.state.casefold()))
    return sorted(changes, key=lambda change: change.time)


def shown(motion: Motion, handled: Sequence[Handling], steps: Sequence[Step]) -> list[Change]:
    """Visible or hidden, down or raised, and apart from another object or on it."""
    sights = {"hide": ("visible", "hidden"), "reveal": ("hidden", "visible")}
    changes = [
        Change((step.start + step.end) / 2, step.objects[0], None, *sights[step.action])
        for step in steps
        if step.action in sights
    ]
    return sorted([*changes, *_moves(motion, handled)], key=lambda change: change.time)


def _moves(motion: Motion, handled: Sequence[Handling]) -> Iterator[Change]:
    for thing, first, last in handled:
        name, height, times = motion.names[thing], heights(motion, thing, first, last), motion.times[first : last + 1]
        raised = (height - min(height[0], height[-1]) > RAISED).tolist()
        for time, (was, now) in zip(times[1:].tolist(), pairwise(raised), strict=True):
            if was != now:
                yield Change(time, name, None, *(("down", "raised") if now else ("raised", "down")))
        source, target = support(motion, thing, first), support(motion, thing, last)
        if source not in (None, target):
            yield Change(float(times[min(3, len(times) - 1)]), name, motion.names[source], "on", "apart")
        if target not in (None, source):
            yield Change(float(times[max(-4, -len(times))]), name, motion.names[target], "apart", "on")
