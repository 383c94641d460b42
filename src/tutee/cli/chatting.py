"""`tutee chat`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tutee.cli import options


def chat(
    show: Annotated[list[Path] | None, typer.Argument(help="A picture, video or recording to look at first.")] = None,
    camera: Annotated[str | None, typer.Option(help="Its eyes: an index, a URL or picamera2.")] = None,
    listen: Annotated[bool, typer.Option("--listen", help="Hear through the microphone, and speak.")] = False,
    speak: Annotated[bool, typer.Option("--speak", help="Speak the replies.")] = False,
    language: Annotated[str | None, typer.Option(help="en or es.")] = None,
    arm: Annotated[
        bool, typer.Option("--arm", help="An outstretched arm means learn; a folded one, recognise.")
    ] = False,
    teacher: options.Teacher = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Teach by talking or typing. `/show FILE` puts a file in view, `/hear FILE` plays it sound, and `/quit` ends."""
    from tutee.cli.chat_room import ChatRoom

    given: dict[str, Any] = {"language": language, "teacher": teacher, "arm_lessons": arm or None}
    with options.robot_at(memory, create=True, settings=settings, **given) as robot:
        ChatRoom(robot, as_json=as_json, speak=speak or listen).run(show or [], camera, listen=listen)
