"""The options that say where long work runs. Give them to `tutee.workers.workers`."""

from typing import Annotated

import typer

Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster: tcp://HOST:8786.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Local processes. By default one for each core.")]
