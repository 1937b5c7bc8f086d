"""`fgai doctor`, `install` and `uninstall`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli import options
from fgai.cli.output import say, say_json
from fgai.world.lines import Lines

if TYPE_CHECKING:
    from fgai.setup.changes import Change

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the changes, and make none.")]


def doctor(
    context: typer.Context,
    scenery: options.Scenery = None,
    port: options.Port = options.DEFAULT_PORT,
    command_port: options.CommandPort = options.DEFAULT_COMMAND_PORT,
    web_port: options.WebPort = options.DEFAULT_WEB_PORT,
    as_json: options.Json = False,
) -> None:
    """Check FlightGear, its scenery, the add-on and the ports, and give the cure for each fault."""
    from fgai.setup.doctor import examine

    ports = {"port": port, "command_port": command_port, "web_port": web_port}
    sources = {name: context.get_parameter_source(name) for name in ports}
    given = {name: ports[name] for name, source in sources.items() if source and source.name != "DEFAULT"}
    findings = examine(scenery or [], ports, given)
    if as_json:
        say_json([vars(finding) for finding in findings])
    else:
        for finding in findings:
            say(f"{finding.severity:<8} {finding.check:<13} {finding.message}")
            if finding.cure:
                say(f"{'':<22} {finding.cure}")
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


def install(
    at_login: Annotated[
        bool | None,
        typer.Option("--at-login/--no-at-login", help="Start the bridge at login, with traffic on."),
    ] = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Have FlightGear load the add-on and an overlay folder, however it is started."""
    from fgai.authoring.destination import plain_errors
    from fgai.files.settings_file import read_settings
    from fgai.link.installation import find_installation
    from fgai.setup.install import (
        addon_folder,
        block_options,
        is_installed,
        options_file,
        plan_install,
        search_path_cure,
    )
    from fgai.setup.login import login_file

    settings, found = read_settings(), find_installation()
    with plain_errors(found.home):
        if at_login is None:
            at_login = login_file().exists()
            can_ask = sys.stdin.isatty() and sys.stdout.isatty() and not (as_json or dry_run)
            if can_ask and found.fg_root and not (at_login or is_installed(found)):
                at_login = typer.confirm("Start the bridge when you log in, with traffic on?", default=False)
        changes = plan_install(found, settings, at_login)
        _carry_out(
            changes, found.own_folder, dry_run, as_json, addon=addon_folder(found), overlay=found.overlay
        )
    if as_json:
        return
    if dry_run:
        say(f"fgai's lines in {options_file(found)}:")
        say(Lines(f"    {option}" for option in block_options(found, settings)))
        return
    say("FlightGear loads the add-on from its next start.")
    if at_login:
        say("The bridge starts when you next log in. Until then: fgai run --traffic auto")
        say("To end it: fgai stop")
    else:
        say("Start the bridge with `fgai run --traffic auto`, or at login with `fgai install --at-login`.")
    if cure := search_path_cure(found):
        say(cure)


def uninstall(dry_run: DryRun = False, as_json: options.Json = False) -> None:
    """Undo `fgai install`. Scenery stays."""
    from fgai.authoring.destination import plain_errors
    from fgai.files.cache import cache_folder
    from fgai.link.installation import find_installation
    from fgai.setup.install import plan_uninstall
    from stg_tools.errors import FileError

    try:
        found = find_installation()
    except FileError:  # a faulty settings file must not keep fgai installed
        found = find_installation({})
    with plain_errors(found.home):
        _carry_out(plan_uninstall(found), found.own_folder, dry_run, as_json)
    if found.overlay.exists() and not (as_json or dry_run):
        say(f"The scenery in {found.own_folder} is kept. Delete that folder if you do not want it.")
    if (cache := cache_folder()).exists() and not (as_json or dry_run):
        say(f"`fgai fly` and the other commands still use the cache in {cache}. It is safe to delete.")


def _carry_out(changes: Sequence[Change], own: Path, dry_run: bool, as_json: bool, **places: Path) -> None:
    from fgai.setup.changes import apply

    if not dry_run:
        apply(changes)
    if as_json:
        rows = [{"action": change.action, "path": str(change.path)} for change in changes]
        say_json(
            {"written": not dry_run, "changes": rows, **{name: str(path) for name, path in places.items()}}
        )
        return
    verb = "write" if any(each.data is not None for each in changes) else "remove"
    lines = (
        f"{verb} fgai's own files in {own}"
        if change.path.is_relative_to(own)
        else f"{change.action} {change.path}"
        for change in changes
    )
    for line in dict.fromkeys(lines):
        say(f"would {line}" if dry_run else line)
    if not changes:
        say("Nothing to change.")
