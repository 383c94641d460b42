"""The web application."""

import mimetypes
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from tutee.errors import BadInputError, NotFoundError, TuteeError
from tutee.files import first_fault
from tutee.studio.desk import Desk
from tutee.studio.guard import Guard
from tutee.studio.routes import greeting, labels, live, robot, tabletop, teaching


def application(desk: Desk, token: str | None = None, hosts: Collection[str] = ()) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        desk.start()
        yield
        desk.close()

    # The stock pages for the schema load scripts from another host, so there is only /openapi.json.
    app = FastAPI(
        title="tutee",
        version=version("tutee"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.desk = desk
    app.add_middleware(Guard, token=token, hosts=hosts)
    for routes in (teaching, labels, tabletop, greeting, robot, live):
        app.include_router(routes.router)
    mimetypes.add_type("text/javascript", ".js")  # Windows may have another in its registry, and modules then fail.
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))

    @app.exception_handler(TuteeError)
    def refused(_: Request, error: TuteeError) -> JSONResponse:
        status = 404 if isinstance(error, NotFoundError) else 400 if isinstance(error, BadInputError) else 503
        return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, status)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        return JSONResponse({"detail": first_fault(error).removeprefix("body: ")}, 422)

    return app
