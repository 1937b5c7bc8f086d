"""The check tells the truth; and scripts, types and notation for writers."""

import gc
import json

import pytest
from pydantic import ValidationError

from fgai.bridge.offline import Offline
from fgai.bridge.reporter import Silent
from fgai.files.missions import load_mission
from fgai.files.resources import EXAMPLES
from fgai.link.installation import Installation
from fgai.routes.mission import Waypoint
from fgai.tasks.job import Job
from fgai.world.ground import Water
from tests.missions import random_missions
from tests.support.paths import corpus
from tests.support.play import group, point

RAMP, LANDING = ({"type": each, "airport": "XMPL"} for each in ("takeoff-ramp", "landing"))
OUT = {"latitude-deg": 52.55, "longitude-deg": 0.2, "altitude-ft": 5000}


class Desk(Silent):
    """A world with no simulator, and a folder of missions."""

    def __init__(self, folder, **options):
        self.folder, self.problems = folder, []
        self.offline = Offline(Installation(None, None), [EXAMPLES / "scenery"], self, **options)
        self.simulation, self.events = self.offline.simulation, []

    def problem(self, text):
        self.problems.append(text)

    def write(self, *groups, **more):
        path = self.folder / "my mission.json"
        path.write_text(json.dumps({"start-time": "12:00:00", "group": groups, **more}, indent=1))
        return path

    def check(self, *groups):
        simulation = self.simulation
        plain = load_mission(
            self.write(*groups), simulation.all_types(), simulation.tasks.airports, simulation.parse_task
        )
        return self.offline.playing.tried(plain, 600.0)

    def send(self, line, ok=True):
        reply = self.offline.registry.execute(line if isinstance(line, str) else json.dumps(line))
        assert reply.ok == ok, reply.text
        return reply.data if ok else reply.text

    def run(self, seconds):
        for _ in range(seconds):
            self.events += [each.record() for each in self.offline.step(1).events]
        return self


@pytest.fixture
def desk(tmp_path):
    found = Desk(tmp_path)
    yield found


def flight(*route, type="F16", **more):
    return {"name": "Jet", "type": type, "waypoint": route, **more}


@pytest.mark.parametrize(
    ("plan", "code", "number", "cure"),
    [
        (flight(RAMP, OUT, units=8), "too-few-stands", 0, "Set units to 6"),
        (flight(OUT, LANDING, type="B744"), "runway-unfit", 1, "needs 2461 m"),
        (flight(RAMP | {"stand": "1"}, OUT, type="A388"), "stand-unfit", 0, "not wide enough"),
        (flight(OUT, OUT | {"type": "landing"}), "no-airport", 1, "Add one"),
        (flight(RAMP, OUT | {"time": "12:04:00"}), "time-unreachable", 1, "that can be met is 12:07"),
        (flight(RAMP, OUT | {"time": "12:00:20"}), "too-fast", 1, "that can be met is 12:07"),
        (flight(RAMP | {"time-locked": False}, OUT | {"time": "12:04:00"}), "before-start", 1, "is 12:07"),
        (flight(RAMP, OUT | {"time": "13:00:00"}), "too-slow", 1, "earlier"),
        (group(point(0, 0), point(10, 0, altitude_ft="FL350")), "altitude-unreachable", 1, "Give it 11,"),
        (
            flight(OUT | {"altitude-ft": -500}, OUT | {"longitude-deg": 0.0}),
            "under-ground",
            0,
            "500 ft or more",
        ),
        (flight(OUT, OUT | {"longitude-deg": -40}), "low-fuel", 1, "refuel"),
    ],
)
def test_what_cannot_be_flown_is_an_error_with_its_line_and_cure(desk, plan, code, number, cure):
    checked = desk.check(plan)
    pairs = zip(checked.groups[0].solution.errors, checked.groups[0].faults, strict=True)
    error, fault = next(each for each in pairs if each[0].code == code)
    assert error.waypoints[-1] == number and cure in error.message and not checked.valid
    opening = [n + 1 for n, line in enumerate(checked.path.read_text().splitlines()) if line == "    {"]
    assert fault.line == opening[number]


@pytest.mark.parametrize(("type_", "is_wet"), [("TRUCK", True), ("YACHT", False)])
def test_a_waypoint_on_the_wrong_surface_is_an_error(desk, monkeypatch, type_, is_wet):
    shore_deg = point(1, 0)["longitude-deg"]
    monkeypatch.setattr(
        "fgai.files.terrain.TerrainFiles.elevation_m",
        lambda self, place: Water(0.0) if (place.lon_deg > shore_deg) == is_wet else 9.0,
    )
    (error,) = desk.check(flight(point(0, 0), point(2, 0), type=type_)).groups[0].solution.errors
    assert (error.code, error.waypoints) == ("wrong-surface", (1,))


