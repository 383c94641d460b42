"""Greeting over HTTP. Its live decisions come over the WebSocket."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from tutee.errors import BadInputError
from tutee.studio.routes.common import Done, TheDesk

router = APIRouter(prefix="/api/greeting", tags=["greeting"])


@router.get("")
def experience(desk: TheDesk) -> dict[str, Any]:
    """How many hands were offered and accepted, and the running share of those accepted."""
    greeting = desk.robot.greeting
    return greeting.summary() | {"curve": greeting.curve(), "politeness": greeting.politeness}


class Answer(BaseModel):
    accepted: bool


@router.post("/answer")
def answer(desk: TheDesk, body: Answer) -> Done:
    """Say what became of the hand that is being offered. A robot's touch sensor can call this."""
    if not desk.door().host.answer(body.accepted):
        raise BadInputError("no hand is being offered")
    return Done(done="the hand was taken" if body.accepted else "the hand was refused")


@router.post("/forget")
def forget(desk: TheDesk) -> Done:
    return Done(done=desk.robot.greeting.forget())
