"""The `tutee` command. It holds no logic, and each command imports only what it needs."""

import io
import sys
import warnings

import typer

from tutee.cli import keeping, limbs, models, recognizing, reviewing, teaching, watching
from tutee.cli.output import MISTAKE, complain
from tutee.errors import TuteeError

app = typer.Typer(
    help="Teach by showing. Start with `tutee teach objects photos/`, then `tutee recognize objects new.jpg`.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    teaching.teach,
    recognizing.recognize,
    recognizing.find,
    watching.watch,
    limbs.limbs,
    keeping.show,
    reviewing.review,
    keeping.rename,
    keeping.annotate,
    keeping.forget,
    keeping.undo,
    keeping.purge,
    keeping.export,
    keeping.import_,
    models.fetch,
    models.doctor,
):
    app.command(command.__name__.rstrip("_"))(command)


@app.callback(invoke_without_command=True)
def _alone(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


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
