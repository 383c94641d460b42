"""`tutee sim`."""

import typer

from tutee.cli import arm, lobby

app = typer.Typer(help="Try a subject on a simulated robot.", rich_markup_mode=None, no_args_is_help=True)
app.command("arm")(arm.arm)
app.command("lobby")(lobby.lobby)
