"""ROS4HRI's skeletons, live or from a bag."""

from collections.abc import Iterator, Sequence
from typing import Any

from tutee.body.skeleton import Skeleton
from tutee.errors import BadInputError
from tutee.recordings.bags import Bag, filming
from tutee.recordings.messages import images

TYPE = "hri_msgs/msg/Skeleton2D"


def skeleton_of(message: Any, size: Sequence[float]) -> Skeleton:
    """Its x and y are shares of a picture, whose (width, height) restores the angles."""
    points = message.skeleton
    return Skeleton([(one.x, one.y) for one in points], "ros4hri18", [one.c for one in points], size=size)


def skeletons(bag: Bag, rate: float, most: float) -> Iterator[tuple[float, Skeleton]] | None:
    """None if it is the bag's camera that should be read."""
    if not (bodies := bag.of_type(TYPE)):
        return None
    colours, firsts = filming.cameras(bag)
    if (body := bag.pick([*colours, *bodies], "people")) in colours:
        return None
    assert body
    sizes = {(info.width, info.height) for info in bag.firsts(bag.chosen(bag.of_type(filming.INFO))).values()}
    sizes = sizes or {images.colour(firsts[topic]).shape[1::-1] for topic in colours}
    sizes = sizes or {(info.width, info.height) for info in bag.firsts(bag.of_type(filming.INFO)).values()}
    if len({round(width / height, 2) for width, height in sizes if width and height}) != 1:
        raise bag.refusal("its skeletons are shares of a picture, so it needs one camera's images or camera_info")
    size, pace = max(sizes), filming.Pace(bag, body, rate, most)

    def read() -> Iterator[tuple[float, Skeleton]]:
        for _, time, message in bag.messages(lambda topic, time: topic == body and time / 1e9 >= pace.due):
            pace.took(time)
            try:
                skeleton = skeleton_of(message, size)
            except BadInputError as error:
                bag.tell(f"skeletons are left out: {error}")
            else:
                yield time, skeleton

    return read()
