"""The sizes of the networks, and how they are trained."""

import math
from dataclasses import dataclass, replace

from tutee.greeting.decision import STEP

Convolution = tuple[int, int, int, int]
"""Filters, their side, stride and padding."""


@dataclass(frozen=True)
class Design:
    """The defaults are the published MDARQN's."""

    attends: bool = True
    """With attention and an LSTM over the frames, or with the frames stacked."""
    side: int = 198
    frames: int = 8
    gap: float = STEP / 8
    """Seconds between them."""
    convolutions: tuple[Convolution, ...] = ((16, 9, 3, 1), (32, 8, 2, 0), (64, 7, 2, 0), (256, 6, 1, 0))
    pools: bool = False
    """Whether 2 x 2 pooling follows each convolution."""
    hidden: int = 256
    replay: int = 30_000
    batch: int = 25
    discount: float = 0.99
    adam: bool = False
    """In place of RMSProp."""
    rate: float = 0.00025
    day: int = 1000
    night: int = 1000
    """Steps of collecting, and the updates that follow them, against a target network that stays as it was."""
    exploring: int = 14_000
    """Steps in which epsilon falls from 1 to 0.1."""
    cooling: float = math.inf
    """Steps in which the learning rate halves."""
    duels: bool = False
    """Whether the values are a common part plus each action's advantage (Wang et al. 2016)."""
    recalls: int = 0
    """Its own last actions that it is told. The frames cannot show that the person before it has just had a hand."""
    shakes: int = 0
    """Pixels by which a batch is shifted at most. With any, half of it is also flipped left to right."""

    @property
    def cells(self) -> int:
        """Along the side of the last grid of features."""
        side = self.side
        for _, kernel, stride, padding in self.convolutions:
            side = ((side + 2 * padding - kernel) // stride + 1) // (1 + self.pools)
        return side


_SMALL = Design(
    side=64,
    frames=2,
    gap=STEP,
    convolutions=((16, 4, 4, 0), (32, 4, 2, 0), (32, 3, 1, 1)),
    hidden=64,
    discount=0.85,
    adam=True,
    rate=0.002,
    day=200,
    night=100,
    exploring=5000,
    cooling=5000,
    duels=True,
    recalls=2,
    shakes=2,
)
DESIGNS = {
    "mdarqn": _SMALL,
    "mdqn": replace(_SMALL, attends=False),
    "mdarqn-published": Design(),
    "mdqn-published": Design(attends=False, convolutions=((16, 9, 3, 1), (32, 5, 1, 0), (64, 5, 1, 0)), pools=True),
}
"""The small ones train on two cores."""
