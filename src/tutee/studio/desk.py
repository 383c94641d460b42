"""Everything that the open pages share: one robot, its senses, and the news that goes out."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutee.background import guarded
from tutee.errors import TuteeError
from tutee.learning.question import Event
from tutee.learning.subject import Subject
from tutee.learning.verdict import Verdict
from tutee.pretrained import CATALOGUE, models_folder
from tutee.recordings.cameras import Source
from tutee.robot import Tutee
from tutee.studio.attention import GREETING, Attention
from tutee.studio.eyes import Eyes, Frame
from tutee.studio.hub import Hub
from tutee.studio.memories import Memories
from tutee.talk import Reply
from tutee.talk.talker import TICK, Talker, Turn
from tutee.triggers import Switchboard

if TYPE_CHECKING:
    from tutee.studio.door import Door

TRANSCRIPT = 30
"""Turns that a page gets when it opens."""
SHOWN_SCORES = 8


def explained(verdict: Verdict) -> dict[str, Any]:
    """With each matcher's favourite."""
    members = {name: next(iter(scores.items())) for name, scores in verdict.members.items()}
    return verdict.as_dict(SHOWN_SCORES) | {"members": members}


class Desk:
    def __init__(self, opener: Callable[[Path], Tutee], path: Path, camera: Source | None = None) -> None:
        self.hub, self.memories, self.camera, self._opener = Hub(), Memories(path), camera, opener
        self.transcript: deque[dict[str, Any]] = deque(maxlen=TRANSCRIPT)
        self.status = {"models": "loading", "camera": "", "problem": ""}
        self.listener: object = None
        """The client whose microphone is heard."""
        self._switchboard = Switchboard(
            lambda trigger: self.hub.announce({"type": "trigger", **trigger.model_dump()}), self.complain
        )
        self.closed, self._lock = threading.Event(), threading.RLock()
        self.attention, self._felt_at = Attention(), 0.0
        self._told: tuple[object, object] = None, None
        self._door: Door | None = None
        self._seat(opener(path))
        able = [name for name, one in self.robot.subjects().items() if one.sense.sees or one.sense.performed]
        self.eyes = Eyes([*able, GREETING], self._look, self.complain)

    def start(self) -> None:
        jobs: list[Callable[[], None]] = [self.load_models, self._keep_time]
        if self.camera:
            preview = partial(self.hub.publish, replaces="preview")
            jobs.append(partial(self.eyes.film, self.camera, preview, lambda why: self._report(camera=why)))
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self.closed.set()
        self.eyes.close()
        for thread in self._threads:  # One that is inside a native library when Python exits aborts the process.
            thread.join(2 if self.status["models"] == "downloading" else 15)
        with self._lock:
            self.attend(None, None)
            self.robot.close()

    def attend(self, subject: str | None, client: object) -> None:
        """The page shows this subject. Sounds count as tries of touch, and people are greeted, only while it does."""
        with self._lock:
            shown = None if subject in (None, GREETING) else self.robot.subject(subject or "")
            self.attention.subject, self.attention.client = subject, client
            self.talker.attending = shown if shown and shown.sense.felt else None
            if self._door and subject != GREETING:
                self._door.host.close()

    def door(self) -> "Door":
        from tutee.studio.door import Door

        with self._lock:
            if self._door is None:
                self._door = Door(self.robot.greeting)
                self.robot.conversation().host = self._door.host
            return self._door

    def switch(self, path: Path) -> None:
        """A lesson that is under way stays in the memory that it began in."""
        with self._lock:
            old, new = self.robot, self._opener(path)
            new.teacher, new.curiosity, new.asking = old.teacher, old.curiosity, old.asking
            old.conversation().close()
            if self._door:
                self._door.host.close()
                new.greeting.politeness = old.greeting.politeness
            self._seat(new)
            self.transcript.clear()
        # A frame may still be on its way through the old one.
        (closing := threading.Timer(2, old.close)).daemon = True
        closing.start()
        self.hub.publish(self.greeting())

    def greeting(self) -> dict[str, Any]:
        return {"type": "hello", "transcript": list(self.transcript), "robot_camera": bool(self.camera), **self.status}

    def changed(self) -> None:
        self.hub.publish({"type": "changed"}, "changed")

    def complain(self, message: str) -> None:
        self.hub.publish({"type": "problem", "message": message}, "problem")

    def tell(self, reply: Reply, heard: str = "") -> Reply:
        if reply or heard:
            turn = {"type": "turn", **Turn(heard, reply).as_dict()}
            self.transcript.append(turn)
            self.hub.announce(turn)
        if any(action.kind == "greet" for action in reply.actions):
            self.changed()
        return reply

    def load_models(self) -> None:
        """Those for seeing. Hearing and the voice are fetched when they are first wanted."""
        try:
            wanted = [
                weights for weights in CATALOGUE if not any(word in weights.purpose for word in ("hear", "voice"))
            ]
            self._report(models="loading" if all(one.intact(models_folder()) for one in wanted) else "downloading")
            for weights in wanted:
                weights.fetch()
            self._report(models="ready")
        except TuteeError as error:
            self._report(models="failed", problem=str(error))

    def _report(self, **status: str) -> None:
        self.status |= status
        self.hub.publish({"type": "status", **self.status}, "status")

    def _seat(self, robot: Tutee) -> None:
        self.robot, self.talker = robot, Talker(robot.conversation())
        self._door = None
        self.attend(self.attention.subject, self.attention.client)
        for subject in robot.subjects().values():
            subject.on(None, partial(self._happened, subject))

    def _happened(self, subject: Subject[Any], event: Event) -> None:
        self.hub.publish({"type": "event", "subject": subject.name, **event.as_dict()})
        self._switchboard.fire(subject, event)

    def _look(self, subject: str, frame: Frame) -> None:
        if self.status["models"] != "ready" or not self.attention.wants(self.robot, subject, frame.time):
            return
        where = {"frame": frame.number, "size": frame.content.shape[1::-1] if hasattr(frame.content, "shape") else None}
        if subject == GREETING:
            self.hub.publish({"type": GREETING, **where, **self.door().look(frame.content, frame.time)}, GREETING)
            return
        for verdict in self.robot.see(frame.content, frame.time, [subject]).values():
            self._publish(self.robot.subject(subject), verdict, where)

    def _publish(self, subject: Subject[Any], verdict: Verdict, where: dict[str, Any]) -> None:
        watch: Any = subject.observer
        tabletop = watch.as_dict() if subject.sense.performed else {}
        news = {"type": "verdict", "subject": subject.name, **where, **explained(verdict), **tabletop}
        self.hub.publish(news, None if verdict.question else ("verdict", subject.name))

    def _publish_felt(self) -> None:
        for subject in self.robot.subjects().values():
            if subject.sense.felt and (look := subject.latest) and look.clock > self._felt_at:
                self._felt_at = look.clock
                self._publish(subject, look.verdict, {"frame": None, "size": None})

    def _keep_time(self) -> None:
        while not self.closed.wait(TICK):
            guarded(self.complain, self._tick)

    def _tick(self) -> None:
        """Also notices what other programs change in the memory, and how a lesson is going."""
        with self._lock, self.robot.memory.read() as catalogue:
            revision = catalogue.revision(), catalogue.history(1)
        self.tell(self.talker.tick())
        self._publish_felt()
        if revision != self._told[0]:
            self.changed()
        if (lesson := self.lesson()) != self._told[1]:
            self.hub.publish({"type": "lesson", "lesson": lesson}, "lesson")
        self._told = revision, lesson

    def lesson(self) -> dict[str, Any] | None:
        if (spoken := self.robot.conversation().deeds.open) is None:
            return None
        progress = asdict(spoken.progress) if spoken.progress else {"count": 0, "share": 0, "message": ""}
        return {"subject": spoken.subject.name, "name": spoken.name if spoken.titled else "", **progress}
