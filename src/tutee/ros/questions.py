"""Questions going out and answers coming in; and `undo`, which also belongs to no one subject."""

from collections import deque

from pydantic import ValidationError

from tutee.errors import BadInputError
from tutee.files import Checked, first_fault
from tutee.learning.asking import REMEMBERED
from tutee.learning.question import Question
from tutee.memory.names import counted
from tutee.ros.link import Link
from tutee.ros.part import Part


class Answer(Checked):
    id: int | None = None
    """By default the latest question."""
    answer: str | bool | list[str] | None
    teacher: str | None = None


class Questions(Part):
    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self._asked: deque[Question] = deque(maxlen=REMEMBERED)
        link.advertise("~/questions")
        self.command("answer", self._answer)
        self.service("undo", lambda: self.errand(self._undo))

    def ask(self, question: Question) -> None:
        self._asked.append(question)
        self.link.send("~/questions", question.as_dict())

    def _answer(self, text: str) -> str:
        try:
            given = (
                Answer.model_validate_json(text)
                if text.lstrip().startswith("{")
                else Answer(answer=text.strip() or None)
            )
        except ValidationError as error:
            raise BadInputError(f"the answer's JSON: {first_fault(error)}") from None
        question = next((one for one in list(self._asked)[::-1] if given.id in (None, one.id)), None)
        if question is None:
            raise BadInputError("nothing was asked" if given.id is None else f"there is no question {given.id}")
        ids = self.robot.subject(question.subject).answer(question, given.answer, given.teacher)
        return f"learned from {counted(len(ids), 'example')}" if ids else "noted"

    def _undo(self) -> str:
        self.require_thawed()
        if (undone := self.robot.undo()) is None:
            raise BadInputError("there is nothing to undo")
        return f"undid: {undone}"
