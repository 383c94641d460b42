"""A camera's colour, depth and calibration come as separate messages. This puts each moment's together."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import cv2

from tutee.arrays import Array, Pixels
from tutee.errors import UnreadableError
from tutee.recordings.messages import images

SAME, NEAR = 0.012, 0.05
"""Seconds between stamps: within the first no nearer depth can come, and beyond the second a hand has moved."""
PATIENCE = 0.5
"""Seconds for which colour waits for its depth. After that it goes alone, until a pair matches again."""
KEPT = 16
"""Messages of each kind: `PATIENCE` at 30 frames a second."""


def stamp_of(message: Any) -> float:
    """Seconds, or 0 where the sender gave none."""
    header = getattr(message, "header", None)
    return float(header.stamp.sec + header.stamp.nanosec / 1e9) if header else 0.0


def frame_of(message: Any) -> str:
    return str(message.header.frame_id).lstrip("/")


def in_one_frame(first: Any, second: Any) -> bool:
    return frame_of(first) == frame_of(second) or not (frame_of(first) and frame_of(second))


@dataclass(frozen=True, eq=False)
class Capture:
    """One moment of a camera. Nothing is decoded until it is wanted, so a frame that is dropped costs nothing."""

    image: Any
    time: float
    """When the colour arrived."""
    depth_image: Any
    camera: "Pairing"

    @cached_property
    def rgb(self) -> Pixels:
        return images.colour(self.image)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.rgb.shape

    @cached_property
    def depth(self) -> Array | None:
        """At the picture's size."""
        if self.depth_image is None:
            return None
        height, width = self.shape[:2]
        try:
            depth = images.depth(self.depth_image)
            if abs(depth.shape[1] * height / (depth.shape[0] * width) - 1) > 0.01:
                raise UnreadableError(f"it is {depth.shape[1]} x {len(depth)}, and the picture {width} x {height}")
        except UnreadableError as error:
            self.camera.complain(f"the depth is not used: {error}")
            return None
        same = depth.shape == (height, width)
        return depth if same else cv2.resize(depth, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)

    @property
    def intrinsics(self) -> tuple[float, ...] | None:
        if self.camera.info is None:
            return None
        return images.intrinsics(self.camera.info, self.shape[1], self.shape[0], rectified=self.camera.rectified)


class Pairing:
    """Give it one camera's messages as they arrive, with the time of arrival. Each call may complete a `Capture`."""

    def __init__(self, complain: Callable[[str], object], *, aligned: bool = False) -> None:
        """Depth in another frame than the colour's is used only if it is said to be `aligned`."""
        self.complain, self._aligned = complain, aligned
        self.info: Any = None
        self.rectified = False
        self._colours: deque[tuple[Any, float]] = deque(maxlen=KEPT)
        self._depths: deque[tuple[Any, float]] = deque(maxlen=KEPT)
        self._unmatched_since, self._waits, self._given = math.inf, False, -math.inf

    def expect_depth(self) -> None:
        self._waits, self._unmatched_since = True, math.inf

    def colour(self, message: Any, now: float) -> Capture | None:
        self._colours.append((message, now))
        self._unmatched_since = min(self._unmatched_since, now)
        if capture := self._match(now):
            return capture
        if now - self._unmatched_since > PATIENCE:
            if self._waits and self._depths:
                self.complain(f"the depth is not used: its stamps are over {NEAR * 1000:.0f} ms from the colour's")
            self._waits = False
        return None if self._waits else self._capture(message, now, None)

    def depth(self, message: Any, now: float) -> Capture | None:
        if self._colours and not self._fits(self._colours[-1][0], message):
            return self.rest()
        self._depths.append((message, now))
        return self._match(now)

    def rest(self) -> Capture | None:
        """Stop waiting for depth. Returns the picture that was waiting."""
        waited, self._waits = self._waits, False
        return self._capture(*self._colours[-1], None) if waited and self._colours else None

    def _fits(self, image: Any, depth: Any) -> bool:
        if not (fits := self._aligned or in_one_frame(image, depth)):
            self.complain(
                f"the depth is not used: it is in the frame {frame_of(depth)} and the colour in {frame_of(image)},"
                " so give the topic that is aligned to the colour"
            )
        return fits

    def _match(self, now: float) -> Capture | None:
        """The newest picture whose nearest depth is known."""
        while self._depths and now - self._depths[0][1] > 2 * PATIENCE:
            self._depths.popleft()
        depths = [(stamp_of(message), message) for message, _ in reversed(self._depths)]
        for index in reversed(range(len(self._colours) if depths else 0)):
            image, arrived = self._colours[index]
            taken = stamp_of(image)
            stamp, nearest = min(depths, key=lambda depth: abs(depth[0] - taken))
            if abs(stamp - taken) <= (NEAR if depths[0][0] > taken else SAME):
                if not self._fits(image, nearest):
                    self._depths.clear()
                    return self.rest()
                for _ in range(index + 1):
                    self._colours.popleft()
                self.expect_depth()
                return self._capture(image, arrived, nearest) if arrived >= self._given else None
        return None

    def _capture(self, image: Any, arrived: float, depth: Any) -> Capture:
        self._given = arrived
        return Capture(image, arrived, depth, self)
