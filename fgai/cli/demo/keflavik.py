"""The demo in FlightGear: a turnaround among Keflavik's traffic, with the camera beside the stand."""

import math
from pathlib import Path

from fgai.authoring.adopt import adopt
from fgai.bridge.offline import Offline
from fgai.bridge.process import serve
from fgai.bridge.reporter import Silent
from fgai.bridge.settings import Settings
from fgai.bridge.simulator.version import tell_version
from fgai.cli.demo.example import SIMULATED_S, simulate
from fgai.cli.output import Printer, say
from fgai.commands.parsing import quote
from fgai.link.installation import Installation
from fgai.world.errors import FgaiError
from fgai.world.geodesy import M_PER_FT, course_and_distance, offset

AIRPORT = "BIKF"
STAND = "3"  # from its door's side, the taxiway and the terminal are in view too
ROUTE_M, STAY_S = 130, 400  # the stay is long enough for fuel, catering and baggage
TRAFFIC = f"traffic {AIRPORT} movements-per-hour=20"

# The camera, from the aircraft on its stand: on the side of its door.
CAMERA_FORWARD_M, CAMERA_RIGHT_M, CAMERA_UP_M = 8.0, -46.0, 13.0
LOOK_AT_FORWARD_M = 1.0

FGFS_OPTIONS = (
    "--aircraft=ufo",
    "--start-date-gmt=2024:06:21:13:00:00",  # winter noon is dusk in Iceland
    "--fov=80",
    "--texture-filtering=1",  # with no graphics card, a frame with more can take minutes
    "--disable-real-weather-fetch",
    "--disable-ai-traffic",
    "--disable-terrasync",
    "--disable-save-on-exit",  # none of these becomes the user's saved setting
)


def fly(
    installation: Installation, folder: Path, fgfs_options: list[str], port: int, command_port: int
) -> None:

    say(f"Adopting {AIRPORT}'s jetways into {folder / 'scenery'}. Your own scenery stays as it is.")
    try:
        adopted = adopt(AIRPORT, folder / "scenery", installation.default_scenery(), installation.fg_root)
        serving = (jetway for jetway in adopted.jetways if jetway.stand)
        jetway = min(serving, key=lambda jetway: jetway.stand != STAND, default=None)
        if jetway is None or jetway.stand is None:
            raise FgaiError(f"no jetway at {AIRPORT} reaches a stand.")
    except FgaiError as error:
        say(f"{error} So the scene is simulated on the example airport.")
        return simulate(folder)
    line = f"arrive {AIRPORT} {quote(f'stand={jetway.stand}')} route-m={ROUTE_M} stay-s={STAY_S}"
    say(f"Starting FlightGear. Watch {jetway.name}; `fgai send help` lists what else you can ask for.")
    view = _view(installation, adopted.out, line)
    serve(
        Settings([adopted.out], [line, TRAFFIC], None, port, command_port, front_ends=[tell_version]),
        Printer(),
        [*FGFS_OPTIONS, *view, *fgfs_options],
    )


def _view(installation: Installation, scenery: Path, line: str) -> list[str]:
    """Options that put the camera near where the aircraft will stop, found by playing the scene first."""

    rehearsal = Offline(installation, [scenery], Silent())
    reply = rehearsal.registry.execute(line)
    events = (event for outputs in rehearsal.steps(SIMULATED_S) for event in outputs.events)
    end = (
        next((event for event in events if event.event in ("on-stand", "task-failed")), None)
        if reply.ok
        else None
    )
    if end is None or end.event != "on-stand":
        raise FgaiError(f"the scene cannot be played here: {end.details['reason'] if end else reply.text}")
    track = rehearsal.simulation.world.entities[end.id].track
    assert track
    parked = track.poses[-1]
    camera = offset(parked.position, parked.heading_deg, CAMERA_FORWARD_M, CAMERA_RIGHT_M)
    course_deg, metres = course_and_distance(
        camera, offset(parked.position, parked.heading_deg, LOOK_AT_FORWARD_M)
    )
    pitch_deg = -0.7 * math.degrees(math.atan2(CAMERA_UP_M, metres))
    return [
        f"--lat={camera.lat_deg:.7f}",
        f"--lon={camera.lon_deg:.7f}",
        f"--altitude={(parked.alt_m + CAMERA_UP_M) / M_PER_FT:.0f}",
        f"--heading={course_deg:.1f}",
        f"--prop:/sim/view/config/pitch-offset-deg={pitch_deg:.1f}",
    ]
