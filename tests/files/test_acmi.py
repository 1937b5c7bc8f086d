import io

from fgai.files.output.acmi import AcmiWriter
from fgai.files.types import load_types
from fgai.world.entity import Vehicle
from fgai.world.track import Pose

TYPES = load_types()
HERE = Pose(64.0, -22.5, 10.0, 90.0, pitch_deg=2.0, roll_deg=-5.0)
TRANSFORM = "T=-22.5000000|64.0000000|10.0|-5.0|2.0|90.0"  # longitude first; then roll, pitch, yaw


def written(*frames):
    """The lines after the header."""
    stream = io.StringIO()
    writer = AcmiWriter(stream, 0.0)
    for frame in frames:
        writer.write(*frame)
    return stream.getvalue().splitlines()[4:]


def test_only_what_was_destroyed_is_a_loss():
    airliner, boat = Vehicle("Away", TYPES["B738"]), Vehicle("Sunk", TYPES["GUNBOAT"])
    boat.set(Vehicle.HIT_POINTS, 0.0)
    lines = written((0, [(airliner, HERE), (boat, HERE)], []), (1, [], [airliner, boat]))
    assert lines[3:] == ["#1", "0,Event=LeftArea|1|", "-1", "0,Event=Destroyed|2|", "-2"]


def test_a_standstill_is_marked_at_its_end():
    bus = Vehicle("a,b\n", TYPES["BUS"])
    lines = written((0, [(bus, HERE)], []), (60, [(bus, HERE._replace(alt_m=11.0))], []))
    assert lines[:4] == [
        "#0",
        f"1,{TRANSFORM},Type=Ground+Vehicle,Name=BUS,Pilot=a\\,b,CallSign=a\\,b",
        "#59",
        f"1,{TRANSFORM}",
    ]
    assert lines[4:] == ["#60", f"1,{TRANSFORM.replace('|10.0', '|11.0')}"]
