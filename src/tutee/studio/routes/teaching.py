"""Teaching, asking and talking over HTTP."""

import io
import wave
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field

from tutee.errors import BadInputError, UnusableError
from tutee.memory import names
from tutee.recordings.lessons import inputs_in, lessons_in
from tutee.studio.desk import explained
from tutee.studio.eyes import Frame
from tutee.studio.guard import LARGEST_MESSAGE
from tutee.studio.routes.common import Files, TheDesk, TheSubject
from tutee.studio.uploads import laid_out, without
from tutee.talk import Intent, Reply

router = APIRouter(prefix="/api", tags=["teaching"])


class Taught(BaseModel):
    ids: dict[str, list[int]]
    skipped: list[str]


@router.post("/subjects/{subject}/teach")
def teach(
    subject: TheSubject,
    files: Files,
    name: Annotated[str | None, Form()] = None,
    teacher: Annotated[str | None, Form()] = None,
) -> Taught:
    """Learn from pictures, videos or recordings as one undo step: all under `name`, or each under its folder's."""
    with laid_out(files) as folder:
        top = sorted(folder.iterdir())
        nested = len(top) == 1 and top[0].is_dir() and any(path.is_dir() for path in top[0].iterdir())
        lessons, skipped = lessons_in(subject.sense, top if nested else [folder], name or None)
        learned = subject.teach_many([replace(lesson, teacher=teacher or lesson.teacher) for lesson in lessons])
        errors = [error for _, error in (*skipped, *learned.skipped)]
        if not learned.ids:
            raise errors[0] if errors else BadInputError("there is nothing to learn from")
        return Taught(ids=learned.ids, skipped=[without(folder, error) for error in errors])


@router.post("/subjects/{subject}/recognize")
def recognize(subject: TheSubject, files: Files) -> list[dict[str, Any]]:
    """A verdict, or an `error`, for each file. It changes nothing."""
    with laid_out(files) as folder:
        inputs = inputs_in(subject.sense, [folder])
        return [
            {"input": without(folder, given)}
            | ({"error": without(folder, result)} if isinstance(result, UnusableError) else explained(result))
            for given, result in zip(inputs, subject.recognizer().each(inputs), strict=True)
        ]


@router.post("/frames")
def frame(desk: TheDesk, file: UploadFile) -> dict[str, dict[str, Any]]:
    """A camera's next frame, for a client without a WebSocket. Returns each subject's smoothed verdict."""
    if (file.size or 0) > LARGEST_MESSAGE:
        raise BadInputError(f"a frame has at most {LARGEST_MESSAGE // 2**20} MB")
    given = Frame(file.file.read())
    return {name: explained(verdict) for name, verdict in desk.robot.see(given.content, given.time).items()}


class Sentence(BaseModel):
    text: str = Field(max_length=10_000)


@router.post("/hear")
def hear(desk: TheDesk, sentence: Sentence) -> Reply:
    """Say something to the robot, or answer it. "This" is the latest frame."""
    return desk.tell(desk.robot.hear(sentence.text), sentence.text)


class Button(BaseModel):
    do: Literal["teach", "start", "stop", "cancel"]
    """`teach` learns what is in view until it has seen enough; `start` records until `stop`."""
    subject: str | None = None
    name: str | None = None


@router.post("/lesson")
def lesson(desk: TheDesk, button: Button) -> Reply:
    """Begin or end a lesson on the live frames."""
    subject = button.subject and desk.robot.subject(button.subject).name
    name = names.tidy(button.name) if button.do in ("teach", "start") else None
    return desk.tell(desk.robot.conversation().obey(Intent(button.do, name, subject)))


@router.post(
    "/speech",
    response_class=Response,
    responses={200: {"content": {"audio/wav": {}}}, 204: {"description": "No voice"}},
)
def speech(desk: TheDesk, sentence: Sentence) -> Response:
    """The text in the robot's voice. Play it at once: the robot does not listen to it."""
    if (sound := desk.talker.sound_of(sentence.text[:1000])) is None:
        return Response(status_code=204)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, sound[1], 0, "NONE", ""))
        writer.writeframes((np.clip(sound[0], -1, 1) * 32767).astype("<i2").tobytes())
    return Response(file.getvalue(), media_type="audio/wav")
