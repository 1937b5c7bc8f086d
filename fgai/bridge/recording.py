"""Runs an offline world to its end, into the files of `fgai simulate`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from fgai.bridge.offline import Offline
from fgai.files.output.acmi import AcmiWriter
from fgai.files.output.joints import JointRecorder
from fgai.files.output.picture import Docking, draw_map
from fgai.files.output.recording import Recorder
from fgai.jetways.jetway import Jetway
from fgai.jetways.top_view import jetway_line
from fgai.world.errors import FgaiError

OUTPUT_FILES = ("tracks.csv", "events.jsonl", "flight.acmi", "map.png", "joints.csv")


def write_run(offline: Offline, seconds: int, out: Path, on_second: Callable[[], None]) -> None:
    """Writes OUTPUT_FILES into `out`. Those that are there stay until the new ones are whole."""
    is_new = not out.exists()
    try:
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".fgai-", dir=out) as draft:
            _write(offline, seconds, Path(draft), on_second)
            for name in OUTPUT_FILES:
                Path(draft, name).replace(out / name)
    except OSError as error:
        raise FgaiError(
            f"{out}: cannot write there ({error.strerror}). Check the free space, or choose another --out."
        ) from None
    finally:
        if is_new:
            with suppress(OSError):
                out.rmdir()  # if it is still empty


def _write(offline: Offline, seconds: int, folder: Path, on_second: Callable[[], None]) -> None:
    world, docking = offline.simulation.world, None
    tracks_csv, events_jsonl, flight_acmi, map_png, joints_csv = (folder / name for name in OUTPUT_FILES)
    with (
        tracks_csv.open("w", encoding="utf-8", errors="replace", newline="") as tracks,
        events_jsonl.open("w", encoding="utf-8", errors="replace", newline="") as events,
        flight_acmi.open("w", encoding="utf-8", errors="replace", newline="") as acmi,
        joints_csv.open("w", encoding="utf-8", errors="replace", newline="") as joints,
    ):
        start_time_s = offline.missions[0].mission.start_time if offline.missions else 0.0
        recorder = Recorder(world, tracks, events, AcmiWriter(acmi, start_time_s))
        joint_recorder = JointRecorder(world, joints)
        for outputs in offline.steps(seconds):
            recorder.record(outputs.changed, outputs.events, offline.user if offline.user_track else None)
            joint_recorder.record(outputs.changed)
            for event in outputs.events:
                jetway = world.entities.get(str(event.details.get("jetway")))
                if event.event == "docked" and isinstance(jetway, Jetway) and not docking:
                    docking = Docking(event.time_s, event.id, jetway.id, jetway_line(jetway, event.time_s))
            on_second()
    others = (jetway for jetway in world.all(Jetway) if not docking or jetway.id != docking.jetway)
    lines = [jetway_line(jetway, world.now_s) for jetway in others]
    solutions = (group.solution for mission in offline.missions for group in mission.groups)
    routes = [[each.position for each in solution.waypoints if each.position] for solution in solutions]
    draw_map(map_png, tracks_csv, list(offline.simulation.airports.values()), lines, docking, routes)
