"""The audit finds each fault that is planted in a made-up run, and no other."""

import json
import subprocess
import sys

import numpy as np
import pytest
from pyproj import Proj

from tests.support.paths import REPO
from tests.support.traffic_audit import KINDS, audit

PLANE = Proj(proj="aeqd", lat_0=52, lon_0=-1, ellps="WGS84")
KT = 1852 / 3600
STANDS = 0j, 100 + 0j, 600 + 0j, 141 + 0j, 139 + 0j
RUNWAY = -1000 + 500j, 1000 + 500j


def place(point):
    return PLANE(np.real(point), np.imag(point), inverse=True)[::-1]


class Scene:
    """Aircraft are 40 m long and wide. Points are east + north * 1j."""

    def __init__(self, folder):
        self.folder, self.rows, self.events = folder, [], []
        nodes = [("Parking", point) for point in STANDS] + [("node", 500j), ("node", 600 + 500j)]
        spots = (
            '<{} index="{}" lat="N{}" lon="W{}"/>'.format(tag, i, *np.abs(place(point)))
            for i, (tag, point) in enumerate(nodes)
        )
        arcs = '<arc begin="0" end="5"/><arc begin="5" end="6"/><arc begin="6" end="2"/>'
        (folder / "net.xml").write_text(f"<groundnet>{''.join(spots)}{arcs}</groundnet>")
        ends = (
            "<threshold><rwy>x</rwy><lat>{}</lat><lon>{}</lon></threshold>".format(*place(p)) for p in RUNWAY
        )
        (folder / "ends.xml").write_text(f"<PropertyList><runway>{''.join(ends)}</runway></PropertyList>")

    def say(self, time_s, name, event, **fields):
        self.events.append({"time_s": time_s, "id": name, "event": event, **fields})

    def row(self, time_s, name, point, heading=0, speed=0, alt=0):
        self.rows.append(
            [time_s, name, "B738", *place(point), alt / 0.3048, heading, speed / KT, int(alt == 0), 40, 40]
        )

    def drive(self, time_s, name, point, heading, speeds, alt=0, course=None):
        way = np.exp(1j * np.radians(90 - (heading if course is None else course)))
        metres = np.r_[0, np.cumsum(np.convolve(speeds, [0.5, 0.5], "valid"))]
        for i, (passed, speed) in enumerate(zip(metres, speeds, strict=True)):
            self.row(time_s + i, name, point + way * passed, heading, speed, alt)
        return time_s + len(speeds)

    def fly(self, time_s, name, point, heading, alt):
        self.say(self.drive(time_s, name, point, heading, [100] * 11, alt), name, "removed")

    def audit(self, user=None):
        header = "time_s,id,type,lat_deg,lon_deg,alt_ft,heading_deg,speed_kt,on_ground,length_m,span_m"
        rows = (",".join(map(str, row)) for row in sorted(self.rows))
        (self.folder / "tracks.csv").write_text("\n".join([header, *rows]))
        events = sorted(self.events, key=lambda event: event["time_s"])
        (self.folder / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
        return audit(self.folder, self.folder / "net.xml", self.folder / "ends.xml", user)

    def kinds(self, user=None):
        report = self.audit(user)
        return [kind for kind in KINDS if getattr(report, kind)]


@pytest.fixture
def scene(tmp_path):
    return Scene(tmp_path)


def trip(metres):
    """Speeds from rest to rest, for a multiple of 5 m."""
    return [0, 1, 2, 3, 4, *[5] * (metres // 5 - 4), 4, 3, 2, 1, 0]


def test_the_audit_imports_nothing_of_the_product():
    code = "import sys, tests.support.traffic_audit; sys.exit(bool({'fgai', 'stg_tools'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], cwd=REPO).returncode == 0


@pytest.mark.parametrize(("stand", "gap_m"), [(3, 1), (4, 0)])
def test_wingtips_of_parked_aircraft(scene, stand, gap_m):
    scene.row(0, "A #1", STANDS[1])
    scene.row(500, "B", STANDS[stand])
    assert scene.kinds() == ([] if gap_m else ["contacts"])
    assert scene.audit().least_gap_m == pytest.approx(gap_m, abs=0.01)


@pytest.mark.parametrize("removed", [False, True])
def test_a_resting_aircraft_is_there_until_it_is_removed(scene, removed):
    scene.row(0, "A", STANDS[1])
    scene.drive(900, "B", 0, 90, trip(600))
    if removed:
        scene.say(800, "A", "removed")
        scene.say(2000, "A", "activated")
        scene.row(2000, "A", STANDS[0])
    assert scene.kinds() == ([] if removed else ["contacts"])


@pytest.mark.parametrize(("aside_m", "kinds"), [(39, ["contacts"]), (41, [])])
def test_the_user_is_not_to_be_touched(scene, aside_m, kinds):
    scene.drive(0, "A", 0, 90, trip(600))
    assert scene.kinds((*place(300 + aside_m * 1j), 90, 40, 40)) == kinds


@pytest.mark.parametrize(("alt", "kinds"), [(305, ["contacts"]), (330, [])])
def test_a_meeting_in_the_air_between_two_rows(scene, alt, kinds):
    scene.fly(5, "A", -450, 90, 300)
    scene.fly(5, "B", 450, 270, alt)
    assert scene.kinds() == kinds


@pytest.mark.parametrize(
    ("metres", "alt", "kinds"), [(460, 15, ["shared_runways"]), (455, 15, []), (500, 90, [])]
)
def test_a_nose_on_the_runway_under_a_low_aircraft(scene, metres, alt, kinds):
    scene.drive(0, "A", STANDS[2], 0, trip(metres))
    scene.fly(300, "B", RUNWAY[0] - 500, 90, alt)
    assert scene.kinds() == kinds


@pytest.mark.parametrize(
    ("metres", "end_s", "kinds"), [(200, 1300, ["deadlocks"]), (200, 1100, []), (600, 9000, [])]
)
def test_standing_off_a_stand(scene, metres, end_s, kinds):
    scene.drive(0, "A", 0, 90, trip(metres))
    scene.say(end_s, "B", "cancelled")
    assert scene.kinds() == kinds


@pytest.mark.parametrize(("last", "kinds"), [("A", ["deadlocks"]), ("user", [])])
def test_a_ring_of_waits(scene, last, kinds):
    for name, other, stand in zip("ABC", ("B", "C", last), STANDS, strict=False):
        scene.say(scene.drive(0, name, stand, 0, trip(100)), name, "waiting", **{"for": other})
    scene.say(200, "D", "cancelled")
    assert scene.kinds() == kinds


@pytest.mark.parametrize(
    ("column", "change", "text"),
    [(4, 3e-5, "than its speed"), (5, 5, "height"), (6, 20, "turns"), (7, 14, "speed changes")],
)
def test_jumps(scene, column, change, text):
    scene.drive(0, "A", 0, 90, trip(600))
    for row in scene.rows[50:]:
        row[column] += change
    assert scene.kinds() == ["jumps"]
    assert any(text in fault.what and fault.time_s == 50 for fault in scene.audit().jumps)


def test_sliding(scene):
    scene.drive(0, "A", 0, 85, trip(600), course=90)
    assert ["sideways" in fault.what for fault in scene.audit().faults] == [True]


@pytest.mark.parametrize(("metres", "kinds"), [(560, ["removals"]), (575, [])])
def test_removal_on_the_ground(scene, metres, kinds):
    scene.say(scene.drive(0, "A", 0, 90, trip(metres)), "A", "removed")
    assert scene.kinds() == kinds


@pytest.mark.parametrize(("undocked_s", "kinds"), [(103, ["moves_while_docked"]), (100, [])])
def test_moving_with_a_jetway(scene, undocked_s, kinds):
    scene.row(0, "A", 0, 90)
    scene.say(20, "A", "docked")
    scene.say(undocked_s, "A", "undocked")
    scene.drive(100, "A", 0, 90, trip(600))
    assert scene.kinds() == kinds


def test_the_share_leaves_out_the_last_half_hour(scene):
    scene.row(0, "A", 0)
    for name, due_s in ("A", 10), ("B", 20), ("C", 3000):
        scene.say(due_s, name, "scheduled", kind="arrival", due_s=due_s)
    scene.say(0, "A", "landed")
    scene.say(70, "A", "on-stand")
    scene.say(3600, "B", "diverted")
    report = scene.audit()
    assert (report.scheduled, report.completed_share, report.diversions, report.late_s) == (2, 0.5, 1, [60])


def test_time_alone_leaves_out_a_stop_on_the_way(scene):
    scene.say(0, "A", "landed")
    end_s = scene.drive(0, "A", 500j, 180, [5, 5, 5, *trip(250)[8:], *[0] * 60, *trip(265)])
    scene.say(end_s, "A", "on-stand")
    (taxi,) = scene.audit().taxis
    assert 0 < taxi.alone_s - taxi.length_m / (15 * KT) < 8  # braking from 15 kt costs under 8 s
    assert taxi.took_s == end_s - 1
    assert taxi.length_m == pytest.approx(taxi.shortest_m, rel=0.03)