@pytest.mark.parametrize(
    ("action", "warns"),
    [
        ({"type": "orbit"}, True),
        ({"type": "sequence", "task": ["jettison", "wait"]}, True),
        ({"type": "orbit", "stop-when": {"flag": "from a script"}}, False),
    ],
)
def test_nothing_is_promised_after_an_action_with_no_known_end(desk, action, warns):
    checked = desk.check(group(point(0, 0), point(10, 0, action=action), point(40, 0)))
    assert checked.valid and [each.time_s is None for each in checked.groups[0].waypoints] == [
        False,
        False,
        True,
    ]
    assert ["never ends" in each.message for each in checked.warnings] == [True] * warns


def test_the_times_of_a_group_that_waits_for_another_are_put_off(desk):
    waits = group(point(0, 50), point(20, 50, time="12:02:30"), name="Late")
    waits["start-when"] = point(20, 0, who="Viper", within_m=1000)
    checked = desk.check(group(point(0, 0), point(40, 0, speed_kt=300)), waits)
    start_s = 19_000 / (300 * 0.5144)
    assert checked.valid and not checked.warnings
    assert [each.time_s for each in checked.groups[1].waypoints] == pytest.approx(
        [start_s, start_s + 150], abs=1
    )


def test_a_ramp_start_that_is_left_open_is_early_enough(desk):
    plan = flight(RAMP | {"time-locked": False}, OUT | {"speed-kt": 300, "time": "12:20:00"}, units=2)
    start_s = desk.check(plan).groups[0].waypoints[0].time_s
    desk.send({"command": "load", "file": str(desk.write(plan))})
    times_s = [each["time_s"] for each in desk.run(1210).events if each["event"] == "waypoint"]
    assert times_s == pytest.approx([start_s, 1200], abs=1) and start_s < 800


@pytest.mark.parametrize(
    "count", [2, pytest.param(300, marks=[pytest.mark.audit, pytest.mark.timeout(3600)])]
)
def test_random_missions_are_refused_truly_or_fly_as_checked(count):
    corpus()
    regions = random_missions.REGIONS if count > 100 else [("BIKF", "BIRK")]
    counts, faults, _ = random_missions.run(range(count), "0", regions)
    assert faults == [] and counts["valid"] >= count / 3


def test_a_script_loads_and_unloads_a_mission(desk):
    field = point(9, 9, name="Field")
    path = desk.write(group(point(0, 0), point(90, 0), units=2), minefield=field)
    assert desk.run(5).send({"command": "load", "file": str(path)})["groups"] == ["Viper"]
    assert "Unload it first" in desk.send({"command": "load", "file": str(path)}, ok=False)
    assert desk.run(65).send("clock")["time"] == "12:01:05"
    assert desk.send("read Viper-2 altitude-ft") == pytest.approx(8000, abs=5)
    assert desk.send("read Viper")["speed-kt"] == pytest.approx(250, abs=1)
    assert [each["name"] for each in desk.send("missions")] == ["my mission"]
    desk.send("unload 'My Mission'")
    assert desk.run(1).send("list") == desk.send("missions") == []
    desk.send({"command": "load", "file": "sent.json", "content": json.loads(path.read_text())})
    assert len(desk.run(1).send("list")) == 4
    assert "missing.xml" in desk.send("load missing.xml", ok=False)


def test_a_script_creates_a_group_and_sets_flags(desk):
    line = (
        "create Hog A-10 units=2 start-when/flag=go waypoint/latitude-deg='N52 30' waypoint/longitude-deg=1"
    )
    assert "no altitude" in desk.send(line, ok=False) and desk.send("list") == []
    assert desk.send(f"{line} waypoint/altitude-ft=FL125")["id"] == "Hog"
    assert "not known" in desk.run(5).send("read Hog altitude-ft", ok=False) and desk.send("flag go") is False
    assert desk.send("flag go true") is True
    row = next(each for each in desk.run(2).send("list") if each["id"] == "Hog-1")
    assert (row["type"], row["altitude-ft"], row["latitude-deg"]) == (
        "A10",
        12_500,
        pytest.approx(52.5, abs=0.01),
    )


