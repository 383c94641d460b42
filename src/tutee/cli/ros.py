"""`tutee ros`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tutee.cli import options
from tutee.errors import BadInputError, MissingExtraError
from tutee.robot import Tutee

if TYPE_CHECKING:
    from tutee.ros.assembly import Assembly
    from tutee.ros.parameters import Parameters

CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True}
"""ROS's own arguments pass through."""


def ros(
    context: typer.Context,
    frozen: Annotated[bool, typer.Option("--frozen", help="Recognise, but never learn, ask or speak.")] = False,
    studio: Annotated[bool, typer.Option("--studio", help="Also serve the studio, on the robot's camera.")] = False,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The studio's. By default 8765.")] = None,
    host: Annotated[str, typer.Option(help="The studio's. Any but a loopback address needs the token.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="TUTEE_TOKEN", help="By default a new one at each start.")] = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
) -> None:
    """Run as a ROS 2 node. Remappings and parameters come last, as in --ros-args -r image:=/camera/image_raw"""
    if context.args and context.args[0] != "--ros-args":
        raise BadInputError(f"{context.args[0]} is not an option of tutee ros; ROS's own follow --ros-args")
    try:
        from tutee.ros.running import run
    except ImportError as error:
        raise MissingExtraError(
            f"rclpy does not load ({str(error).splitlines()[0]}): run `source /opt/ros/jazzy/setup.bash` or your own"
            " ROS 2's, and install tutee for the Python that it uses"
        ) from None

    def files(parameters: "Parameters") -> tuple[Path, Path | None]:
        return options.memory_path(Path(parameters.memory) if parameters.memory else memory), (
            Path(parameters.settings) if parameters.settings else settings
        )

    def opener(parameters: "Parameters") -> Tutee:
        path, chosen = files(parameters)
        return options.robot_at(options.existing(path) if parameters.frozen else path, create=True, settings=chosen)

    def beside(assembly: "Assembly") -> Callable[[], None]:
        from tutee.ros.studio import Studio
        from tutee.studio.serving import Address

        path, chosen = files(assembly.link.parameters)
        own = partial(options.robot_at, create=True, settings=chosen)
        return Studio(assembly, own, path, Address(host, port, token)).serve

    run([*context.args, *(["--ros-args", "-p", "frozen:=true"] if frozen else [])], opener, beside if studio else None)
