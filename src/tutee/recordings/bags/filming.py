"""A bag's camera, read as a video is."""

import math
import os
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any

from tutee.errors import UnreadableError
from tutee.recordings.bags.bag import Bag
from tutee.recordings.messages import images
from tutee.recordings.messages.captures import Capture, Pairing, frame_of, in_one_frame

if TYPE_CHECKING:
    from tutee.recordings.bags.container import Topic

INFO = "sensor_msgs/msg/CameraInfo"
LEAD = 0.2
"""Seconds by which depth may be recorded ahead of its colour."""


class Pace:
    """Says which moments of a topic are due: `rate` a second, or as few as spreads `most` over all of it."""

    def __init__(self, bag: Bag, topic: "Topic", rate: float, most: float) -> None:
        span = bag.topics[topic]
        self._gap = max(1e-5, 1 / rate, (span.end - span.start) / 1e9 / most * (1 + 1e-6))
        self._origin: float | None = None
        self.due = -math.inf

    def took(self, time: float) -> None:
        self._origin = time if self._origin is None else self._origin
        self.due = self._origin + (int((time - self._origin) / self._gap + 1e-6) + 1) * self._gap - 1e-6


def cameras(bag: Bag) -> "tuple[list[Topic], dict[Topic, Any]]":
    """The topics with colour, and the first message of every topic of images."""
    firsts = bag.firsts(bag.of_type(*images.TYPES))
    return [topic for topic, first in firsts.items() if not images.is_depth(first, topic.name)], firsts


def captures(
    given: str | os.PathLike[str], rate: float = math.inf, most: float = math.inf, *, with_depth: bool = True
) -> Iterator[tuple[float, Capture]]:
    """Seconds and frames, with depth and intrinsics where the bag has them."""
    bag = Bag.of(given)
    colours, firsts = cameras(bag)
    colour = bag.pick(colours, "colour images")
    assert colour
    depths = [topic for topic in firsts if topic not in colours] if with_depth else []
    depth = _depth(bag, depths, firsts, firsts[colour])
    pairing, pace = Pairing(bag.tell, aligned=bool(bag.chosen(depths))), Pace(bag, colour, rate, most)
    if depth:
        pairing.expect_depth()
        pairing.info, pairing.rectified = _info(bag, colour, firsts[colour]), "rect" in colour.name
    bag.require(colour, depth, *bag.of_type(INFO))

    def wanted(topic: "Topic", time: int) -> bool:
        return topic in (colour, depth) and time / 1e9 >= pace.due - LEAD * (topic == depth)

    def completed() -> Iterator[Capture | None]:
        for topic, time, message in bag.messages(wanted):
            yield (pairing.colour if topic == colour else pairing.depth)(message, time)
        yield pairing.rest()

    fault: UnreadableError | None = None
    for capture in completed():
        if capture and capture.time >= pace.due:
            try:
                _ = capture.rgb
            except UnreadableError as error:
                fault = error
                continue
            pace.took(capture.time)
            yield capture.time, capture
    if pace.due == -math.inf:
        raise bag.refusal(fault or f"{colour.name} has no image that can be read")
    if fault:
        bag.tell(f"frames of {colour.name} are left out: {fault}")


def _depth(bag: Bag, depths: "list[Topic]", firsts: "dict[Topic, Any]", image: Any) -> "Topic | None":
    """Only depth that is seen from the colour camera can be laid over its picture."""
    aligned = [topic for topic in depths if in_one_frame(image, firsts[topic])]
    if depths and not aligned and not bag.chosen(depths):
        bag.tell(f"{depths[0].name} is not in the frame {frame_of(image)}; if it is aligned, name it with --topic")
    return bag.pick(bag.chosen(depths) or aligned, "depth", needed=False)


def _info(bag: Bag, colour: "Topic", image: Any) -> Any:
    infos = bag.firsts(bag.chosen(bag.of_type(INFO)) or bag.of_type(INFO))
    own: Collection[Topic] = bag.chosen(list(infos)) or [one for one in infos if in_one_frame(image, infos[one])]
    nearest = max(own, key=colour.kinship, default=None)
    return infos[nearest] if nearest else None
