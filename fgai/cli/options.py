"""Options that several commands share."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fgai.cli.output import complain

if TYPE_CHECKING:
    from fgai.world.track import Pose

_IN_SCENERY = ("airports", "buildings", "models", "objects", "pylons", "roads", "terrain")


def _warn_of_depth(folders: list[Path] | None) -> list[Path] | None:
    for folder in folders or ():
        with suppress(OSError):
            if folder.name.lower() in _IN_SCENERY and not any(
                child.name.lower() in _IN_SCENERY for child in folder.iterdir()
            ):
                complain(f"{folder} is one level too deep for a scenery folder. Give {folder.parent}")
    return folders


Json = Annotated[bool, typer.Option("--json", help="Report as JSON.")]
Scenery = Annotated[
    list[Path] | None,
    typer.Option(
        exists=True,
        file_okay=False,
        metavar="DIR",
        callback=_warn_of_depth,
        help="A scenery folder, before FlightGear's own. May repeat.",
    ),
]
Commands = Annotated[
    list[str] | None,
    typer.Option(
        "--command", "-c", metavar="LINE", help="A command to run first, such as 'arrive BIKF'. May repeat."
    ),
]
Missions = Annotated[list[Path] | None, typer.Argument(metavar="[MISSION]...", help="Mission files to play.")]
Restart = Annotated[
    bool, typer.Option("--restart", help="Play missions from their start, not from where they are.")
]
TrustMissions = Annotated[
    bool, typer.Option("--trust-missions", help="Let missions set any property, and bring models with Nasal.")
]
Install = Annotated[bool, typer.Option("--install", help="Write into the overlay of `fgai install`.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same world.")]
Port = Annotated[int, typer.Option(min=1, max=65535, envvar="FGAI_PORT", help="The add-on's UDP port.")]
CommandPort = Annotated[
    int,
    typer.Option(
        min=1, max=65535, envvar="FGAI_COMMAND_PORT", help="The bridge's loopback port for `fgai send`."
    ),
]
Mqtt = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Serve commands and events through this MQTT broker; off for none."),
]
Web = Annotated[bool, typer.Option("--web/--no-web", help="Serve the live map and the mission editor.")]
WebPort = Annotated[
    int, typer.Option(min=1, max=65535, envvar="FGAI_WEB_PORT", help="The web page's loopback port.")
]

Traffic = Annotated[
    str | None,
    typer.Option(metavar="ICAO", help="Fill this airport with traffic; auto or on follows the user."),
]
Movements = Annotated[
    float | None, typer.Option(metavar="N", help="Make up the traffic's schedule, in place of the timetable.")
]
MaxAircraft = Annotated[
    int | None, typer.Option(metavar="N", help="Draw at most so many of the traffic's aircraft, the nearest.")
]
Runways = Annotated[
    str | None, typer.Option(metavar="LAND[,LEAVE]", help="The traffic's runways, in place of the ATIS's.")
]
Delays = Annotated[bool, typer.Option("--delays", help="Have the traffic run late and stop at random.")]
UserAt = Annotated[
    str | None,
    typer.Option(
        metavar="LAT,LON[,FT]", help="Where the user's aircraft stands, or with an altitude hovers."
    ),
]

LOWEST_FT, HIGHEST_FT = -2000, 100_000
DEFAULT_PORT = 5770  # as in nasal/UdpChannels.nas
DEFAULT_COMMAND_PORT = 5771
DEFAULT_WEB_PORT = 5772


def with_traffic(
    commands: list[str] | None,
    airport: str | None,
    movements_per_hour: float | None,
    delays: bool,
    max_aircraft: int | None = None,
    **more: str | None,
) -> list[str]:
    """The lines of --command, after the one that the traffic's options stand for."""
    given = {"movements-per-hour": movements_per_hour, "delays": delays or None, **more}
    arguments = {name: value for name, value in given.items() if value is not None}
    if airport is None or airport.lower() == "off":
        if arguments:
            raise typer.BadParameter("it needs --traffic ICAO.", param_hint=f"--{next(iter(arguments))}")
        return commands or []
    from fgai.commands.parsing import quote

    arguments |= {"max-aircraft": max_aircraft} if max_aircraft is not None else {}
    words = ["traffic", airport, *(f"{name}={value}" for name, value in arguments.items())]
    return [" ".join(map(quote, words)), *(commands or [])]


def user_pose(text: str | None) -> "Pose | None":
    from fgai.world.geodesy import M_PER_FT
    from fgai.world.track import Pose

    if text is None:
        return None
    with suppress(ValueError):
        lat_deg, lon_deg, *feet = map(float, text.split(","))
        (altitude_ft,) = feet or [0.0]
        if abs(lat_deg) <= 90 and abs(lon_deg) <= 180 and LOWEST_FT <= altitude_ft <= HIGHEST_FT:
            return Pose(lat_deg, lon_deg, altitude_ft * M_PER_FT, 0.0, on_ground=not feet)
    raise typer.BadParameter(
        "give latitude and longitude in degrees, like 63.99,-22.62, "
        "and for a user in the air feet above sea level, like 63.99,-22.62,3000.",
        param_hint="--user-at",
    )


PICTURES = (".png", ".jpg", ".jpeg", ".svg", ".pdf")
Picture = Annotated[
    Path | None, typer.Option(metavar="PICTURE", dir_okay=False, help="Draw it: a .png, .jpg, .svg or .pdf.")
]


def picture_format(file: Path) -> str:
    if file.suffix.lower() not in PICTURES:
        raise typer.BadParameter(f"its name must end in one of {', '.join(PICTURES)}.", param_hint="--out")
    return file.suffix[1:].lower()
