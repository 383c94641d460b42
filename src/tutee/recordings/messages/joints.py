"""`sensor_msgs/JointState` messages as evenly sampled signals."""

from collections import defaultdict
from typing import Any

import numpy as np

from tutee.arrays import Floats
from tutee.recordings.messages.captures import stamp_of

TYPE = "sensor_msgs/msg/JointState"
SIGNALS = {"effort": "torque", "position": "position"}
"""The signal that each field becomes. Velocity says nothing that position does not."""


class JointLog:
    """Several nodes may share the topic, each with its own joints, order and rate, so joints are kept by name."""

    def __init__(self, only: tuple[str, ...] = ()) -> None:
        self._only = only
        self._readings: dict[str, dict[str, list[tuple[float, float]]]] = defaultdict(lambda: defaultdict(list))

    def add(self, message: Any, arrived: float) -> None:
        time = stamp_of(message) or arrived
        for field, signal in SIGNALS.items():
            for joint, value in zip(message.name, getattr(message, field).tolist(), strict=False):
                if value - value == 0 and (not self._only or joint in self._only):  # Drivers write NaN for "none".
                    self._readings[signal][joint].append((time, value))

    def signals(self) -> tuple[dict[str, Floats], dict[str, float]]:
        """Arrays shaped (time, joint), with the joints in the order of their names; and each one's rate."""
        signals: dict[str, Floats] = {}
        rates = {}
        for signal, joints in self._readings.items():
            series = [np.array(sorted(joints[name])) for name in sorted(joints)]
            longest = max(series, key=len)
            if (seconds := longest[-1, 0] - longest[0, 0]) > 0 and any(one[:, 1].any() for one in series):
                times = np.linspace(longest[0, 0], longest[-1, 0], len(longest))
                signals[signal] = np.stack([np.interp(times, *one.T) for one in series], axis=1)
                rates[signal] = float((len(times) - 1) / seconds)
        return signals, rates
