"""The rest of the robot: a node that plays the sensors and listens to `tutee ros`, which runs in another process."""

import array
import itertools
import json
import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from contextlib import contextmanager
from importlib import import_module

import numpy as np
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from tests.ros import network

assert os.environ.get("TUTEE_ROS_ISOLATED"), "start this through tests.ros.network.isolated"

STRING, IMAGE = "std_msgs/msg/String", "sensor_msgs/msg/Image"
PATIENCE = 60
"""Seconds. Only a failure waits that long."""
_NUMBERS = itertools.count()

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # ROS's parser uses `sre_parse`.
    import_module("rosidl_generator_py")


def interface(name):
    package, kind, title = name.split("/")
    return getattr(import_module(f"{package}.{kind}"), title)


def built(kind, fields):
    """From nested dicts, as tests/recordings/bagging.py makes them."""
    message = interface(kind)()
    for name, value in fields.items():
        inner = message.get_fields_and_field_types()[name].removeprefix("sequence<").rstrip(">").partition("[")[0]
        if "/" in inner:
            inner = inner.replace("/", "/msg/")
            value = built(inner, value) if isinstance(value, dict) else [built(inner, one) for one in value]
        elif isinstance(value, np.ndarray):
            value = array.array(value.dtype.char, value.tobytes())
        elif inner == "double":
            value = list(map(float, value)) if isinstance(value, list) else float(value)
        setattr(message, name, value)
    return message


def until(condition, what="it"):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"{what} did not happen"
        time.sleep(0.002)
    return found


class Inbox(list):
    def next(self, wanted=lambda _: True):
        """The first that is `wanted`. It is taken out, with all before it."""
        index = until(lambda: next((i + 1 for i, one in enumerate(list(self)) if wanted(one)), 0), _Tail(self))
        found = self[index - 1]
        del self[:index]
        return found


class _Tail:
    def __init__(self, inbox):
        self._inbox = inbox

    def __str__(self):
        return f"after {self._inbox[-3:]!s:.1500}, the message"


class Peer:
    """Each has a namespace of its own, which is also that of the nodes that it starts."""

    def __init__(self):
        if not rclpy.ok():
            rclpy.init(args=[])
        self.space = f"/robot{next(_NUMBERS)}"
        self.node, self._executor = rclpy.create_node("peer", namespace=self.space), SingleThreadedExecutor()
        self._executor.add_node(self.node)
        self._publishers, self._clients, self._closed = {}, {}, False
        self._thread = threading.Thread(target=self._spin)
        self._thread.start()

    def _spin(self):
        while not self._closed:
            self._executor.spin_once(0.05)

    def close(self):
        self._closed = True
        self._thread.join()
        self.node.destroy_node()

    def command(self, *options, ros=()):
        return [
            sys.executable,
            "-m",
            "tutee",
            "ros",
            *map(str, options),
            "--ros-args",
            "-r",
            f"__ns:={self.space}",
            *ros,
        ]

    @contextmanager
    def tutee(self, *options, ros=(), optional=True, stop=signal.SIGINT, **how):
        """It must end cleanly on the signal."""
        status = self.inbox("tutee/status", kept=True, matched=False)
        with subprocess.Popen(self.command(*options, ros=ros), env=network.sourced(optional=optional), **how) as node:
            try:
                until(lambda: status or node.poll() is not None, "the start")
                assert node.poll() is None
                yield node
                node.send_signal(stop)
                assert node.wait(PATIENCE) == 0
            finally:
                node.kill()

    def inbox(self, topic, kind=STRING, *, kept=False, matched=True):
        """Strings arrive as text, or as dicts if they are JSON."""
        inbox = Inbox()

        def take(message):
            inbox.append(
                message if kind != STRING else json.loads(message.data) if message.data[:1] == "{" else message.data
            )

        durability = DurabilityPolicy.TRANSIENT_LOCAL if kept else DurabilityPolicy.VOLATILE
        inbox.subscription = self.node.create_subscription(
            interface(kind), topic, take, QoSProfile(depth=100, durability=durability)
        )
        self._executor.wake()
        if matched:
            until(lambda: inbox.subscription.get_publisher_count(), f"a publisher of {topic}")
        return inbox

    def publisher(self, topic, kind=STRING, *, lossy=False, kept=False, matched=True):
        if topic not in self._publishers:
            reliability = ReliabilityPolicy.BEST_EFFORT if lossy else ReliabilityPolicy.RELIABLE
            durability = DurabilityPolicy.TRANSIENT_LOCAL if kept else DurabilityPolicy.VOLATILE
            quality = QoSProfile(depth=100, reliability=reliability, durability=durability)
            self._publishers[topic] = self.node.create_publisher(interface(kind), topic, quality)
            if matched:
                until(self._publishers[topic].get_subscription_count, f"a subscriber of {topic}")
        return self._publishers[topic]

    def unplug(self, topic):
        self.node.destroy_publisher(self._publishers.pop(topic))

    def send(self, topic, what):
        """A text, or (type, fields)."""
        kind, fields = (STRING, {"data": what}) if isinstance(what, str) else what
        self.publisher(topic, kind).publish(built(kind, fields))

    def header(self, frame="camera"):
        sec, nanosec = self.node.get_clock().now().seconds_nanoseconds()
        return {"stamp": {"sec": sec, "nanosec": nanosec}, "frame_id": frame}

    @contextmanager
    def streaming(self, messages, rate=10):
        """Sends each topic's (type, fields) again and again, with one fresh stamp. It may be changed meanwhile."""
        stop = threading.Event()

        def stream():
            while not stop.wait(1 / rate):
                header = self.header()
                for topic, (kind, fields) in list(messages.items()):
                    self.send(topic, (kind, fields | {"header": header} if "header" in fields else fields))

        (thread := threading.Thread(target=stream)).start()
        try:
            yield messages
        finally:
            stop.set()
            thread.join()

    def begin(self, service, kind="std_srvs/srv/Trigger", **fields):
        client = self._clients[service] = self._clients.get(service) or self.node.create_client(
            interface(kind), service
        )
        self._executor.wake()
        until(client.service_is_ready, f"the service {service}")
        return client.call_async(interface(kind).Request(**fields))

    def call(self, service, **how):
        return until(self.begin(service, **how).result, f"the answer of {service}")

    def set(self, **parameters):
        given = [Parameter(name, value=value).to_parameter_msg() for name, value in parameters.items()]
        kind = "rcl_interfaces/srv/SetParametersAtomically"
        return self.call("tutee/set_parameters_atomically", kind=kind, parameters=given).result
