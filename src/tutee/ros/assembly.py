"""Which parts are running, as the parameters say."""

from typing import Any

from tutee.errors import TuteeError
from tutee.ros.camera import Camera
from tutee.ros.health import Health
from tutee.ros.interfaces import interface
from tutee.ros.link import Link
from tutee.ros.overlay import Overlay
from tutee.ros.parameters import SWITCHES, Parameters
from tutee.ros.part import Part
from tutee.ros.questions import Questions


class Assembly:
    def __init__(self, link: Link) -> None:
        self.link, self.camera = link, Camera(link)
        self._thawed = link.robot.asking, link.robot.memory.journaling
        self._health, self._overlay, self._questions = Health(link), Overlay(link), Questions(link)
        self._parts: dict[str, Part] = {}
        link.advertise("~/status", kept=1)
        link.node.add_on_set_parameters_callback(self._changed)

    def apply(self, parameters: Parameters) -> None:
        link, robot = self.link, self.link.robot
        if parameters.teacher != link.parameters.teacher or (parameters.teacher and not self._parts):
            robot.teacher = parameters.teacher or None
        wanted = [
            name for name in SWITCHES if getattr(parameters, name) and (name != "dialogue" or not parameters.frozen)
        ]
        for name, part in list(self._parts.items())[::-1]:
            if name not in wanted or part.frozen != parameters.frozen:  # An open lesson ends before the freeze.
                self._parts.pop(name).close()
        link.parameters, self._questions.frozen = parameters, parameters.frozen
        robot.asking, robot.memory.journaling = ("never", False) if parameters.frozen else self._thawed
        for name in wanted:
            if name not in self._parts:
                self._parts[name] = self._build(name)
        link.send("~/status", {"running": wanted, "frozen": parameters.frozen})
        link.log(f"running {', '.join(wanted) or 'nothing'}{', frozen' * parameters.frozen}")

    def close(self) -> None:
        for part in (*reversed(self._parts.values()), self._questions, self._overlay, self._health):
            part.close()

    def _build(self, name: str) -> Part:
        """What is switched off is not even imported."""
        link, questions, overlay, camera = self.link, self._questions, self._overlay, self.camera
        match name:
            case "objects" | "poses":
                from tutee.ros.seeing import Objects, Poses

                return (Objects if name == "objects" else Poses)(link, questions, overlay, camera)
            case "touch":
                from tutee.ros.feeling import Feeling

                return Feeling(link, questions)
            case "activities":
                from tutee.ros.following import Following

                return Following(link, questions, camera)
            case "greeting":
                from tutee.ros.hosting import Hosting

                return Hosting(link, overlay, camera)
        from tutee.ros.talking import Talking

        return Talking(link)

    def _changed(self, parameters: list[Any]) -> Any:
        result = interface("rcl_interfaces/msg/SetParametersResult")
        try:
            self.apply(self.link.parameters.changed(parameters))
        except TuteeError as error:
            return result(successful=False, reason=str(error))
        return result(successful=True)
