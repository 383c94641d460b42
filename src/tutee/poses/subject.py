"""Poses, from skeletons, pictures, video and recordings."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tutee.body.joints import INDEX, JOINTS
from tutee.body.skeleton import Skeleton
from tutee.body.sketch import stick_figure
from tutee.errors import BadInputError, NothingSeenError
from tutee.learning.curiosity import Curiosity
from tutee.learning.question import Question
from tutee.learning.sense import Frames
from tutee.learning.subject import Subject
from tutee.learning.verdict import Region
from tutee.memory import Memory, Record
from tutee.poses import bones, camera, limbs, published, recording, ros4hri
from tutee.poses.decisive import decisive
from tutee.poses.directions import Directions
from tutee.poses.recording import Clip
from tutee.poses.rest import at_rest
from tutee.recordings.bags import Bag, is_bag
from tutee.recordings.camera_sense import CameraSense

FEWEST_JOINTS = 3


def _enough(skeleton: Skeleton) -> Skeleton:
    if np.count_nonzero(skeleton.confidence) < FEWEST_JOINTS or not bones.any_bone(skeleton.joints):
        raise NothingSeenError("I can't see enough of you: I can't see your arms or your shoulders.")
    return skeleton


class Posture(CameraSense[Skeleton]):
    name = "poses"
    methods = {"directions": Directions, **published.METHODS}  # noqa: RUF012
    endings = CameraSense.endings | recording.ENDINGS
    lesson_rate, lesson_frames = 10.0, 150
    stillness = 0.25
    vary = "Show me again, or let someone else try."

    def read(self, given: Any) -> Skeleton:
        return _enough(given if isinstance(given, Skeleton) else camera.skeleton_in(given))

    def follow(self) -> Callable[[Any], Skeleton]:
        tracked = camera.follower()
        return lambda frame: _enough(frame if isinstance(frame, Skeleton) else tracked(frame))

    def idle(self, example: Skeleton) -> bool:
        return at_rest(bones.directions(example.joints)[0][0])

    def preview(self, parts: Mapping[str, bytes]) -> tuple[bytes, str] | None:
        return stick_figure(self.unpack(parts)).encode(), "image/svg+xml"

    def region(self, example: Skeleton) -> Region | None:
        return example.region if isinstance(example, camera.Pictured) else None

    def pack(self, example: Skeleton) -> Mapping[str, bytes]:
        joints = {}
        for name in example.seen:
            row = INDEX[name]
            point = example.joints[row]
            joints[name] = {"at": point[np.isfinite(point)].tolist(), "confidence": float(example.confidence[row])}
            if example.orientations is not None:
                joints[name]["orientation"] = example.orientations[row].tolist()
        return {"skeleton.json": json.dumps(joints, separators=(",", ":")).encode()}

    def unpack(self, parts: Mapping[str, bytes]) -> Skeleton:
        joints, confidence, turns = np.full((len(JOINTS), 3), np.nan), np.zeros(len(JOINTS)), np.zeros((len(JOINTS), 4))
        try:
            for name, joint in json.loads(parts["skeleton.json"]).items():
                row = INDEX[name]
                joints[row, : max(2, len(joint["at"]))], confidence[row] = joint["at"], joint["confidence"]
                turns[row] = joint.get("orientation", 0)
        except (TypeError, AttributeError) as error:
            raise ValueError("a skeleton in it is malformed") from error
        if np.isinf(joints).any() or not np.isfinite(turns).all():
            raise ValueError("a skeleton in it is not finite")
        return _enough(Skeleton.of(joints, confidence, turns if turns.any() else None))

    def frames(self, given: Any) -> Frames | None:
        if isinstance(given, Clip):
            return given.frames
        if recording.is_recording(given):
            clips = recording.read_recording(given)
            if len(names := {clip.name for clip in clips}) > 1:
                raise BadInputError(f"{given} holds {len(names)} poses: take them one by one from `read_recording`")
            return [frame for clip in clips for frame in clip.frames]
        return super().frames(given)

    def replay(self, given: Any) -> Frames | None:
        if recording.is_recording(given):
            frames = (frame for clip in recording.read_recording(given) for frame in clip.frames)
            return sorted(frames, key=lambda frame: frame[0])
        return super().replay(given)

    def sampled(self, given: Any, rate: float, most: float) -> Frames | None:
        if is_bag(given) and (tracked := ros4hri.skeletons(given := Bag.of(given), rate, most)):
            return tracked
        return super().sampled(given, rate, most)

    def light(self, given: Any) -> bool:
        return isinstance(given, Skeleton)

    def one_take(self, inputs: Sequence[Any]) -> bool:
        return all(map(self.light, inputs))

    def gather(self, files: Sequence[Path]) -> Sequence[Any]:
        return [given for file in files for given in recording.clips_or_file(file)]

    def credits(self, given: Any) -> tuple[str | None, str | None]:
        return (given.name, given.teacher) if isinstance(given, Clip) else (None, None)


class Poses(Subject[Skeleton]):
    def __init__(self, memory: Memory, method: str | None, curiosity: Curiosity) -> None:
        super().__init__(memory, Posture(), method, curiosity)

    def tell_limbs(
        self,
        named: str | Iterable[str],
        *,
        important: bool | None = None,
        rank: int | None = None,
        pose: str | None = None,
        teacher: str | None = None,
    ) -> str:
        """Store an answer about which limbs matter, to one pose or to all.

        Alone, the named limbs matter and the others do not. `important` answers yes or no about just these, and `rank`
        from 1 (not at all) to 5 (very).
        """
        body = limbs.answer(named, important, rank)
        with self.memory.step() as step:
            step.enrol(self.name, self.name)
            step.record(
                self.name,
                Record(limbs.TOPIC, body, pose and step.label(self.name, pose).name, self.memory.who(teacher)),
            )
            step.summary = f"noted an answer about the {' and '.join(body['limbs'])}"
        return step.summary

    def answer(
        self, question: Question | Mapping[str, Any] | int, answer: Any, teacher: str | None = None
    ) -> list[int]:
        """The question about limbs takes the limbs that matter."""
        asked = self.asker.find(question)
        if asked.question.kind != "limbs" or not answer or answer == "no":
            return super().answer(question, answer or None, teacher)
        self.tell_limbs(answer, pose=asked.question.options[0], teacher=teacher)
        self.asker.close(asked)
        self.memory.note("answer", teacher, subject=self.name, question=asked.question.id, outcome="answered")
        return []

    def after_lesson(self, name: str, looks_like: str | None, time: float) -> Question | None:
        """Which limbs matter, for a pose that was taken for another and has no answer yet."""
        answered = any(
            record.topic == limbs.TOPIC and record.label == name for record in self.knowledge.taught().records
        )
        return self.asker.about_limbs(name, time) if looks_like and not answered else None

    def limb_importance(self) -> dict[str, float]:
        """What the teachers' answers come to: for each joint from 0 to 1, and 0.5 where they said nothing."""
        taught = self.knowledge.taught()
        return limbs.importance(taught.records, taught.names or [""])

    def decisive_limbs(self, pose: str | None = None) -> dict[str, float]:
        """Each limb's share in telling the poses apart, or one pose from the rest, by the examples. Largest first."""
        with self.memory.read() as catalogue:
            name = pose and catalogue.label(self.name, pose).name
        return decisive(self.knowledge.taught(), name)
