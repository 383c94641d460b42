"""One step of experience."""

from dataclasses import dataclass

from tutee.greeting.decision import ACTIONS, HANDSHAKE
from tutee.greeting.history import Moment, followed
from tutee.greeting.scene import LARGEST, Scene
from tutee.greeting.stored import Encounter, StoredPerson, StoredStep

BYSTANDERS = 3
"""The most who are kept of a step, beside the one who is meant. They show what people do when they are left alone."""


@dataclass(frozen=True)
class Lesson:
    moment: Moment
    action: int
    target: int | None
    reward: float
    following: Scene | None
    """None if the encounter ended."""

    def stored(self) -> StoredStep | None:
        """None if nobody was there."""
        scene, following, meant = self.moment.scene, self.following, [] if self.target is None else [self.target]
        others = [index for index in range(len(scene.people)) if index != self.target][:BYSTANDERS]
        kept = meant if meant and (self.action == HANDSHAKE or following is None) else meant + others
        until = min(max(following.time - scene.time, 0), LARGEST) if following else 0
        after = {}
        if following and self.action != HANDSHAKE:
            after = dict(
                zip(followed([(until, one) for one in scene.people], following), following.people, strict=True)
            )
            if len(scene.people) == len(following.people) == 1 and None in (scene.people[0].id, following.people[0].id):
                after = {0: following.people[0]}  # The caller says that this encounter goes on.
        people = [
            Encounter(
                action=ACTIONS[self.action * (index == self.target)],
                reward=self.reward * (self.target in (index, None)),
                now=StoredPerson.of(seen.person),
                before=StoredPerson.of(seen.before) if seen.before else None,
                since=round(seen.seconds, 3),
                after=StoredPerson.of(after[index]) if index in after else None,
                until=round(until, 3),
                waves=seen.waves,
                offers=seen.offers,
            )
            for index, seen in ((index, self.moment.sightings[index]) for index in kept)
        ]
        return StoredStep.model_validate({"size": scene.size, "people": people}) if people else None
