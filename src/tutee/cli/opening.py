"""`tutee studio`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options


def studio(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8765, or the next free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    camera: Annotated[str | None, typer.Option(help="Use the robot's camera: an index, a URL or picamera2.")] = None,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs the token.")] = "127.0.0.1",
    token: Annotated[str | None, typer.Option(envvar="TUTEE_TOKEN", help="By default a new one at each start.")] = None,
    allow_host: Annotated[list[str] | None, typer.Option(help="Another name by which it is reached.")] = None,
    tls_cert: Annotated[Path | None, typer.Option(help="A PEM certificate, for HTTPS.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its private key.")] = None,
    language: Annotated[str | None, typer.Option(help="Of the conversation: en or es.")] = None,
    teacher: options.Teacher = None,
    settings: options.Settings = None,
    memory: options.Memory = None,
) -> None:
    """Open the page on which you hold something up and say what it is."""
    from tutee.studio.serving import Address, serve

    address = Address(host, port, token, tuple(allow_host or ()), tls_cert, tls_key)
    opener = partial(options.robot_at, create=True, settings=settings, language=language, teacher=teacher)
    serve(opener, options.memory_path(memory), address, camera=camera, browser=browser)
