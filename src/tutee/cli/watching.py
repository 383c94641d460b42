"""`tutee watch`."""

import contextlib
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tutee.cli import options, output
from tutee.errors import BadInputError

if TYPE_CHECKING:
    from tutee.learning.question import Event, Question
    from tutee.learning.subject import Subject
    from tutee.learning.verdict import Verdict

LASTING = 1.0
"""Seconds after which not seeing is no longer a tracker's lapse."""


class _Blindness:
    """Says once each reason for which nothing is seen. That nothing is being shown or done is no fault."""

    def __init__(self) -> None:
        self._why, self._since, self._said = "", 0.0, {""}

    def note(self, verdict: "Verdict", time: float) -> None:
        blind = verdict.reason == "nothing-seen" and not verdict.message.startswith("Nothing is being")
        if (why := verdict.message if blind else "") != self._why:
            self._why, self._since = why, time
        if time - self._since >= LASTING:
            self.end()

    def end(self) -> None:
        if self._why not in self._said:
            self._said.add(self._why)
            output.complain(self._why)


def watch(
    subject: options.Subject,
    source: Annotated[
        str, typer.Argument(help="A video, bag or recording; or a camera: an index, a URL, picamera2.")
    ] = "",
    camera: Annotated[str, typer.Option(help="The camera, if no source is given.")] = "0",
    curiosity: Annotated[float | None, typer.Option(help="Above 1 it calls things new sooner; below, later.")] = None,
    asking: Annotated[str | None, typer.Option(help="The strategy for questions, or never.")] = None,
    topics: options.Topics = None,
    teacher: options.Teacher = None,
    method: options.Method = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Print when each taught thing begins and ends. On a terminal, it also takes answers to its questions."""
    from tutee.recordings import bags, cameras

    source, answering = source or camera, sys.stdin.isatty() and not as_json
    with options.robot_at(
        memory, subject, method, create=answering, settings=settings, curiosity=curiosity, asking=asking
    ) as robot:
        pupil = robot.subject(subject)
        given = options.bag_opener(topics)(Path(source)) if bags.is_bag(source) else Path(source)
        frames = cameras.live(source) if cameras.is_camera(source) else pupil.sense.replay(given)
        if frames is None:
            raise BadInputError(f"{source} is neither a video, a bag, a recording of {subject} nor a camera")
        pupil.on(None, lambda event: _print(event, as_json))
        blindness = _Blindness()
        with contextlib.suppress(KeyboardInterrupt):
            for time, frame in frames:
                verdict = pupil.observe(frame, time)
                blindness.note(verdict, time)
                if question := verdict.question:
                    _ask(pupil, question, time, teacher, answering=answering, as_json=as_json)
        pupil.reset()
        blindness.end()
        if not pupil.labels() and not hasattr(pupil, "built_in"):
            output.complain(f"no {subject} are taught yet")


def _print(event: "Event", as_json: bool) -> None:
    if as_json:
        output.line(event.as_dict())
    else:
        print(f"{event.time:8.2f}  {event.kind:5}  {output.plain(event.label)}", flush=True)


def _ask(
    pupil: "Subject[Any]", question: "Question", time: float, teacher: str | None, *, answering: bool, as_json: bool
) -> None:
    if as_json:
        output.line({"event": "question", "time": time, "question": question.as_dict()})
        return
    print(f"{time:8.2f}  asks   {output.plain(question.text)}", flush=True)
    while answering:
        try:
            ids = pupil.answer(question, input("A name, or Enter to decline: ").strip() or None, teacher)
            print("Learned." if ids else "I won't ask again.")
            return
        except BadInputError as error:
            output.complain(str(error))
        except EOFError:
            return
