"""Episodes in the lobby, and what they come to."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import astuple, dataclass

from tutee.greeting.decision import ACTIONS, HANDSHAKE, Decision
from tutee.greeting.greeter import Greeting
from tutee.sim.lobby.environment import EPISODE, Lobby
from tutee.sim.lobby.policies import DistanceRule, Move, Policy, Random, always_handshake, oracle

TEST_SEEDS = 2**32
"""The first seed of the episodes that are kept for scoring. Training has those below it."""


@dataclass
class Score:
    steps: int = 0
    reward: float = 0.0
    offers: int = 0
    accepted: int = 0
    willing: int = 0
    """People who were in the lobby, and would have taken a hand."""

    def __add__(self, other: "Score") -> "Score":
        return Score(*(own + theirs for own, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def per_hundred(self) -> float:
        """The return: reward in 100 steps."""
        return 100 * self.reward / max(self.steps, 1)


class Player:
    """A learner as a policy."""

    def __init__(self, greeting: Greeting, explore: bool = False) -> None:
        self.greeting, self._explore = greeting, explore
        self.decision: Decision | None = None

    def __call__(self, lobby: Lobby) -> Move:
        if lobby.scene.time == 0:
            self.greeting.reset()
        self.decision = self.greeting.act(lobby.scene, self._explore)
        return ACTIONS.index(self.decision.action), self.decision.target or 0


def play(lobby: Lobby, policy: Policy, episodes: Iterable[int]) -> Score:
    """Those test episodes, by number. Nothing is learned."""
    score = Score()
    for episode in episodes:
        lobby.reset(seed=TEST_SEEDS + episode)
        score.willing += sum(walker.willing for walker in lobby.crowd.walkers) - lobby.crowd.arrived_willing
        for _ in range(EPISODE):
            _, reward, _, _, info = lobby.step(move := policy(lobby))
            score.steps, score.reward = score.steps + 1, score.reward + reward
            score.offers, score.accepted = score.offers + (move[0] == HANDSHAKE), score.accepted + info["accepted"]
        score.willing += lobby.crowd.arrived_willing
    return score


def baselines(penalty: float, reverse: bool, episodes: int) -> dict[str, Score]:
    policies: dict[str, Policy] = {
        "random": Random(),
        "always handshake": always_handshake,
        "distance rule": DistanceRule(),
        "oracle": oracle,
    }
    with closing(Lobby(None, penalty=penalty, reverse=reverse)) as lobby:
        return {name: play(lobby, policy, range(episodes)) for name, policy in policies.items()}


def practise(lobby: Lobby, greeting: Greeting, seed: int, steps: int = EPISODE) -> float:
    """One training episode, or its first steps. Returns the sum of its rewards."""
    lobby.reset(seed=seed % TEST_SEEDS)
    greeting.reset()
    total = 0.0
    for _ in range(steps):
        decision = greeting.act(scene := lobby.scene, explore=True)
        reward = lobby.step((ACTIONS.index(decision.action), decision.target or 0))[1]
        greeting.learn(scene, decision.action, reward, lobby.scene, decision.target)
        total += reward
    return total