def test_a_writers_types_load_from_three_places(tmp_path, monkeypatch):
    monkeypatch.setenv("FGAI_SETTINGS", str(tmp_path / "home" / "settings.toml"))
    for place, name in ("home/types", "MINE"), ("scenery/Types", "LOCAL"), ("missions/TYPES", "BESIDE"):
        (tmp_path / place).mkdir(parents=True)
        (tmp_path / place / "own.ac").write_text("AC3Db")
        fields = f"<name>{name}</name><based-on>F16</based-on><model>own.ac</model>"
        (tmp_path / place / f"{name}.xml").write_text(f"<PropertyList>{fields}</PropertyList>")
    (tmp_path / "missions/TYPES/broken.xml").write_text(
        "<PropertyList>\n<based-on>F61</based-on></PropertyList>"
    )
    desk = Desk(tmp_path / "missions")
    desk.offline = Offline(Installation(None, None), [tmp_path / "scenery"], desk)
    desk.simulation = desk.offline.simulation
    groups = [
        group(point(0, 9 * n), name=name, type=name)
        for n, name in enumerate(["mine", "Local", "BESIDE", "B737"])
    ]
    checked = desk.check(*groups)
    assert checked.valid and checked.groups[2].type.model == str(tmp_path / "missions/TYPES/own.ac")
    assert [each.type.name for each in checked.groups] == ["MINE", "LOCAL", "BESIDE", "B737"]
    (fault,) = desk.check(group(point(0, 0), type="broken")).groups[0].faults
    assert "broken.xml:2" in fault.message and "F61" in fault.message


@pytest.mark.parametrize("trusted", [False, True])
def test_a_model_that_may_hold_code_needs_trust(tmp_path, trusted):
    (tmp_path / "types").mkdir()
    (tmp_path / "model.xml").write_text("<PropertyList><nasal/></PropertyList>")
    fields = "<name>X</name><based-on>F16</based-on><model>model.xml</model>"
    (tmp_path / "types/X.xml").write_text(f"<PropertyList>{fields}</PropertyList>")
    desk = Desk(tmp_path, trusts_missions=trusted)
    reply = desk.send({"command": "load", "file": str(desk.write(group(point(0, 0), type="X")))})
    assert len(reply["groups"]) == trusted and ["--trust-missions" in it for it in reply["problems"]] == [
        True
    ] * (not trusted)


@pytest.mark.parametrize(
    ("latitude", "longitude"),
    [
        ("N51 28.5", "W0 27"), ("51°28'30\"N", "0°27'W"), ("51 28 30 n", "-0 27"), ("5128.5N", "00027W"),
        ("N512830", "W0002700"), ("51:28:30", "0.45W"), ("51.475", "-4.5e-1"),
    ],
)  # fmt: skip
def test_degrees_as_pilots_type_them(latitude, longitude):
    waypoint = Waypoint(latitude_deg=latitude, longitude_deg=longitude, altitude_ft="fl 125")
    assert (*waypoint.position, waypoint.altitude_ft) == pytest.approx((51.475, -0.45, 12_500))


@pytest.mark.parametrize(
    ("latitude", "cause"), [("W22 30", "swapped"), ("N51 60", "under 60"), ("N91", "90")]
)
def test_degrees_that_cannot_be(latitude, cause):
    with pytest.raises(ValidationError, match=cause):
        Waypoint(latitude_deg=latitude, longitude_deg=0)


def test_an_aircraft_that_has_a_route_is_not_told_to_hold_after_its_take_off(desk):
    path = desk.write({"name": "Out", "type": "B738", "waypoint": [RAMP | {"type": "takeoff-runway"}, OUT]})
    desk.send({"command": "load", "file": str(path)})
    said = [each.record().get("text", "") for outputs in desk.offline.steps(150) for each in outputs.events]
    assert any("cleared for take-off" in each for each in said) and not any(
        "hold at" in each for each in said
    )


def test_a_trial_flight_leaves_no_task_for_the_garbage_collector_to_close(tmp_path):
    """A clean-up that it runs while the terrain is being read would wait for the terrain for ever."""

    def begun():
        return {each for each in gc.get_objects() if isinstance(each, Job) and each.steps}

    desk, before = Desk(tmp_path), begun()
    gc.disable()
    try:
        checked = desk.check(
            {"name": "Out", "type": "B738", "waypoint": [RAMP, OUT]},
            {"name": "In", "type": "C172", "waypoint": [OUT, LANDING]},
        )
        assert checked.valid and begun() <= before
    finally:
        gc.enable()
