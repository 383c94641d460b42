"""The lobby as a Gymnasium environment."""

from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np

from tutee.arrays import Array, Ints
from tutee.errors import BadInputError
from tutee.extras import needs
from tutee.greeting.decision import ACTIONS, HANDSHAKE, PUBLISHED_PENALTY, STEP, WAIT
from tutee.greeting.scene import Scene
from tutee.sim.lobby.crowd import MOST, TICKS, Crowd
from tutee.sim.lobby.model import SIZE
from tutee.sim.lobby.sensing import RANGING, Sensing
from tutee.sim.lobby.stage import Stage
from tutee.sim.lobby.walker import Walker

with needs("sim"):
    import gymnasium
    from gymnasium import spaces
    from gymnasium.envs.registration import EnvSpec

EPISODE, WARM_UP = 200, 10
"""Steps: in an episode, and before it, for the lobby to fill."""
DEEPEST = 10.0
"""Metres that the depth camera reads."""
GRAIN = 2.0
"""The standard deviation of the noise, in grey levels."""


class Truth(NamedTuple):
    """What is hidden of one person in the scene. It is for scoring, and for the oracle."""

    willing: bool
    ready: bool
    """Willing and in reach."""
    keeps_away: bool


class Lobby(gymnasium.Env[Any, Any]):
    """An action is (index into `ACTIONS`, index into `scene.people`). An accepted hand gives 1, another -`penalty`.

    `scene` is the current observation as a `Scene`. `frames` is the (width, height) of its grey and depth; None leaves
    them out, and needs no OpenGL. Without `positions` the tracker is a plain camera's. `reverse` swaps the cues.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1 / STEP}  # noqa: RUF012

    def __init__(
        self,
        frames: tuple[int, int] | None = (128, 96),
        *,
        penalty: float = PUBLISHED_PENALTY,
        reverse: bool = False,
        positions: bool = True,
        render_mode: str | None = None,
    ) -> None:
        self.penalty, self.render_mode, self.scene = penalty, render_mode, Scene()
        settings = {"frames": frames, "penalty": penalty, "reverse": reverse, "positions": positions}
        self.spec = EnvSpec("tutee/Lobby-v0", f"{__name__}:Lobby", kwargs=settings | {"render_mode": render_mode})
        self.on_move: Callable[[], None] | None = None
        """Called several times within each step, for whoever films it."""
        self._frames, self._reverse, self._positions = frames, reverse, positions
        self._stage, self._set = Stage(*(frames or SIZE)), Stage(*SIZE) if render_mode else None
        self._seen: list[Walker] = []
        self._doing: tuple[int, Walker | None] = (WAIT, None)
        self._steps = self._ticks = 0
        parts: dict[str, spaces.Space[Any]] = {"boxes": spaces.Box(0, max(SIZE), (MOST, 4), np.float32)}
        if frames:
            parts["grey"] = spaces.Box(0, 255, frames[::-1], np.uint8)
            parts["depth"] = spaces.Box(0, DEEPEST, frames[::-1], np.float32)
        self.observation_space, self.action_space = spaces.Dict(parts), spaces.MultiDiscrete([len(ACTIONS), MOST])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Array], dict[str, Any]]:
        super().reset(seed=seed)
        people, tracker, self._noise = map(np.random.default_rng, self.np_random.integers(2**63, size=3))
        self.crowd, self._sensing = Crowd(people, self._reverse), Sensing(tracker, self._positions)
        for _ in range(WARM_UP):
            self.crowd.advance()
        self._steps, self._doing = 0, (WAIT, None)
        return self._observed(), {}

    def step(self, action: Ints | tuple[int, int]) -> tuple[dict[str, Array], float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(np.asarray(action)):
            raise BadInputError(f"an action is (0 to {len(ACTIONS) - 1}, 0 to {MOST - 1}), not {action!r}")
        kind, target = map(int, action)
        walker = self._seen[target] if target < len(self._seen) and kind != WAIT else None
        accepted = walker is not None and walker.addressed(kind)
        self._doing = (kind, walker)
        self.crowd.advance(self._moved)
        self._steps += 1
        reward = 1.0 if accepted else -self.penalty if kind == HANDSHAKE else 0.0
        return self._observed(), reward, False, self._steps >= EPISODE, {"accepted": accepted}

    def truth(self) -> list[Truth]:
        """For each of `scene.people`."""
        return [Truth(one.willing, one.ready, one.keeps_away) for one in self._seen]

    def render(self, camera: str = "room") -> Any:
        if self._set is None:
            return None
        self._set.gesture(*self._doing, self._ticks * STEP / TICKS)
        self._set.pose(self.crowd.walkers)
        return self._set.shot(camera)[0]

    def close(self) -> None:
        for stage in filter(None, (self._stage, self._set)):
            stage.close()

    def _moved(self) -> None:
        self._ticks += 1
        if self.on_move:
            self.on_move()

    def _observed(self) -> dict[str, Array]:
        found = self._sensing.people(self.crowd.walkers, self._stage.pose(self.crowd.walkers))
        self._seen, pictures = [walker for _, walker in found], self._pictures() if self._frames else {}
        self.scene = Scene([person for person, _ in found], SIZE, time=self._steps * STEP, **pictures)
        boxes = [person.box for person in self.scene.people] + [(0, 0, 0, 0)] * (MOST - len(found))
        return {"boxes": np.array(boxes, np.float32), **pictures}

    def _pictures(self) -> dict[str, Array]:
        rgb, depth = self._stage.shot("eye")
        noise = self._noise.standard_normal((2, *depth.shape), np.float32)
        grey = (cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) + GRAIN * noise[0]).clip(0, 255).astype(np.uint8)
        return {"grey": grey, "depth": (depth * (1 + RANGING / 4 * noise[1])).clip(0, DEEPEST)}
