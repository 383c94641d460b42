"""The node's ROS parameters."""

from collections.abc import Iterable
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from rclpy.node import Node

from tutee.errors import BadInputError
from tutee.files import first_fault
from tutee.ros.interfaces import interface

SWITCHES = ("objects", "poses", "touch", "activities", "greeting", "dialogue")
LIVE = frozenset({*SWITCHES, "frozen", "teacher"})
"""Those that `ros2 param set` may change while the node runs."""


class Parameters(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    objects: bool = Field(True, description="Recognise objects.")
    poses: bool = Field(True, description="Recognise poses.")
    touch: bool = Field(False, description="Recognise objects from joint states and sound.")
    activities: bool = Field(False, description="Recognise activities from markers.")
    greeting: bool = Field(False, description="Decide whom to greet, and how.")
    dialogue: bool = Field(True, description="Hear and speak.")
    frozen: bool = Field(False, description="Recognise, but never learn, ask or speak.")
    teacher: str = Field("", description="Who is teaching.")

    memory: str = Field("", description="The memory's file.")
    settings: str = Field("", description="A TOML file of settings.")
    silence: float = Field(2.0, gt=0, description="Seconds after which a sensor's topic is reported as silent.")
    best_effort: bool = Field(False, description="Subscribe to sensors best-effort even if they are reliable.")
    depth_aligned: bool = Field(False, description="Use depth although its frame_id is not the colour's.")
    ros4hri: bool = Field(True, description="Take bodies and speech from ROS4HRI where they are published.")
    audio_rate: int = Field(16_000, ge=4_000, le=768_000, description="Samples a second, without audio_info.")
    audio_channels: int = Field(1, ge=1, le=64, description="Without audio_info.")
    joints: list[str] = Field([], description="The joints that touch reads. By default all.")

    @classmethod
    def declared(cls, node: Node) -> Self:
        """Any type is taken, so that `silence:=5` needs no `.0`, and checked here."""
        descriptor, given = interface("rcl_interfaces/msg/ParameterDescriptor"), []
        for name, field in cls.model_fields.items():
            about = descriptor(description=field.description, read_only=name not in LIVE, dynamic_typing=True)
            given.append(node.declare_parameter(name, field.default, about))
        return cls.model_validate({}).changed(given)

    def changed(self, parameters: Iterable[Any]) -> Self:
        given = {one.name: one.value for one in parameters if one.value is not None}
        try:
            return self.model_validate(self.model_dump() | given)
        except ValidationError as error:
            raise BadInputError(f"the parameter {first_fault(error)}") from None
