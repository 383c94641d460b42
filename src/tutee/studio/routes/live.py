"""The WebSocket: frames and sound in, verdicts and news out. docs/api.md has the messages."""

import asyncio
import contextlib
import struct
from typing import Annotated, Literal

import numpy as np
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from tutee.body.skeleton import Skeleton
from tutee.errors import BadInputError, TuteeError
from tutee.files import first_fault
from tutee.studio.desk import Desk
from tutee.studio.eyes import Frame
from tutee.studio.hub import Client
from tutee.studio.routes.common import TheDesk

router = APIRouter()

SOUND = struct.Struct("<4sI")
"""`PCM1` and the rate, before 16-bit samples."""
SOUND_BACKLOG = 600
"""Pieces of sound that wait to be heard: a minute of the page's."""


class Notice(BaseModel):
    type: Literal["active", "camera", "listen", "deaf"]


class Saying(BaseModel):
    type: Literal["saying"]
    text: str = Field(max_length=2000)
    seconds: float | None = Field(None, ge=0, le=120)


class Attend(BaseModel):
    type: Literal["attend"]
    subject: str = Field(max_length=64)


class Joints(BaseModel):
    type: Literal["skeleton"]
    points: list[list[float | None]] = Field(max_length=64)
    layout: str = "openni15"
    confidence: list[float] | None = None
    size: tuple[float, float] | None = None


_TEXT: TypeAdapter[Notice | Saying | Attend | Joints] = TypeAdapter(
    Annotated[Notice | Saying | Attend | Joints, Field(discriminator="type")]
)


class Line:
    """One client's connection."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.client, self._frames = desk, Client(), 0
        self._sound: asyncio.Queue[tuple[bytes, int] | None] = asyncio.Queue(SOUND_BACKLOG)

    def take(self, data: bytes | str) -> None:
        try:
            if isinstance(data, str):
                self._text(_TEXT.validate_json(data))
            elif data.startswith(b"PCM1") and len(data) >= SOUND.size:
                self.desk.listener = self.desk.listener or self
                self._hear((data[SOUND.size : len(data) // 2 * 2], SOUND.unpack_from(data)[1]))
            else:
                self._see(data)
        except (ValidationError, TuteeError) as error:
            message = first_fault(error) if isinstance(error, ValidationError) else str(error)
            self.client.send({"type": "problem", "message": message}, "problem")

    def _text(self, message: Notice | Saying | Attend | Joints) -> None:
        if isinstance(message, Joints):
            self._see(Skeleton(message.points, message.layout, message.confidence, size=message.size), "poses")
        elif isinstance(message, Attend):
            self.desk.attend(message.subject, self)
        elif isinstance(message, Saying):
            self.desk.talker.will_say(message.text, message.seconds)
        elif message.type == "deaf":
            self._hear(None)
        else:
            self.desk.hub.join(self.client)
            if message.type == "camera":
                self.desk.eyes.claim(self)
            elif message.type == "listen":
                self.desk.listener = self

    def _see(self, given: object, only: str | None = None) -> None:
        self._frames += 1
        taken = self.desk.eyes.offer(Frame(given, self._frames, only), self)
        self.client.send({"type": "received", "frame": self._frames, "taken": taken}, "received")

    def _hear(self, piece: tuple[bytes, int] | None) -> None:
        if self.desk.listener is not self:
            self.client.send({"type": "hearing", "state": "elsewhere"}, "hearing")
        elif self._sound.full():
            raise BadInputError("sound is coming faster than it can be heard")
        else:
            self._sound.put_nowait(piece)

    async def listen(self) -> None:
        state = ""
        while True:
            piece, talker = await self._sound.get(), self.desk.talker
            if not state:
                self.client.send({"type": "hearing", "state": (state := "loading")}, "hearing")
            samples, rate = (np.frombuffer(piece[0], "<i2"), piece[1]) if piece else (None, 0)
            try:
                for turn in await asyncio.to_thread(talker.listen, samples, rate):
                    self.desk.tell(turn.reply, turn.heard)
            except TuteeError as error:
                self.client.send({"type": "hearing", "state": "failed", "message": str(error)})
                while not self._sound.empty():
                    self._sound.get_nowait()
                continue
            if (now := "speech" if talker.ears.speaking else "quiet") != state:
                self.client.send({"type": "hearing", "state": (state := now)}, "hearing")

    async def speak(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                news = await self.client.next()
                await (socket.send_bytes(news) if isinstance(news, bytes) else socket.send_json(news))


@router.websocket("/ws")
async def live(socket: WebSocket, desk: TheDesk) -> None:
    await socket.accept()
    line = Line(desk)
    line.client.send(desk.greeting())
    desk.hub.join(line.client)
    tasks = [asyncio.create_task(line.speak(socket)), asyncio.create_task(line.listen())]
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            line.take(message["text"] if message.get("text") is not None else message["bytes"])
    finally:
        desk.hub.leave(line.client)
        desk.listener = None if desk.listener is line else desk.listener
        if desk.attention.client is line:
            desk.attend(None, None)
        for task in tasks:
            task.cancel()
