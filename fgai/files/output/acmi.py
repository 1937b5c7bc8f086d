"""Writes `flight.acmi`, Tacview's text format, version 2.2."""

from typing import NamedTuple, TextIO

from fgai.behaviours.combat.harm import is_destroyed
from fgai.world.clock import DAY_S, format_time
from fgai.world.entity import Vehicle
from fgai.world.track import Pose

TAGS = {
    "aircraft": "Air+FixedWing",
    "helicopter": "Air+Rotorcraft",
    "vehicle": "Ground+Vehicle",
    "ship": "Sea+Watercraft",
}


class _Sample(NamedTuple):
    id: str  # hexadecimal
    time_s: float
    transform: str


class AcmiWriter:
    def __init__(self, stream: TextIO, time_of_day_s: float) -> None:
        self._stream = stream
        self._last: dict[Vehicle, _Sample] = {}
        self._count = 0
        self._frame_s: float | None = None
        # Missions have no date, and the same run must give the same bytes.
        start = f"2000-01-01T{format_time(time_of_day_s % DAY_S)}Z"
        stream.write(
            f"FileType=text/acmi/tacview\nFileVersion=2.2\n0,ReferenceTime={start}\n0,DataSource=fgai\n"
        )

    def write(self, now_s: float, samples: list[tuple[Vehicle, Pose]], removed: list[Vehicle]) -> None:
        """Call it once a second."""
        for vehicle, _ in samples:
            # Tacview moves an object evenly from one sample to the next, so mark the end of a standstill.
            if (last := self._last.get(vehicle)) and last.time_s < now_s - 1:
                self._line(now_s - 1, f"{last.id},T={last.transform}")
        for vehicle, pose in samples:
            place = f"{pose.lon_deg:.7f}|{pose.lat_deg:.7f}|{pose.alt_m:.1f}"
            text = f"{place}|{pose.roll_deg:.1f}|{pose.pitch_deg:.1f}|{pose.heading_deg:.1f}"
            if last := self._last.get(vehicle):
                number, labels = last.id, ""
            else:
                self._count += 1
                number, labels = f"{self._count:x}", _labels(vehicle)
            self._last[vehicle] = _Sample(number, now_s, text)
            self._line(now_s, f"{number},T={text}{labels}")
        for vehicle in removed:
            if last := self._last.pop(vehicle, None):
                # Tacview may take a removal for a loss, unless it is told otherwise.
                event = "Destroyed" if is_destroyed(vehicle) else "LeftArea"
                self._line(now_s, f"0,Event={event}|{last.id}|")
                self._line(now_s, f"-{last.id}")

    def _line(self, time_s: float, line: str) -> None:
        if time_s != self._frame_s:
            self._frame_s = time_s
            self._stream.write(f"#{time_s:.0f}\n")
        self._stream.write(line + "\n")


def _labels(vehicle: Vehicle) -> str:
    labels = {
        "Type": TAGS[vehicle.type.category],
        "Name": vehicle.type.name,
        "Pilot": vehicle.id,
        "CallSign": vehicle.id,
        "Group": vehicle.group.id if vehicle.group else "",
        "Coalition": str(vehicle.properties.get("country", "")),
    }
    return "".join(f",{name}={_text(value)}" for name, value in labels.items() if value)


def _text(value: str) -> str:
    """A backslash would escape the comma or the line's end after it."""
    return " ".join(value.splitlines()).replace("\\", "/").replace(",", "\\,")
