"""The `fgai` program. Each command imports the core only when it runs, so that `--help` answers at once."""

import sys
from typing import Annotated

import typer

from fgai import __version__
from fgai.cli import airport, demo, goals, live, mirror, route, send, setup, simulate, slips, stg, stop
from fgai.cli.output import complain, drop_unwritten, say
from fgai.files.resources import ADDON
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError

_WITHOUT_DEFAULTS = ("addon-path", "doctor", "uninstall")  # these work with a faulty settings file

app = typer.Typer(
    cls=slips.WithSubcommandsNamed,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"fgai {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Makes FlightGear's world move. Start with `fgai demo`."""
    command = context.invoked_subcommand
    if command is None or command in _WITHOUT_DEFAULTS or "--help" in sys.argv:
        return
    from fgai.cli.defaults import defaults_for

    context.default_map = {command: defaults_for(command)}


app.command(cls=slips.WithFlightGearsOptions)(demo.demo)
app.command(cls=slips.WithFlightGearsOptions)(live.fly)
app.command()(live.run)
app.command(cls=slips.WithFlightGearsOptions)(mirror.mirror)
app.command()(stop.stop)
app.command()(simulate.simulate)
app.command(cls=send.WithNegativeNumbers)(send.send)
app.command()(goals.goals)
app.command()(setup.doctor)
app.command()(setup.install)
app.command()(setup.uninstall)
app.add_typer(airport.app, name="airport")
app.add_typer(route.app, name="route")
app.add_typer(stg.app, name="stg")


@app.command()
def addon_path() -> None:
    """Print the add-on's folder, for FlightGear's --addon option."""
    say(str(ADDON))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # a name that the terminal cannot show must not stop the bridge
    try:
        app(prog_name="fgai")
    except (FgaiError, FileError) as error:
        complain(str(error))
        sys.exit(1)
    finally:
        drop_unwritten()
