"""`tutee sim lobby`."""

from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutee.cli import options, output, spreading
from tutee.errors import BadInputError, NotFoundError

if TYPE_CHECKING:
    from tutee.sim.lobby.playing import Score
    from tutee.sim.lobby.training import Result, Run

STEPS, DEEP_STEPS = 1400, 14_000
"""By default, for the default learner and for a network."""


def lobby(
    method: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="default, mdarqn, mdqn...; repeatable.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=0, help="By default 1,400, and 14,000 for a network.")] = None,
    seeds: Annotated[int, typer.Option(min=1, max=100, help="Runs of each method.")] = 1,
    episodes: Annotated[int, typer.Option(min=1, help="Of 200 steps, to score on.")] = 10,
    politeness: Annotated[list[float] | None, typer.Option(help="The price of a refused hand; repeatable.")] = None,
    reverse: Annotated[bool, typer.Option("--reverse", help="The willing look aloof, and the others keen.")] = False,
    video: Annotated[
        int, typer.Option(min=0, max=200, metavar="STEPS", help="To film of each method; 0 for none.")
    ] = 40,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="For videos, plots, weights and checkpoints.")] = Path(
        "lobby"
    ),
    scheduler: spreading.Scheduler = None,
    workers: spreading.Workers = None,
    memory: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Not touched: simulated people stay out of it.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Train greeters in a simulated lobby, compare them and film them. Run it again to resume a network."""
    from tutee.greeting.decision import PUBLISHED_PENALTY
    from tutee.greeting.greeter import METHODS, checked_politeness
    from tutee.sim.lobby import pictures
    from tutee.sim.lobby.playing import baselines
    from tutee.sim.lobby.training import Run
    from tutee.workers import workers as spread

    methods = list(dict.fromkeys(name.lower() for name in method or METHODS[:1]))
    dials = list(dict.fromkeys(map(checked_politeness, politeness or [PUBLISHED_PENALTY])))
    if unknown := [name for name in methods if name not in METHODS]:
        raise NotFoundError("greeting method", unknown[0], METHODS)
    out = out.expanduser().absolute()
    lengths = {name: (STEPS if name == METHODS[0] else DEEP_STEPS) if steps is None else steps for name in methods}
    runs = [
        Run(name, lengths[name], seed, dial, reverse, episodes=episodes, folder=out)
        for name in methods
        for dial in dials
        for seed in range(seeds)
    ]
    _prepare(runs[0], out, bool(video))
    filmed = {run.name: video for run in runs if run.seed == 0 and run.politeness == dials[0]}
    with spread(scheduler, 1 if len(runs) == 1 and not scheduler else workers) as mapper:
        results = list(mapper(partial(_carry_out, filmed), runs))
    others = baselines(dials[0], reverse, episodes)
    _report(results, others, dials[0], as_json)
    pictures.plot_learning([one for one in results if one.run.politeness == dials[0]], others, out / "learning.png")
    if len(dials) > 1:
        pictures.plot_politeness([one for one in results if one.run.method == methods[0]], out / "politeness.png")
    output.complain(f"the results are simulated; plots and videos are in {out}")


def _prepare(run: "Run", out: Path, filming: bool) -> None:
    """What would fail after the training fails now."""
    if filming:
        with closing(run.lobby("rgb_array")) as room:
            room.reset()
            room.render()
    try:
        out.mkdir(parents=True, exist_ok=True)
        (out / "learning.png").touch()
    except OSError as error:
        raise BadInputError(f"cannot write to {out}: {error.strerror}") from None


def _carry_out(filmed: dict[str, int], run: "Run") -> "Result":
    from tutee.sim.lobby.pictures import film
    from tutee.sim.lobby.playing import Player
    from tutee.sim.lobby.training import CHECKPOINT, scored, trained

    def progress(done: int, total: int) -> None:
        if done % CHECKPOINT == 0 or done == total:
            output.complain(f"{run.name}: {done} of {total} steps")

    with trained(run, progress) as (greeting, curve):
        if run.folder and (steps := filmed.get(run.name)):
            with closing(run.lobby("rgb_array")) as room:
                film(room, Player(greeting), run.folder / f"{run.method}.mp4", steps)
        return scored(run, greeting, curve)


def _report(results: "list[Result]", others: "dict[str, Score]", dial: float, as_json: bool) -> None:
    rows = [(name, None, None, dial, score) for name, score in others.items()]
    played = [*rows, *((one.run.method, one.run.seed, one.run.steps, one.run.politeness, one.score) for one in results)]
    if as_json:
        for name, seed, steps, politeness, score in played:
            facts = {"policy": name, "seed": seed, "trained": steps, "politeness": politeness}
            output.line(facts | {"return": score.per_hundred} | asdict(score))
        return
    output.table(
        ["policy", ">seed", ">steps", ">politeness", ">reward in 100 steps", ">offers accepted", ">willing greeted"],
        [
            (*facts, f"{one.per_hundred:.1f}", f"{one.accepted}/{one.offers}", f"{one.accepted}/{one.willing}")
            for *facts, one in played
        ],
    )
