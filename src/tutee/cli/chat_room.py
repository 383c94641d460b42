"""The loop of `tutee chat`: the keyboard, a microphone and a camera or files, round one robot."""

import contextlib
import queue
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tutee.background import in_background
from tutee.cli import output
from tutee.errors import BadInputError, TuteeError
from tutee.learning.sense import Frames
from tutee.learning.subject import Subject
from tutee.recordings import cameras
from tutee.recordings.pictures import read_picture
from tutee.recordings.video import is_video
from tutee.robot import Tutee
from tutee.talk import Reply, speech
from tutee.talk.talker import TICK, Talker, Turn


class ChatRoom:
    def __init__(self, robot: Tutee, *, as_json: bool, speak: bool) -> None:
        self.robot, self.talker, self._as_json, self._speak = robot, Talker(robot.conversation()), as_json, speak
        self._inbox: queue.Queue[str | Turn | None] = queue.Queue()
        self._over = threading.Event()
        self._start, self._skipped = time.monotonic(), 0.0
        self._still: Any = None

    def now(self) -> float:
        """A file plays faster than life, and moves the clock on by its length."""
        return time.monotonic() - self._start + self._skipped

    def run(self, files: Sequence[Path], camera: str | None, *, listen: bool) -> None:
        for file in files:
            self._show(file)
        if sys.stdin.isatty() and not self._as_json:
            output.complain('say "help" for ideas. /show FILE puts a file in view, and /quit ends')
        senses = [in_background(lambda: self._film(camera), output.complain)] if camera else []
        senses += (
            [in_background(self._listen, lambda why: output.complain(f"{why}. Typing still works"))] if listen else []
        )
        in_background(lambda: self._type(senses), output.complain)
        with contextlib.suppress(KeyboardInterrupt):
            while self._turn():
                self._say(self.talker.tick(self.now()))
        self._over.set()
        for sense in senses:
            sense.join(15)

    def _turn(self) -> bool:
        try:
            item = self._inbox.get(timeout=TICK)
        except queue.Empty:
            return True
        if item is None or item == "/quit":
            return False
        try:
            if isinstance(item, Turn):
                self._say(item.reply, item.heard)
            elif item.startswith("/"):
                self._command(*item.partition(" ")[::2])
            else:
                self._look_again()
                self._say(self.robot.hear(item, self.now()))
        except TuteeError as error:
            output.complain(str(error))
        return True

    def _command(self, command: str, rest: str) -> None:
        file = Path(rest.strip().strip("'\"")).expanduser()
        if command == "/show" and rest.strip():
            self._show(file)
        elif command == "/hear" and rest.strip():
            self.talker.ears.names = self.robot.conversation().known_names()
            for utterance in speech.utterances_in(file, self.talker.ears):
                self._look_again()
                turn = self.talker.take(utterance, self.now())
                self._say(turn.reply, turn.heard)
        else:
            raise BadInputError("the commands are /show FILE, /hear FILE and /quit")

    def _show(self, file: Path) -> None:
        """A picture stays in view; a video or recording plays, and its last frame stays."""
        readers = [one for one in self.robot.subjects().values() if file.suffix.lower() in one.sense.endings]
        reader, frames = _replayed(file, readers)
        seeing = self.robot.seeing()
        only, before = [one.name for one in readers if one.tap or one in seeing] or None, None
        still = None if frames else read_picture(file)[0]
        # Tracks and explorations are for one subject, and are over when they have played.
        alone = reader if reader and not reader.sense.sees and not is_video(file) else None
        for subject in self.robot.subjects().values():
            if subject is alone or not (subject.sense.felt or (alone and alone.sense.felt)):
                subject.reset()
        if frames is None:
            self.robot.conversation().cut()
        if alone and alone.sense.felt:  # Its behaviours together are one try.
            frames = [(0.0, file)]
        for moment, still in frames or ():
            self._skipped, before = self._skipped + max(moment - (moment if before is None else before), 0), moment
            _ = alone.observe(still, self.now()) if alone else self.robot.see(still, self.now(), only)
            self._say(self.robot.tick(self.now()))
        if not (alone and alone.sense.felt):
            self._still = None if alone else (still, only)

    def _look_again(self) -> None:
        if self._still:
            self.robot.see(self._still[0], self.now(), self._still[1])

    def _type(self, senses: Sequence[threading.Thread]) -> None:
        try:
            for line in sys.stdin:
                self._inbox.put(line.strip())
            for sense in (
                senses if not sys.stdin.isatty() else ()
            ):  # Started without a keyboard, it lives on its senses.
                sense.join()
        except UnicodeError:
            output.complain("what was typed is not text in this terminal's encoding")
        self._inbox.put(None)

    def _film(self, camera: str) -> None:
        cameras.check(camera)
        for _, frame in cameras.live(camera):
            if self._over.is_set():
                return
            self.robot.see(frame, self.now())
        output.complain("the camera has stopped")

    def _listen(self) -> None:
        for samples, rate in speech.microphone():
            if self._over.is_set():
                return
            for turn in self.talker.listen(samples, rate):
                self._inbox.put(turn)

    def _say(self, reply: Reply, heard: str = "") -> None:
        if self._as_json and (reply or heard):
            output.line(reply.as_dict() | ({"heard": heard} if heard else {}))
        elif not self._as_json:
            print(
                *(f"{who}: {output.plain(text)}\n" for who, text in (("you", heard), ("tutee", reply.text)) if text),
                sep="",
                end="",
                flush=True,
            )
        if self._speak and reply.text:
            try:
                if (sound := self.talker.sound_of(reply.text)) is None:
                    raise BadInputError(
                        "there is no voice for this language, or Piper is missing (pip install piper-tts)"
                    )
                speech.play(*sound)
            except TuteeError as error:
                self._speak = False
                output.complain(f"{error}. Replies are in text only")


def _replayed(file: Path, readers: Sequence[Subject[Any]]) -> tuple[Subject[Any] | None, Frames | None]:
    """The first subject for which this is a recording. A table may be one of skeletons, signals or tracks."""
    refusals = []
    for subject in sorted(readers, key=lambda one: (not one.tap, one.sense.felt, one.name == "actions")):
        try:
            if frames := subject.sense.replay(file):
                return subject, frames
        except BadInputError as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    return None, None
