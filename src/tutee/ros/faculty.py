"""What every subject has on ROS: verdicts, events and questions going out, and `forget` coming in."""

from typing import Any

from tutee.learning.question import Event, Question
from tutee.learning.verdict import Verdict
from tutee.ros import vision
from tutee.ros.interfaces import installed
from tutee.ros.link import Link, source_of
from tutee.ros.part import Part
from tutee.ros.questions import Questions


class Faculty(Part):
    def __init__(self, link: Link, name: str, questions: Questions) -> None:
        super().__init__(link)
        self.name, self.subject, self._questions = name, link.robot.subject(name), questions
        link.advertise("~/events")
        link.advertise(f"~/{name}/verdict")
        link.advertise(f"~/{name}/label", kept=1)
        link.send(f"~/{name}/label", "")
        if installed(vision.CLASSIFICATION):
            link.advertise(f"~/{name}/classification", vision.CLASSIFICATION)
        self.closing.callback(self.subject.on(None, self._happened))
        self.closing.callback(self.subject.reset)
        self.command(f"{name}/forget", self.subject.forget)
        self.later(self.subject.knowledge.model)

    def described(self, verdict: Verdict, header: Any, **facts: Any) -> dict[str, Any]:
        return {"subject": self.name, **source_of(header), **verdict.as_dict(), **facts}

    def publish(self, verdict: Verdict, header: Any, **facts: Any) -> dict[str, Any]:
        self.link.send(f"~/{self.name}/verdict", described := self.described(verdict, header, **facts))
        if self.link.wanted(topic := f"~/{self.name}/classification"):
            self.link.send(topic, vision.classification(verdict, header))
        self.ask(verdict.question)
        return described

    def ask(self, question: Question | None) -> None:
        if question:
            self._questions.ask(question)

    def _happened(self, event: Event) -> None:
        self.link.send("~/events", {"subject": self.name, **event.as_dict()})
        self.link.send(f"~/{self.name}/label", event.label if event.kind == "began" else "")
