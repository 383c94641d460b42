"""A bag's transforms, markers, poses or detections, as the table of tracks that a CSV file would hold."""

import math
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from tutee.errors import BadInputError
from tutee.recordings.bags.bag import Bag
from tutee.recordings.messages.places import POSES, SEVERAL, TRANSFORMS, Locator

if TYPE_CHECKING:
    from tutee.recordings.tables import Table

RATE = 30.0
"""Rows a second for each thing, at most. Motion capture gives ten times that, which says no more about an action."""
MOST_ROWS = 2_000_000


def table(given: str | os.PathLike[str], wanted: Callable[[str], bool] = bool, what: str = "tracks") -> "Table":
    """With the headings `time`, `object`, `x`, `y`, and `z` or else `w` and `h`. Like `read_table`'s, its errors do not
    name the file.
    """
    bag = Bag.of(given)
    try:
        found = _tracks(bag)
    except BadInputError as error:
        raise BadInputError(str(error).removeprefix(f"{bag}: ")) from error
    if not any(map(wanted, found.headings)):
        raise BadInputError(f"a bag gives tracks, not {what}")
    return found


def has_tracks(given: str | os.PathLike[str]) -> bool:
    """Whether `table` has a topic to read, among the named ones if any are. Transforms alone count only when named or
    when there is no camera, since every robot records its own.
    """
    bag = Bag.of(given)
    candidates = bag.of_type(*POSES, *SEVERAL)
    if bag.named:
        return bool(bag.chosen(candidates))
    filmed = any(topic.type.endswith("Image") for topic in bag.topics)
    return any(not (filmed and topic.type in TRANSFORMS) for topic in candidates)


def _tracks(bag: Bag) -> "Table":
    from tutee.recordings.tables import Table

    links, poses = bag.of_type(*TRANSFORMS), bag.of_type(*POSES)
    several = [topic for topic in bag.of_type(*SEVERAL) if not topic.name.endswith("tf_static")]
    if not (topics := bag.chosen([*poses, *several])):
        own = [topic for topic in several if topic not in links]
        candidates = [*own, *poses] or several
        topics = poses if poses and not own else [one for one in [bag.pick(candidates, "positions")] if one]
    bag.require(*topics)
    locator, rows, slots = Locator(), [], dict[str, int]()
    for topic, time, message in bag.messages(lambda topic, _: topic in topics or topic in links):
        if topic not in topics:
            locator.link(message)
            continue
        slot = math.floor(time * RATE + 0.5)
        for name, place in locator.places(message, topic.name).items():
            if slots.get(name) != slot:
                slots[name] = slot
                rows.append((time, name, place))
        if len(rows) > MOST_ROWS:
            raise BadInputError(f"it has over {MOST_ROWS:,} positions: cut it into demonstrations")
    rows = [row for row in rows if row[1] not in locator.parents]
    if not rows:
        raise BadInputError(f"{topics[0].name} has no positions")
    if len(axes := {tuple(place) for _, _, place in rows}) > 1:
        raise BadInputError("some of its topics are in pixels and some in metres: choose with --topic")
    cells = [[repr(time), name, *map(repr, map(float, place.values()))] for time, name, place in rows]
    return Table(["time", "object", *axes.pop()], cells, list(range(1, len(cells) + 1)))
