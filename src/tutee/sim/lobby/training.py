"""One learner's run from nothing, as a job that a worker can take and that goes on where it was interrupted."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tutee.errors import BadInputError
from tutee.greeting.decision import PUBLISHED_PENALTY
from tutee.greeting.deep.design import DESIGNS
from tutee.greeting.greeter import Greeting
from tutee.robot import Tutee
from tutee.sim.lobby.environment import EPISODE, Lobby
from tutee.sim.lobby.playing import Player, Score, play, practise

CHECKPOINT = 1000
"""Steps between two, which is a whole number of days for every network."""
APART = 100_003
"""Between the first training episodes of one seed and the next."""


@dataclass(frozen=True)
class Run:
    method: str = "default"
    steps: int = 1400
    seed: int = 0
    politeness: float = PUBLISHED_PENALTY
    """It is the lobby's penalty too."""
    reverse: bool = False
    positions: bool = True
    episodes: int = 10
    """That it is scored on."""
    folder: Path | None = None
    """Where a network's weights and checkpoint go."""

    @property
    def name(self) -> str:
        marks = [f"seed{self.seed}", f"politeness{self.politeness:g}", *["reversed"] * self.reverse]
        return "-".join([self.method, *marks])

    def lobby(self, render_mode: str | None = None) -> Lobby:
        frames = None
        if design := DESIGNS.get(self.method):
            frames = (max(design.side * 4 // 3, 128), max(design.side, 96))
        return Lobby(
            frames, penalty=self.politeness, reverse=self.reverse, positions=self.positions, render_mode=render_mode
        )


@dataclass(frozen=True)
class Result:
    run: Run
    score: Score
    curve: list[float]
    """The return of each training episode, with its exploring."""


def result(run: Run, progress: Callable[[int, int], None] = lambda done, total: None) -> Result:
    """Train, and then score on episodes that no training has seen."""
    with trained(run, progress) as (greeting, curve):
        return scored(run, greeting, curve)


def scored(run: Run, greeting: Greeting, curve: list[float]) -> Result:
    with closing(run.lobby()) as lobby:
        return Result(run, play(lobby, Player(greeting), range(run.episodes)), curve)


@contextmanager
def trained(
    run: Run, progress: Callable[[int, int], None] = lambda done, total: None
) -> Iterator[tuple[Greeting, list[float]]]:
    """The learner and its curve. `progress` is told the steps that are done, and of how many."""
    with Tutee(methods={"greeting": run.method}, seed=run.seed) as robot, closing(run.lobby()) as lobby:
        greeting, saves = robot.greeting, run.folder / run.name if run.folder and run.method in DESIGNS else None
        greeting.politeness = run.politeness
        done, curve = _resumed(greeting, saves, run.steps) if saves else (0, [])
        while done < run.steps:
            progress(done, run.steps)
            steps = min(EPISODE, run.steps - done)
            curve.append(100 * practise(lobby, greeting, APART * run.seed + done // EPISODE, steps) / steps)
            done += steps
            if saves and (done % CHECKPOINT == 0 or done == run.steps):
                # The curve goes first: after an interruption it may be too long, and never too short.
                (saves / "curve.part").write_text(json.dumps(curve))
                (saves / "curve.part").replace(saves / "curve.json")
                greeting.save(saves / "weights.safetensors")
                greeting.network.save(saves / "checkpoint.safetensors", whole=True)
        progress(done, run.steps)
        yield greeting, curve


def _resumed(greeting: Greeting, folder: Path, steps: int) -> tuple[int, list[float]]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / "checkpoint.safetensors").exists():
            return 0, []
        greeting.network.load(folder / "checkpoint.safetensors", whole=True)
        curve = [float(one) for one in json.loads((folder / "curve.json").read_text())]
    except (OSError, ValueError, TypeError, LookupError) as error:
        raise BadInputError(f"cannot go on from {folder}: {getattr(error, 'strerror', None) or error}") from None
    if (done := greeting.network.steps) > steps:
        raise BadInputError(f"{folder} has had {done} steps already, which is more than {steps}: give another folder")
    return done, curve[: -(-done // EPISODE)]
