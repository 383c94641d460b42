"""One stream: from frames and its own last actions to four values, and to where it looked.

Frames are shaped (batch, time, side, side), and the actions are one-hot, side by side.
"""

from tutee.extras import needs
from tutee.greeting.decision import ACTIONS
from tutee.greeting.deep.design import Design

with needs("deep"):
    import torch
    from torch import Tensor, nn

ADVANTAGE = 0.5
"""Actions differ less than states do, so their part is scaled down, and its noise with it."""


class Attending(nn.Module):
    """Additive soft attention over each frame's grid of features, given the LSTM's last state."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        features, hidden = design.convolutions[-1][0], design.hidden
        recalled = design.recalls * len(ACTIONS)
        self.see = _convolutions(design, 1)
        self.key, self.query, self.score = (
            nn.Linear(features, features),
            nn.Linear(hidden + recalled, features),
            nn.Linear(features, 1),
        )
        self.lstm, self.head = nn.LSTMCell(features + recalled, hidden), _Values(design)

    def forward(self, frames: Tensor, done: Tensor) -> tuple[Tensor, Tensor]:
        batch, count, side, _ = frames.shape
        grids = self.see(frames.reshape(-1, 1, side, side))
        cells = grids.permute(0, 2, 3, 1).reshape(batch, count, -1, grids.shape[1])
        state = (frames.new_zeros(batch, self.lstm.hidden_size),) * 2
        for features, keys in zip(cells.unbind(1), self.key(cells).unbind(1), strict=True):
            attention = self.score(torch.tanh(keys + self.query(torch.cat([state[0], done], 1))[:, None])).softmax(1)
            state = self.lstm(torch.cat([(attention * features).sum(1), done], 1), state)
        return self.head(state[0]), attention.reshape(batch, *grids.shape[2:])


class Stacking(nn.Module):
    """The frames are the channels of one picture."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.see = _convolutions(design, design.frames)
        width = design.convolutions[-1][0] * design.cells**2 + design.recalls * len(ACTIONS)
        self.head = nn.Sequential(nn.Linear(width, design.hidden), nn.ReLU(), _Values(design))

    def forward(self, frames: Tensor, done: Tensor) -> tuple[Tensor, None]:
        return self.head(torch.cat([self.see(frames).flatten(1), done], 1)), None


class _Values(nn.Module):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self.own = nn.Linear(design.hidden, len(ACTIONS))
        self.common = nn.Linear(design.hidden, 1) if design.duels else None

    def forward(self, state: Tensor) -> Tensor:
        own: Tensor = self.own(state)
        return own if self.common is None else self.common(state) + ADVANTAGE * (own - own.mean(1, keepdim=True))


def _convolutions(design: Design, channels: int) -> nn.Module:
    layers = nn.Sequential()
    for filters, side, stride, padding in design.convolutions:
        convolution, channels = nn.Conv2d(channels, filters, side, stride, padding), filters
        nn.init.kaiming_normal_(convolution.weight)
        layers.extend([convolution, nn.ReLU(inplace=True), *[nn.MaxPool2d(2)] * design.pools])
    return layers.to(memory_format=torch.channels_last)  # type: ignore[call-overload, no-any-return]
