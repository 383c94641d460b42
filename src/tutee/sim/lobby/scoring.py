"""Decisions on fixed scenes, held against the simulator's truth as the published ones were against volunteers."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from tutee.arrays import Floats
from tutee.greeting.decision import ACTIONS, WAIT
from tutee.greeting.scene import Scene
from tutee.sim.lobby.environment import EPISODE, Lobby
from tutee.sim.lobby.playing import TEST_SEEDS, Player
from tutee.sim.lobby.policies import Policy, Random, right_actions


@dataclass
class Marks:
    """Counts. The first three are by action."""

    chosen: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    """Chosen, for the right person, when it was one of the right things to do."""
    due: Counter[str] = field(default_factory=Counter)
    """Scenes in which it was one of them."""
    aimed: int = 0
    """Decisions that had a target and a map of attention."""
    peaks: int = 0
    """Those in which its highest cell was on the target: their box covers a quarter of it or more."""
    cells: float = 0.0
    """The sum, over them, of the share of all cells that are on the target, which is what chance gives."""
    crowded: int = 0
    """Those of them in which both willing and unwilling people were in view."""
    willing: int = 0
    """How often it then meant a willing one."""
    by_chance: float = 0.0


def marks(lobby: Lobby, policy: Policy, episodes: Iterable[int]) -> Marks:
    """Random play makes the scenes, so they are the same for every policy. Empty ones are left out."""
    found = Marks()
    for episode in episodes:
        lobby.reset(seed=TEST_SEEDS + episode)
        driver, earlier = Random(episode), deque[Scene](maxlen=3)
        for _ in range(EPISODE):
            if isinstance(policy, Player):  # It has seen what led here, and none of its own choices were carried out.
                policy.greeting.reset()
                for scene in earlier:
                    policy.greeting.watch(scene)
            if lobby.scene.people:
                _mark(found, lobby, policy)
            earlier.append(lobby.scene)
            lobby.step(driver(lobby))
    return found


def _mark(found: Marks, lobby: Lobby, policy: Policy) -> None:
    (action, target), truth = policy(lobby), lobby.truth()
    right = {(one, index) for index, person in enumerate(truth) for one in right_actions(person)}
    if not any(person.ready or (person.willing and person.keeps_away) for person in truth):
        right.add((WAIT, target))
    found.chosen[ACTIONS[action]] += 1
    found.right[ACTIONS[action]] += (action, target) in right
    found.due.update({ACTIONS[one] for one, _ in right})
    decision = policy.decision if isinstance(policy, Player) else None
    if decision and decision.attention is not None and decision.person and decision.person.box:
        theirs = _covered(decision.person.box, lobby.scene.size, len(decision.attention)).ravel() >= 0.25
        found.aimed, found.cells = found.aimed + 1, found.cells + float(theirs.mean())
        found.peaks += bool(theirs[decision.attention.argmax()])
        if 0 < (share := sum(person.willing for person in truth) / len(truth)) < 1:
            found.crowded, found.by_chance = found.crowded + 1, found.by_chance + share
            found.willing += truth[target].willing


def _covered(box: Sequence[float], size: Sequence[float], cells: int) -> Floats:
    """The share of each cell of a square grid over the picture that lies in the box."""
    edges = np.arange(cells + 1)
    columns, rows = (
        np.diff(edges.clip(box[axis] * cells / size[axis], box[axis + 2] * cells / size[axis])) for axis in (0, 1)
    )
    return np.outer(rows, columns)
