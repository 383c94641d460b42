"""ROS's message, service and action classes by name, since some packages may not be installed."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from tutee.errors import MissingExtraError

STRING, BOOL, TRIGGER = "std_msgs/msg/String", "std_msgs/msg/Bool", "std_srvs/srv/Trigger"


@cache
def installed(name: str) -> bool:
    package, kind, title = name.split("/")
    return find_spec(package) is not None and hasattr(import_module(f"{package}.{kind}"), title)


def interface(name: str) -> Any:
    """Such as `sensor_msgs/msg/Image`."""
    package, kind, title = name.split("/")
    if not installed(name):
        raise MissingExtraError(f"{name} is missing: `sudo apt install ros-$ROS_DISTRO-{package.replace('_', '-')}`")
    return getattr(import_module(f"{package}.{kind}"), title)
