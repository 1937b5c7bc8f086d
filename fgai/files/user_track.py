"""Reads the track that the user follows in `fgai simulate`."""

import csv
import io
import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fgai.files.numbers import parse_number
from fgai.world.geodesy import M_PER_FT, MPS_PER_KT, LatLon, course_and_distance
from fgai.world.track import Pose, Track
from fgai.world.world import USER
from stg_tools.errors import FileError
from stg_tools.files import read_text

LIMIT_BYTES = 100_000_000
RANGES = {"time_s": (-1e9, 1e9), "lat_deg": (-90, 90), "lon_deg": (-180, 180), "alt_ft": (-2000, 100_000)}
OPTIONAL = {"heading_deg": (-360, 360), "on_ground": (0, 1)}
# Above the ground, where the file does not say: it rolls, or it taxis on ground that is not quite the file's.
ROLLS_M, TAXIS_M, TAXI_MPS = 3.0, 15.0, 35 * MPS_PER_KT
STILL_M = 0.01


@dataclass(frozen=True)
class UserTrack:
    track: Track
    columns: frozenset[str]
    type_name: str

    def at(self, time_s: float, ground_m: Callable[[LatLon], float]) -> Pose:
        """What the file leaves out follows from the way to its next row, and from the ground."""
        times_s, poses, pose = self.track.times_s, self.track.poses, self.track.at(time_s)
        row = min(max(bisect_right(times_s, time_s) - 1, 0), len(poses) - 1)
        speed_mps = poses[row].speed_mps * (times_s[0] <= time_s < times_s[-1])
        heading_deg = pose.heading_deg if "heading_deg" in self.columns else poses[row].heading_deg
        pose = pose._replace(heading_deg=heading_deg, speed_mps=speed_mps)
        if "on_ground" not in self.columns:
            height_m = pose.alt_m - ground_m(pose.position)
            return pose._replace(on_ground=height_m < (TAXIS_M if speed_mps < TAXI_MPS else ROLLS_M))
        return pose


def read_user_track(path: Path) -> UserTrack:
    """Of a whole `tracks.csv`, the rows of `user`. Raises FileError."""
    reader = csv.DictReader(io.StringIO(read_text(path, LIMIT_BYTES), newline=""), skipinitialspace=True)
    try:
        reader.fieldnames = columns = [name.strip().lower() for name in reader.fieldnames or ()]
        if missing := [name for name in RANGES if name not in columns]:
            raise FileError(
                path,
                1,
                f"there is no column {missing[0]}. Begin with {','.join(RANGES)}, and use commas throughout.",
            )
        rows = [(reader.line_num, row) for row in reader if any(filter(None, row.values()))]
    except csv.Error as error:
        raise FileError(path, reader.line_num, f"this is not CSV ({error}). Save it as such.") from None
    rows = [each for each in rows if (each[1].get("id") or "").strip().lower() == USER] or rows
    if not rows:
        raise FileError(path, 1, "there are no rows. Add one for each place of the user's.")
    given = RANGES | {
        name: each for name, each in OPTIONAL.items() if all((row.get(name) or "").strip() for _, row in rows)
    }
    times_s: list[float] = []
    poses: list[Pose] = []
    for line, row in rows:
        values = {name: _number(path, line, name, row[name], *each) for name, each in given.items()}
        if times_s and values["time_s"] <= times_s[-1]:
            raise FileError(
                path, line, "time_s does not rise. Sort the rows, and keep those of one aircraft."
            )
        times_s.append(values["time_s"])
        place = values["lat_deg"], values["lon_deg"], values["alt_ft"] * M_PER_FT
        poses.append(
            Pose(*place, values.get("heading_deg", math.nan) % 360, on_ground=bool(values.get("on_ground")))
        )
    return UserTrack(
        Track(times_s, _under_way(times_s, poses)), frozenset(given), (rows[0][1].get("type") or "").strip()
    )


def _number(path: Path, line: int, name: str, text: str | None, least: float, most: float) -> float:
    text = (text or "").strip()
    try:
        value = float(text.lower() == "true") if text.lower() in ("true", "false") else parse_number(text)
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise FileError(
            path, line, f'{name} is "{text[:40]}". Write a number from {least:,.0f} to {most:,.0f}.'
        )
    return value


def _under_way(times_s: list[float], poses: list[Pose]) -> list[Pose]:
    """Each with the speed to the next, and if it has no heading that of its last move, or of its first."""
    moves = [
        course_and_distance(a.position, b.position)
        for a, b in zip(poses, [*poses[1:], poses[-1]], strict=True)
    ]
    course_deg, found = next((course for course, metres in moves if metres > STILL_M), 0.0), []
    for pose, (onward_deg, metres), time_s, next_s in zip(
        poses, moves, times_s, [*times_s[1:], math.inf], strict=True
    ):
        course_deg = onward_deg if metres > STILL_M else course_deg
        heading_deg = course_deg if math.isnan(pose.heading_deg) else pose.heading_deg
        found.append(pose._replace(heading_deg=heading_deg, speed_mps=metres / (next_s - time_s)))
    return found
