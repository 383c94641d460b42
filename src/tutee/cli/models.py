"""`tutee fetch` and `tutee doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from tutee.cli import options, output


def fetch(
    folder: Annotated[Path | None, typer.Argument(help="By default the cache, or TUTEE_MODELS.")] = None,
    as_json: options.Json = False,
    memory: options.Memory = None,
) -> None:
    """Get every pretrained model now, for instance to carry them to an offline robot."""
    from tutee.pretrained import CATALOGUE, models_folder

    target = (folder or models_folder()).expanduser().resolve()
    files = {weights.name: str(weights.fetch(target)) for weights in CATALOGUE}
    hint = "" if target == models_folder().resolve() else ". To use them, set TUTEE_MODELS to that folder or its copy"
    output.report(f"the models are in {target}{hint}", as_json, models=files)


def doctor(memory: options.Memory = None, as_json: options.Json = False) -> None:
    """Run each model, open the memory, and say what is missing. It uses no network."""
    from tutee.doctor import examine

    findings = examine(options.memory_path(memory))
    if as_json:
        output.line([finding._asdict() for finding in findings])
    else:
        output.table(["part", "state", "detail"], findings)
    if any(finding.state != "ok" for finding in findings):
        raise typer.Exit(1)
