"""Who may talk to the studio, and how much they may send. It stands before every route and the WebSocket."""

import ipaddress
import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LARGEST_UPLOAD, LARGEST_MESSAGE = 2**30, 4 * 2**20
"""Bytes of one request with files, and of any other request or WebSocket message."""
COOKIE = "tutee-token"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


class Guard:
    """Without a `token`, only loopback names are served. With one, so are `hosts` and bare addresses."""

    def __init__(self, app: ASGIApp, token: str | None = None, hosts: Collection[str] = ()) -> None:
        self.app, self.token, self.hosts = app, token, {host.lower() for host in hosts}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        files = request.headers.get("content-type", "").startswith("multipart/") and scope["path"].endswith(
            ("/teach", "/recognize", "/frames", "/import")
        )
        left = most = LARGEST_UPLOAD if files else LARGEST_MESSAGE
        too_large = HTTPException(413, f"a request like this has at most {most // 2**20} MB")

        async def limited() -> Message:
            nonlocal left
            message = await receive()
            if (left := left - len(message.get("body", b""))) < 0:
                raise too_large
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-store")
            await send(message)

        answer = self._instead(request)
        if answer is None and int(request.headers.get("content-length", 0)) > most:
            answer = JSONResponse({"detail": too_large.detail}, 413)
        if answer is None:
            return await self.app(scope, limited, marked)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close", "code": 1008})
        return await answer(scope, receive, marked)

    def _instead(self, request: HTTPConnection) -> Response | None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        # A page elsewhere can point its own name at this machine, but it cannot be served from a bare address of ours.
        if "@" in host or not (is_loopback(name) or (self.token and (name in self.hosts or _address(name)))):
            return JSONResponse({"detail": "this is not a name of the studio; see --allow-host"}, 403)
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.scope["path"] != "/"
        if foreign or origin not in (None, f"http://{host}", f"https://{host}"):
            return JSONResponse({"detail": "pages from elsewhere may not use the studio"}, 403)
        if self.token is None:
            return None
        linked, bearer = request.query_params.get("token"), request.headers.get("authorization", "").partition(" ")[2]
        offers = (linked, bearer, request.cookies.get(COOKIE))
        if not any(offer and secrets.compare_digest(offer.encode(), self.token.encode()) for offer in offers):
            return JSONResponse({"detail": "open the link with the token that `tutee studio` printed"}, 401)
        if linked and request.scope["path"] == "/":  # Out of the address bar, into a cookie that scripts cannot read.
            response = RedirectResponse("/", 303)
            response.set_cookie(COOKIE, self.token, httponly=True, secure=request.scope["scheme"] == "https")
            return response
        return None
