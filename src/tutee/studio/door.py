"""Greeting in the studio: frames in; the decision, and whom it means, out."""

from typing import Any

from tutee.greeting.camera import Onlooker
from tutee.greeting.greeter import Greeting
from tutee.greeting.host import Host


class Door:
    def __init__(self, greeting: Greeting) -> None:
        self.host, self._onlooker = Host(greeting), Onlooker()

    def look(self, frame: Any, time: float) -> dict[str, Any]:
        scene = self._onlooker.see(getattr(frame, "rgb", frame), time, getattr(frame, "depth", None))
        self.host.see(scene)
        decision = self.host.decision
        people = [{"id": person.id, "box": person.box} for person in scene.people]
        return {"people": people, "decision": decision and decision.as_dict(), "offer": bool(self.host.offer)}
