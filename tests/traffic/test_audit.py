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
TRUCK = "TRUCK", 12, 3
RUNWAY = -1000 + 500j, 1000 + 500j


def place(point):
    return PLANE(np.real(point), np.imag(point), inverse=True)[::-1]


class Scene:
    """All are aeroplanes, 40 m long and wide, but for those in `types`. Points are east + north * 1j."""

    def __init__(self, folder):
        self.folder, self.rows, self.events = folder, [], []
        self.types = {"Truck": TRUCK, "Bus": TRUCK, "Heli": ("H60", 18, 12)}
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
        type_, *size = self.types.get(name, ("B738", 40, 40))
        self.rows.append(
            [time_s, name, type_, *place(point), alt / 0.3048, heading, speed / KT, int(alt == 0), *size]
        )

    def drive(self, time_s, name, point, heading, speeds, alt=0, course=None):
        way = np.exp(1j * np.radians(90 - (heading if course is None else course)))
        metres = np.r_[0, np.cumsum(np.convolve(speeds, [0.5, 0.5], "valid"))]
        for i, (passed, speed) in enumerate(zip(metres, speeds, strict=True)):
            self.row(time_s + i, name, point + way * passed, heading, speed, alt)
        return time_s + len(speeds)

    def fly(self, time_s, name, point, heading, alt):
        self.say(self.drive(time_s, name, point, heading, [100] * 11, alt), name, "removed")

    def end(self, time_s):
        self.say(time_s, "nobody", "cancelled")

    def wait(self, time_s, name, other):
        self.say(time_s, name, "waiting", reason="it is in the way", **{"for": other})

    def audit(self, user=None, **options):
        header = "time_s,id,type,lat_deg,lon_deg,alt_ft,heading_deg,speed_kt,on_ground,length_m,span_m"
        rows = (",".join(map(str, row)) for row in sorted(self.rows))
        (self.folder / "tracks.csv").write_text("\n".join([header, *rows]))
        events = sorted(self.events, key=lambda event: event["time_s"])
        (self.folder / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
        return audit(self.folder, self.folder / "net.xml", self.folder / "ends.xml", user, **options)

    def kinds(self, user=None, **options):
        report = self.audit(user, **options)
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
    scene.say(15, "A", "landed")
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


ROLL = [*range(0, 64, 4)]


@pytest.mark.parametrize(("apart", "kinds"), [(2.9 + 11j, ["contacts"]), (3.1 + 11j, [])])
def test_a_vehicle_is_a_box_and_may_appear_anywhere_but_on_another(scene, apart, kinds):
    scene.row(0, "Truck", 300 + 200j)
    scene.row(50, "Bus", 300 + 200j + apart)
    assert scene.kinds() == kinds


@pytest.mark.parametrize(("alt", "kinds"), [(2, ["contacts"]), (15, [])])
def test_a_helicopter_hovers_over_a_vehicle(scene, alt, kinds):
    scene.row(0, "Truck", 300 + 200j)
    scene.row(0, "Heli", 306 + 200j, alt=alt)
    scene.end(100)
    assert scene.kinds() == kinds


@pytest.mark.parametrize("name", ["Truck", "Heli"])
@pytest.mark.parametrize(("speeds", "kinds"), [(ROLL, ["shared_runways"]), (trip(100), [])])
def test_a_vehicle_or_helicopter_on_the_runway_while_an_aeroplane_rolls(scene, name, speeds, kinds):
    scene.row(0, name, 800 + 500j)
    scene.drive(10, "A", RUNWAY[0] + 50, 90, speeds)
    assert scene.kinds() == kinds


def test_a_runway_is_known_by_its_place_and_not_by_its_name(scene):
    ends = scene.folder / "ends.xml"
    far = "".join(f"<threshold><rwy>x</rwy><lat>52.1</lat><lon>{lon}</lon></threshold>" for lon in (-1, -1.1))
    ends.write_text(ends.read_text().replace("</PropertyList>", f"<runway>{far}</runway></PropertyList>"))
    scene.row(0, "Truck", 800 + 500j)
    scene.fly(10, "A", RUNWAY[0] - 500, 90, 15)
    scene.say(15, "A", "landed", runway="10")
    assert scene.kinds() == ["shared_runways"]


@pytest.mark.parametrize(
    ("name", "behind_m", "options", "kinds"),
    [
        ("Viper-2", 60, {}, []),
        ("Viper-2", 30, {}, ["contacts"]),
        ("Cobra-2", 60, {}, []),
        ("Cobra-2", -1500, {}, ["shared_runways"]),
        ("Viper-2", -1500, {"groups": []}, ["shared_runways"]),
    ],
)
def test_one_may_line_up_behind_another(scene, name, behind_m, options, kinds):
    scene.drive(0, "Viper-1", RUNWAY[0] + 100, 90, ROLL)
    scene.row(0, name, RUNWAY[0] + 100 - behind_m, 90)
    assert scene.kinds(**options) == kinds


@pytest.mark.parametrize(("heading", "left"), [(270, False), (90, True)])
def test_a_unit_shares_no_runway_head_on_or_once_it_has_left_its_group(scene, heading, left):
    scene.drive(0, "Viper-1", RUNWAY[0] + 100, 90, ROLL)
    scene.row(0, "Viper-2", RUNWAY[1] - 100, heading)
    if left:
        scene.say(0, "Viper-2", "left-group", group="Viper")
    assert scene.kinds() == ["shared_runways"]


@pytest.mark.parametrize(
    ("point", "timetabled", "kinds"),
    [(250j, False, []), (250j, True, ["removals"]), (300 + 250j, False, ["removals"])],
)
def test_only_an_aircraft_off_the_timetable_appears_on_a_taxiway(scene, point, timetabled, kinds):
    scene.row(0, "A", point)
    if timetabled:
        scene.say(0, "A", "scheduled", kind="departure")
    assert scene.kinds() == kinds


def test_removal_by_command_is_right_anywhere(scene):
    scene.say(scene.drive(0, "A", 0, 0, trip(200)), "A", "removed", reason="by command")
    assert scene.kinds() == []


def terrain_faults(scene, height_m):
    """`height_m` is a function of a point."""

    def ground(places):
        return [height_m(complex(*PLANE(lon, lat))) for lat, lon in places]

    return [fault.what for fault in scene.audit(ground=ground).faults]


@pytest.mark.parametrize("name", ["A", "Truck"])
@pytest.mark.parametrize(
    ("height_m", "faults"),
    [(1, []), (None, []), (3, ["is buried by 3.0 m"]), (-3, ["floats 3.0 m over the ground"])],
)
def test_wheels_are_on_the_ground(scene, name, height_m, faults):
    scene.drive(0, name, 0, 90, trip(600))
    assert terrain_faults(scene, lambda point: height_m if 200 < point.real < 260 else 0) == faults


@pytest.mark.parametrize(
    ("name", "north_m", "ridge_m", "faults"),
    [
        ("A", 2500, 260, []),
        ("A", 2500, 280, ["clears the ground by only 20.0 m"]),
        ("A", 2500, 500, ["flies 200.0 m under the ground"]),
        ("A", 1500, 280, []),
        ("A", 1500, 310, ["flies 10.0 m under the ground"]),
        ("Heli", 2500, 280, []),
        ("Heli", 2500, 310, ["flies 10.0 m under the ground"]),
    ],
)
def test_flying_over_a_ridge(scene, name, north_m, ridge_m, faults):
    scene.fly(0, name, -500 + north_m * 1j, 90, 300)
    assert terrain_faults(scene, lambda point: ridge_m if 150 < point.real < 350 else 0) == faults


def test_those_that_take_one_way_share_their_probes(scene):
    for number in range(10):
        scene.say(
            scene.drive(200 * number, f"A{number}", number / 10, 90, trip(600)), f"A{number}", "removed"
        )
    assert scene.audit(ground=lambda places: [0] * len(places)).clearance.probes < 30


STOPPED = "task-stopped", {"task": "route", "reason": "by command"}


@pytest.mark.parametrize("name", ["A", "Truck"])
@pytest.mark.parametrize(
    ("event", "fields", "kinds"),
    [
        (*STOPPED, []),
        ("task-complete", {"task": "move-to"}, []),
        ("task-stopped", {"task": "route", "reason": "task 5 (wait) took its place"}, []),
        ("task-stopped", {"task": "route", "reason": "task 5 (taxi) took its place"}, ["deadlocks"]),
        ("task-complete", {"task": "taxi", "parent_id": 1}, ["deadlocks"]),
        ("task-complete", {"task": "animate"}, ["deadlocks"]),
    ],
)
def test_standing_is_a_jam_only_with_a_task(scene, name, event, fields, kinds):
    scene.drive(0, name, 0, 0, trip(200))
    scene.say(40, name, event, **fields)
    scene.end(2000)
    assert scene.kinds() == kinds


def test_a_new_order_ends_the_excuse(scene):
    scene.say(scene.drive(0, "Truck", 0, 0, trip(200)), "Truck", STOPPED[0], **STOPPED[1])
    scene.end(2000)
    assert scene.kinds(tasked=[("Truck", 300)]) == ["deadlocks"]
    scene.drive(300, "Truck", 200j, 0, trip(100))
    assert scene.kinds() == ["deadlocks"]


@pytest.mark.parametrize(("until_s", "kinds"), [(1500, []), (500, ["deadlocks"])])
def test_a_queue_is_excused_for_as_long_as_its_head_is(scene, until_s, kinds):
    scene.row(0, "Truck", 400j)
    scene.row(0, "A", 300j)
    scene.row(0, "B", 200j)
    scene.wait(5, "A", "Truck")
    scene.wait(5, "B", "A")
    scene.end(2000)
    report = scene.audit(excused=[("Truck", 0, until_s)])
    assert {fault.ids for fault in report.faults} == ({("A",), ("B",), ("Truck",)} if kinds else set())


@pytest.mark.parametrize(("end_s", "kinds"), [(1400, []), (2900, ["deadlocks"])])
def test_a_flight_must_go_on_after_it_was_told_to_wait(scene, end_s, kinds):
    scene.say(0, "A", "scheduled", kind="departure", due_s=9000)
    scene.drive(0, "A", 0, 0, trip(200))
    scene.say(1350, "A", "task-complete", task="wait")
    scene.end(end_s)
    assert scene.kinds() == kinds


@pytest.mark.parametrize("appears", [True, False])
@pytest.mark.parametrize(("stopped", "kinds"), [(False, ["deadlocks"]), (True, [])])
def test_waiting_for_good_to_leave_a_stand_or_to_appear(scene, appears, stopped, kinds):
    scene.row(0, "B", STANDS[2])
    if appears:
        scene.row(0, "A", STANDS[0])
    scene.wait(10, "A", "B")
    if stopped:
        scene.say(20, "B", STOPPED[0], **STOPPED[1])
    scene.end(2000)
    assert scene.kinds() == kinds


def test_distance_from_the_pavement_is_a_measure_and_no_fault(scene):
    scene.drive(0, "Truck", 40 + 100j, 0, trip(200))
    scene.drive(0, "Bus", 600 + 100j, 0, trip(200))
    scene.types["Far"] = TRUCK
    scene.drive(100, "Far", 9000, 0, trip(200))
    report = scene.audit()
    assert not report.faults
    assert report.off_pavement_m() == pytest.approx(40, abs=0.1)
    assert report.off_pavement_m(name="Bus") == pytest.approx(0, abs=0.1)
