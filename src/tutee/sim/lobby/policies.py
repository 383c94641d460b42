"""Ways to play that learn nothing, to compare the learners with."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutee.greeting.decision import ACTIONS, HANDSHAKE, LOOK, WAIT, WAVE
from tutee.sim.lobby.environment import Lobby, Truth

Move = tuple[int, int]
"""An action, and whom it means."""
Policy = Callable[[Lobby], Move]


def _nearest(lobby: Lobby) -> tuple[float, int]:
    """Their distance and index."""
    distances = (math.hypot(*person.position or (math.inf,)) for person in lobby.scene.people)
    return min(((distance, index) for index, distance in enumerate(distances)), default=(math.inf, 0))


class Random:
    """Any action, to the nearest person."""

    def __init__(self, seed: int = 0) -> None:
        self._random = np.random.default_rng(seed)

    def __call__(self, lobby: Lobby) -> Move:
        return int(self._random.integers(len(ACTIONS))), _nearest(lobby)[1]


def always_handshake(lobby: Lobby) -> Move:
    return HANDSHAKE, _nearest(lobby)[1]


@dataclass(frozen=True)
class DistanceRule:
    """A hand for the nearest person within `hand` metres, a wave within `wave`, and else a look.

    The defaults are the best of a grid, which the benchmark searches again.
    """

    hand: float = 1.5
    wave: float = 2.5

    def __call__(self, lobby: Lobby) -> Move:
        distance, index = _nearest(lobby)
        if distance < max(self.hand, self.wave):
            return HANDSHAKE if distance < self.hand else WAVE, index
        return LOOK if lobby.scene.people else WAIT, index


def oracle(lobby: Lobby) -> Move:
    """It sees who is willing."""
    moves = [(action, index) for index, one in enumerate(lobby.truth()) for action in right_actions(one)]
    return max((move for move in moves if move[0] != LOOK), default=(WAIT, 0))


def right_actions(person: Truth) -> set[int]:
    """What to do for one person, if anything. More than one action can be right."""
    if person.ready:
        return {HANDSHAKE}
    if person.willing:
        return {LOOK, WAVE} if person.keeps_away else {LOOK}
    return set()
