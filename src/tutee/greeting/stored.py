"""Experience as the memory keeps it: what the tracker said, and no picture or id.

It is kept raw, so that the cues of later releases can be read off it too.
"""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from tutee.body.joints import INDEX, JOINTS
from tutee.body.skeleton import Skeleton
from tutee.greeting.decision import Action
from tutee.greeting.history import Sighting
from tutee.greeting.scene import LARGEST, MOST_PEOPLE, Person

Number = Annotated[float, Field(ge=-LARGEST, le=LARGEST)]
Seconds = Annotated[float, Field(ge=0, le=LARGEST)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    def body(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class StoredPerson(Stored):
    box: tuple[Number, Number, Number, Number] | None = None
    position: tuple[Number, Number] | None = None
    joints: dict[str, Annotated[list[Number], Field(min_length=3, max_length=4)]] | None = None
    """Confidence, x, y and perhaps z of each joint that was seen, in a `Skeleton`'s own axes."""

    @classmethod
    def of(cls, person: Person) -> Self:
        joints = None
        if skeleton := person.skeleton:
            rows = np.column_stack([skeleton.confidence, skeleton.joints.clip(-LARGEST, LARGEST)]).round(3).tolist()
            joints = {name: row[: 3 + (row[3] == row[3])] for name, row in zip(JOINTS, rows, strict=True) if row[0]}
        return cls.model_validate({"box": person.box, "position": person.position, "joints": joints})

    def person(self) -> Person:
        rows = np.full((len(JOINTS), 4), np.nan)
        for name, row in (self.joints or {}).items():
            if name in INDEX:
                rows[INDEX[name], : len(row)] = row
        skeleton = None if self.joints is None else Skeleton.of(rows[:, 1:], np.nan_to_num(rows[:, 0]))
        return Person(skeleton, self.box, self.position)


class Encounter(Stored):
    """One person over one step."""

    action: Action
    """What the robot did to them. It waits on those whom it does not mean."""
    reward: Number = 0
    now: StoredPerson
    before: StoredPerson | None = None
    since: Seconds = 0
    after: StoredPerson | None = None
    """None if they left, or the encounter ended."""
    until: Seconds = 0
    waves: Count = 0
    offers: Count = 0
    """That they had had already."""


class StoredStep(Stored):
    size: tuple[Annotated[float, Field(ge=1, le=LARGEST)], Annotated[float, Field(ge=1, le=LARGEST)]]
    people: Annotated[list[Encounter], Field(min_length=1, max_length=MOST_PEOPLE)]

    def sightings(self, one: Encounter) -> tuple[Sighting, Sighting | None]:
        """Of that person, before the action and after it."""
        now, waves = one.now.person(), one.waves + (one.action == "wave")
        before = one.before.person() if one.before else None
        first = Sighting(now, self.size, before, one.since, one.waves, one.offers)
        return first, Sighting(one.after.person(), self.size, now, one.until, waves, one.offers) if one.after else None
