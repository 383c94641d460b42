"""The last few seconds: where each person was, and what the robot did to them. None of it outlasts the program."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from tutee.greeting.decision import HANDSHAKE, STEP, WAVE
from tutee.greeting.place import place_of
from tutee.greeting.scene import Person, Scene

RECENT, GAP = 3 * STEP, STEP / 8
"""Seconds for which scenes are kept, and the least between two that are."""
BRIEFEST = STEP / 4
"""Seconds below which a tracker's jitter drowns a person's movement."""
ABSENT = 30.0
"""Seconds out of view after which someone is a newcomer."""
MOST_DEEDS = 20
"""Remembered of one person."""
REST = 120.0
"""Seconds for which a wave or a hand is remembered."""
STRIDE = 2.0
"""m/s: the fastest that someone without an id is followed."""


@dataclass(frozen=True)
class Sighting:
    """One person now, with what came before."""

    person: Person
    size: Sequence[float]
    before: Person | None = None
    seconds: float = 0.0
    """Since `before`."""
    waves: int = 0
    offers: int = 0


@dataclass(eq=False)
class Track:
    seen: deque[tuple[float, Person]] = field(default_factory=lambda: deque(maxlen=round(RECENT / GAP)))
    deeds: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=MOST_DEEDS))
    """The waves and hands, with their times."""

    def count(self, action: int, before: float = math.inf) -> int:
        return sum(done == action and time < before for time, done in self.deeds)


@dataclass(frozen=True)
class Moment:
    scene: Scene
    earlier: tuple[Scene, ...]
    sightings: tuple[Sighting, ...]
    tracks: tuple[Track, ...]
    """Like the sightings, one for each of the scene's people."""
    done: tuple[int, ...]
    """The robot's last few actions, the latest first."""


class History:
    def __init__(self) -> None:
        self._scenes: deque[Scene] = deque(maxlen=round(RECENT / GAP))
        self._tracks: list[Track] = []
        self._done: deque[tuple[float, int]] = deque(maxlen=round(RECENT / GAP))

    def moment(self, scene: Scene) -> Moment:
        """The scene with what led up to it. It changes nothing."""
        tracks = self._tracks_of(scene)
        sightings = tuple(_sighting(scene, *pair) for pair in zip(scene.people, tracks, strict=True))
        earlier = tuple(one for one in self._scenes if 0 < scene.time - one.time <= RECENT)
        done = tuple(action for time, action in reversed(self._done) if 0 < scene.time - time <= RECENT)
        return Moment(scene, earlier, sightings, tracks, done)

    def add(self, scene: Scene) -> Moment:
        if self._scenes and scene.time < self._scenes[-1].time:  # Another recording, or this one again.
            self._scenes.clear()
            self._tracks.clear()
            self._done.clear()
        for track in self._tracks:
            while track.deeds and scene.time - track.deeds[0][0] > REST:
                track.deeds.popleft()
        moment = self.moment(scene)
        if not self._scenes or scene.time - self._scenes[-1].time >= 0.9 * GAP:
            self._scenes.append(scene)
        self._tracks = [track for track in self._tracks if _lasts(track, scene.time, moment.tracks)]
        for person, track in zip(scene.people, moment.tracks, strict=True):
            if not track.seen:
                self._tracks.append(track)
            if not track.seen or scene.time - track.seen[-1][0] >= 0.9 * GAP:
                track.seen.append((scene.time, person))
        return moment

    def note(self, moment: Moment, action: int, target: int | None) -> None:
        """Remember an action, and a gesture with the person it was meant for."""
        if self._done and self._done[-1][0] == moment.scene.time:  # It did something else than it had decided.
            self._done.pop()
        self._done.append(deed := (moment.scene.time, action))
        if target is not None and action in (WAVE, HANDSHAKE):
            moment.tracks[target].deeds.append(deed)

    def noted(self, moment: Moment, action: int) -> bool:
        return (moment.scene.time, action) in self._done

    def _tracks_of(self, scene: Scene) -> tuple[Track, ...]:
        """Someone without an id is followed by place, as long as time moves on."""
        last: list[tuple[float, Person, Track]] = []
        for track in self._tracks:
            time, person = track.seen[-1]
            if person.id is None and time >= scene.time:
                time, person = next((one for one in reversed(track.seen) if one[0] < scene.time), (-math.inf, person))
            if scene.time - time <= (RECENT if person.id is None else ABSENT):
                last.append((time, person, track))
        found = followed([(scene.time - time, person) for time, person, _ in last], scene)
        return tuple(Track() if index is None else last[index][2] for index in found)


def followed(earlier: Sequence[tuple[float, Person]], scene: Scene) -> list[int | None]:
    """For each person in the scene, which of the earlier ones they are. Those come with the seconds since then."""
    by_id = {person.id: index for index, (_, person) in enumerate(earlier) if person.id is not None}
    found = [None if person.id is None else by_id.get(person.id) for person in scene.people]
    now = {index: place_of(one, scene.size) for index, one in enumerate(scene.people) if one.id is None}
    then = {index: place_of(one, scene.size) for index, (_, one) in enumerate(earlier) if one.id is None and now}
    for gap, new, old in sorted(
        (math.dist(here, there), new, old) for new, here in now.items() for old, there in then.items()
    ):
        if gap <= STRIDE * max(earlier[old][0], STEP / 2) and found[new] is None and old not in found:
            found[new] = old
    return found


def _lasts(track: Track, time: float, current: Sequence[Track]) -> bool:
    then, person = track.seen[-1]
    return track in current or (0 < time - then <= RECENT if person.id is None else time - then <= ABSENT)


def _sighting(scene: Scene, person: Person, track: Track) -> Sighting:
    usable = [(scene.time - time, then) for time, then in track.seen if BRIEFEST <= scene.time - time <= RECENT]
    seconds, before = min(usable, key=lambda one: abs(one[0] - STEP), default=(0.0, None))
    waves, offers = (track.count(action, scene.time) for action in (WAVE, HANDSHAKE))
    return Sighting(person, scene.size, before, seconds, waves, offers)
