"""The way out to ROS, for any thread."""

import json
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile

from tutee.background import guarded
from tutee.robot import Tutee
from tutee.ros.interfaces import STRING, interface
from tutee.ros.parameters import Parameters
from tutee.sheets import plain

if TYPE_CHECKING:
    from tutee.ros.inlets import Inlet

REPEAT = 30.0
"""Seconds before the same problem is told again."""
MOST_PROBLEMS = 32
"""Different ones that are told in that time."""


class Link:
    def __init__(self, node: Node, robot: Tutee, parameters: Parameters) -> None:
        self.node, self.robot, self.parameters = node, robot, parameters
        self.inlets: list[Inlet] = []
        self.chores: list[Callable[[], object]] = []
        self._publishers: dict[str, Any] = {}
        self._told: dict[str, float] = {}
        self._lock = threading.Lock()
        self.advertise("~/problems", kept=MOST_PROBLEMS)
        self.advertise("~/results")

    def advertise(self, topic: str, kind: str = STRING, *, backlog: int = 20, kept: int = 0) -> Any:
        """The last `kept` messages wait for late subscribers. A publisher outlasts its part."""
        if topic not in self._publishers:
            durability = DurabilityPolicy.TRANSIENT_LOCAL if kept else DurabilityPolicy.VOLATILE
            quality = QoSProfile(depth=kept or backlog, durability=durability)
            self._publishers[topic] = self.node.create_publisher(interface(kind), topic, quality)
        return self._publishers[topic]

    def remapped(self, topic: str) -> bool:
        return bool(self.node.resolve_topic_name(topic) != self.node.resolve_topic_name(topic, only_expand=True))

    def beside(self, topic: str, other: str) -> str:
        """Unless it is remapped, a sensor's description is in the namespace of its data, where drivers publish it."""
        return topic if self.remapped(topic) else f"{other.rpartition('/')[0]}/{topic}"

    def now(self) -> Any:
        """A header for what comes from no one message."""
        return interface("std_msgs/msg/Header")(stamp=self.node.get_clock().now().to_msg())

    def wanted(self, topic: str) -> bool:
        return topic in self._publishers and bool(self._publishers[topic].get_subscription_count())

    def send(self, topic: str, value: Any) -> None:
        """A message; or, for a topic of strings, a text or a dict that goes as JSON."""
        if isinstance(value, str | dict):
            value = interface(STRING)(data=value if isinstance(value, str) else json.dumps(value))
        self._publishers[topic].publish(value)

    def report(self, request: str, message: str, *, success: bool = True, **facts: Any) -> None:
        """What came of a request that arrived on a topic."""
        self.log(f"{request}: {message}")
        self.send("~/results", {"request": request, "success": success, "message": message, **facts})

    def log(self, text: str) -> None:
        self.node.get_logger().info(plain(text))

    def complain(self, problem: str) -> None:
        with self._lock:
            self._told = {text: when for text, when in self._told.items() if time.monotonic() - when < REPEAT}
            if problem in self._told or len(self._told) >= MOST_PROBLEMS:
                return
            self._told[problem] = time.monotonic()
        self.warn(problem)

    def warn(self, problem: str) -> None:
        self.node.get_logger().warning(plain(problem))
        self.send("~/problems", problem)

    def problems(self) -> list[str]:
        with self._lock:
            return [text for text, when in self._told.items() if time.monotonic() - when < REPEAT]

    def guarded(self, work: Callable[..., object], *arguments: Any) -> None:
        guarded(self.complain, work, *arguments)


def source_of(header: Any) -> dict[str, Any]:
    """For JSON: which message an answer is about."""
    return {"stamp": {"sec": header.stamp.sec, "nanosec": header.stamp.nanosec}, "frame_id": header.frame_id}
