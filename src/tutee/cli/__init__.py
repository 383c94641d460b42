"""The `tutee` command. It holds no logic, and each command imports only what it needs."""

import io
import os
import sys
import warnings
from pathlib import Path

import typer

from tutee.cli import (
    chatting,
    evaluating,
    explaining,
    feeling,
    journal,
    keeping,
    limbs,
    markers,
    models,
    opening,
    options,
    recognizing,
    reviewing,
    ros,
    simulating,
    teaching,
    watching,
)
from tutee.cli.output import MISTAKE, complain
from tutee.errors import TuteeError

app = typer.Typer(
    help="Teach by showing and telling. With no command, it opens the studio.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    opening.studio,
    teaching.teach,
    recognizing.recognize,
    recognizing.find,
    watching.watch,
    chatting.chat,
    limbs.limbs,
    explaining.segment,
    explaining.explain,
    explaining.rules,
    keeping.show,
    reviewing.review,
    keeping.rename,
    keeping.annotate,
    keeping.forget,
    keeping.undo,
    keeping.purge,
    keeping.export,
    keeping.import_,
    evaluating.evaluate,
    journal.journal,
    models.fetch,
    models.doctor,
):
    app.command(command.__name__.rstrip("_"))(command)
app.command("ros", context_settings=ros.CONTEXT)(ros.ros)
app.add_typer(feeling.app, name="touch")
app.add_typer(markers.app, name="markers")
app.add_typer(simulating.app, name="sim")


@app.callback(invoke_without_command=True)
def _alone(context: typer.Context, memory: options.Memory = None) -> None:
    if context.invoked_subcommand is None:
        settings, teacher = os.environ.get("TUTEE_SETTINGS"), os.environ.get("TUTEE_TEACHER")
        opening.studio(memory=memory, settings=Path(settings) if settings else None, teacher=teacher or None)
    elif memory:
        os.environ["TUTEE_MEMORY"] = str(memory)  # Given before the command, it holds for the command.


def main(arguments: list[str] | None = None) -> int:
    warnings.filterwarnings("ignore", module=r"PIL\.")  # Of odd metadata, and of sizes that we limit ourselves.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(app(arguments, prog_name="tutee", standalone_mode=False) or 0)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        complain(error.format_message())
    except TuteeError as error:
        complain(str(error))
    return MISTAKE
