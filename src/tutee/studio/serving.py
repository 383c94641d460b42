"""Starting the studio's server."""

import errno
import re
import secrets
import socket
import ssl
import threading
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from tutee.errors import BadInputError
from tutee.recordings import cameras
from tutee.robot import Tutee
from tutee.studio.app import application
from tutee.studio.desk import Desk
from tutee.studio.guard import LARGEST_MESSAGE, is_loopback

PORTS = range(8765, 8785)


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int | None = None
    token: str | None = None
    other_names: tuple[str, ...] = ()
    certificate: Path | None = None
    key: Path | None = None


def serve(
    opener: Callable[[Path], Tutee], memory: Path, address: Address, *, camera: str | None, browser: bool
) -> None:
    """Until it is interrupted."""
    if camera:
        cameras.check(camera)
    serve_desk(lambda: Desk(opener, memory, camera), address, browser=browser)


def serve_desk(desk: Callable[[], Desk], address: Address, *, browser: bool) -> None:
    """The desk is made once the address is known to be usable."""
    if address.token is not None and not re.fullmatch(r"[\w.~-]{16,}", address.token, re.ASCII):
        raise BadInputError("a token is 16 or more letters, digits, - or _")
    _check_tls(address)
    local = is_loopback(address.host) and not address.other_names
    token = address.token or (None if local else secrets.token_urlsafe(24))
    machine = socket.gethostname()
    with _listening(address) as listener:
        app = application(desk(), token, [address.host, machine, f"{machine}.local", *address.other_names])
        host = (
            machine
            if address.host in ("0.0.0.0", "::")
            else f"[{address.host}]"
            if ":" in address.host
            else address.host
        )
        link = (
            f"http{'s' * bool(address.certificate)}://{host}:{listener.getsockname()[1]}/"
            + f"?token={token}" * bool(token)
        )
        print(f"The studio is at {link}\nPress Ctrl+C to stop it.", flush=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws_max_size=LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            proxy_headers=False,
            timeout_graceful_shutdown=3,
            ssl_certfile=address.certificate,
            ssl_keyfile=address.key,
        )
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            return


def _check_tls(address: Address) -> None:
    if address.key and not address.certificate:
        raise BadInputError("--tls-key goes with --tls-cert")
    try:
        if address.certificate:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(address.certificate, address.key)
    except OSError as error:
        raise BadInputError(
            f"cannot use the certificate {address.certificate} and its key: {error.strerror}"
        ) from error


def _listening(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    ports = PORTS if address.port is None else [address.port]
    for port in ports:
        try:
            listener = socket.create_server((address.host, port), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE or port == ports[-1]:
                raise BadInputError(f"cannot listen on {address.host}, port {port}: {error.strerror}") from error
        else:
            break
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
