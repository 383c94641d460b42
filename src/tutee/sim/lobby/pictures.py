"""A video of a learner at work, and plots of how learners compare."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from tutee import plots
from tutee.arrays import Pixels
from tutee.errors import BadInputError
from tutee.greeting.decision import STEP, Decision
from tutee.greeting.drawing import drawn
from tutee.sim.lobby.crowd import TICKS
from tutee.sim.lobby.environment import EPISODE, Lobby
from tutee.sim.lobby.model import SIZE
from tutee.sim.lobby.playing import TEST_SEEDS, Player, Score
from tutee.sim.lobby.training import Result

SMOOTHING = 5
"""Episodes that one point of a learning curve sums up."""


def film(lobby: Lobby, player: Player, path: Path, steps: int) -> None:
    """The room, beside what the robot saw when it decided. The lobby must have a render mode."""
    rooms: list[Pixels] = []
    lobby.on_move = lambda: rooms.append(lobby.render())
    lobby.reset(seed=TEST_SEEDS)
    try:
        with path.open("wb") as file, av.open(file, "w", "mp4") as video:
            stream = video.add_stream("libx264", Fraction(TICKS / STEP), width=2 * SIZE[0], height=SIZE[1])
            for _ in range(steps):
                eye, move = lobby.render("eye"), player(lobby)
                reward = lobby.step(move)[1]
                seen = drawn(eye, player.decision or Decision("wait", None, {}))
                for room in rooms:
                    video.mux(
                        stream.encode(av.VideoFrame.from_ndarray(np.hstack([_captioned(room, reward), seen]), "rgb24"))
                    )
                rooms.clear()
            video.mux(stream.encode())
    except (OSError, av.FFmpegError) as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        lobby.on_move = None


def _captioned(room: Pixels, reward: float) -> Pixels:
    if reward:
        word, colour = ("accepted", (120, 255, 120)) if reward > 0 else ("refused", (255, 150, 130))
        cv2.putText(room, word, (12, SIZE[1] - 16), cv2.FONT_HERSHEY_SIMPLEX, 1, colour, 2, cv2.LINE_AA)
    return room


def plot_learning(results: Sequence[Result], baselines: Mapping[str, Score], path: Path) -> None:
    """A line for each method, the mean of its seeds, and a dot for its score without exploring."""
    drawing, (panel,) = plots.figure(size=(7, 4))
    for method in dict.fromkeys(one.run.method for one in results):
        own = [one for one in results if one.run.method == method]
        curve = np.mean([one.curve for one in own], axis=0)
        smooth = [curve[max(end - SMOOTHING, 0) : end].mean() for end in range(1, len(curve) + 1)]
        (line,) = panel.plot(EPISODE * np.arange(1, len(curve) + 1), smooth, label=method)
        panel.plot([one.run.steps for one in own], [one.score.per_hundred for one in own], "o", color=line.get_color())
    for name, score in baselines.items():
        panel.axhline(score.per_hundred, color="grey", linestyle=":")
        panel.text(1.01, score.per_hundred, name, va="center", transform=panel.get_yaxis_transform())
    panel.set(
        xlabel="steps", ylabel="reward in 100 steps", title="Simulated: while learning (line) and afterwards (dots)"
    )
    panel.legend(frameon=False, loc="lower center")
    plots.save(drawing, path)


def plot_politeness(results: Sequence[Result], path: Path) -> None:
    drawing, (panel,) = plots.figure(size=(6, 3.8))
    dials = sorted({one.run.politeness for one in results})
    scores = [sum((one.score for one in results if one.run.politeness == dial), Score()) for dial in dials]
    panel.plot(
        [score.accepted / score.offers if score.offers else np.nan for score in scores], "o-", label="offers accepted"
    )
    panel.plot([score.accepted / max(score.willing, 1) for score in scores], "o-", label="willing people greeted")
    panel.set_xticks(range(len(dials)), [f"{dial:g}" for dial in dials])
    panel.set(
        xlabel="pestering  ←  politeness  →  rude",
        ylabel="share",
        ylim=(-0.02, 1.02),
        title="Simulated: the price of a refused hand",
    )
    panel.legend(frameon=False, loc="lower center")
    plots.save(drawing, path)
