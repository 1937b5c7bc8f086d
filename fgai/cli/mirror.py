"""`fgai mirror`."""

import os
import re
import socket
import uuid
import zlib
from typing import Annotated

import typer

from fgai.cli import options
from fgai.cli.output import Printer


def mirror(
    mqtt: Annotated[str, typer.Option(metavar="URL", help="The MQTT broker that the bridge uses.")],
    fgfs_options: Annotated[list[str] | None, typer.Argument(metavar="[-- FGFS-OPTIONS...]")] = None,
    screen: Annotated[
        bool, typer.Option("--screen", help="This FlightGear only shows a view: it is no aircraft.")
    ] = False,
    name: Annotated[
        str | None, typer.Option(metavar="WORD", help="What the bridge calls this mirror.")
    ] = None,
    scenery: options.Scenery = None,
    port: options.Port = options.DEFAULT_PORT,
    as_json: options.Json = False,
) -> None:
    """Show a bridge's world in this machine's FlightGear, which it starts if given options for it."""
    from fgai.api.mqtt.address import read_address
    from fgai.api.mqtt.mirror_link import MirrorLink
    from fgai.bridge.mirroring.follower import Follower
    from fgai.bridge.mirroring.messages import NAME
    from fgai.bridge.process import serve_mirror
    from fgai.link.udp import UdpTransport

    name = _own_name(port) if name is None else name
    if not re.fullmatch(NAME, name):
        raise typer.BadParameter(
            "use up to 40 letters, digits and hyphens, like anna-2.", param_hint="--name"
        )
    if fgfs_options and not fgfs_options[0].startswith("-"):
        raise typer.BadParameter("only FlightGear's options go here. Missions are for the bridge to play.")
    link, transport = MirrorLink(read_address(mqtt, os.environ), name), UdpTransport(port)
    follower = Follower(name, link, transport, scenery or [], screen, reporter := Printer(as_json))
    serve_mirror(follower.run, transport, scenery or [], reporter, fgfs_options or None)


def _own_name(port: int) -> str:
    """The same at each start, so that a mirror that is restarted keeps its jetway."""
    host = "-".join(re.findall(r"[A-Za-z0-9]+", socket.gethostname().partition(".")[0]))[:20] or "pilot"
    return f"{host}-{zlib.crc32(f'{uuid.getnode()} {port}'.encode()) % 0x10000:04x}"
