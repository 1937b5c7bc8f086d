"""Options that act by themselves, fuel, escorts, decks, conditions and trust. Tracks and events are read."""

import itertools

import pytest

from fgai.world.ground import Water
from fgai.world.track import Pose
from tests.support.battle import apart_m, attack, force, run_until, targets
from tests.support.play import Play, group, metres, point
from tests.support.sea import Sea, commander, goal, ships

XMPL = {"latitude-deg": 52.55, "longitude-deg": 0.3}


def aloft(east_km, north_km, feet=8000, **more):
    return point(east_km, north_km, altitude_ft=feet, **more)


def least_apart_m(play, names, since_s=0):
    times_s = [each for each in play.samples[names[0]] if each >= since_s]
    return min(apart_m(play, a, b, each) for a, b in itertools.combinations(names, 2) for each in times_s)


@pytest.mark.parametrize(
    ("roe", "fires"), [("return-fire", True), ("weapons-free", True), ("weapons-hold", False)]
)
def test_a_unit_fires_back_and_keeps_to_its_route(tmp_path, roe, fires):
    tank = force("Ret", "TANK", "BLUE", point(0, 0), point(1, 0), options={"roe": roe})
    play = Play(
        tmp_path, tank, force("Agg", "HUMVEE", "RED", point(0.3, 0.5, time="08:00:20"), do=attack("Ret"))
    )
    assert not play.run(19).seen("shot")
    assert targets(play.run(150), "Ret") == ["Agg"] * fires
    assert metres(play.pose("Ret"), point(1, 0)) < 25


@pytest.mark.parametrize(("roe", "victims"), [("weapons-free", ["Over"]), ("return-fire", [])])
def test_air_defence_engages_enemy_aircraft_alone(tmp_path, roe, victims):
    site, truck = (
        force("Site", "SAM", "RED", point(0, 0), options={"roe": roe}),
        force("T", "TRUCK", "BLUE", point(1, 0)),
    )
    over, friend = (
        force(*each, aloft(-20, y, 3000), aloft(20, y, 3000))
        for *each, y in (("Over", "C130", "BLUE", 2), ("Own", "C130", "RED", -3))
    )
    assert targets(Play(tmp_path, site, truck, over, friend).run(200), "Site") == victims


def test_an_aircraft_under_fire_reacts_as_its_option_says(tmp_path):
    def flown(reaction):
        route = [
            XMPL | {"altitude-ft": 3000},
            XMPL | {"longitude-deg": -0.6},
            {"type": "landing", "airport": "XMPL"},
        ]
        flight = force("Hog", "A10", "BLUE", *route, options={"under-fire": reaction})
        return Play(
            tmp_path, flight, force("Site", "SAM", "RED", {"latitude-deg": 52.56, "longitude-deg": 0.15})
        ).run(70)

    ignores, evades, fights, aborts = map(flown, ("ignore", "evade", "fight-back", "abort"))
    assert all(each.seen("shot", id="Site") for each in (ignores, evades, fights, aborts))

    def aside_m(play):
        return max(abs(pose.lat_deg - 52.55) for pose in play.samples["Hog"].values()) * 111_000

    assert aside_m(ignores) < 150 and aside_m(evades) > 1500 and not ignores.seen("combat-state", id="Hog")
    assert fights.seen("combat-state", id="Hog", target="Site") and not evades.seen("combat-state", id="Hog")
    assert aborts.seen("returning", to="XMPL") and aborts.seen("task-stopped", task="mission")


@pytest.mark.parametrize("swept", [True, False])
def test_a_commander_keeps_its_convoy_out_of_a_known_field(tmp_path, swept):
    field = point(3.5, 0, name="Gap", country="RED", course_deg=90, length_m=600, width_m=500, mines=40)
    groups = [
        ships("HX", "CARGO", "SWE", (0, 0), (7, 0), units=2),
        ships("Broom", "MINESWEEPER", "SWE", (3, 3)),
    ]
    script = goal("mines_sweeping" if swept else "coast_defense")
    sea = Sea(tmp_path, script, group=groups, commander=commander("SWE"), minefield=field).run(
        3200 if swept else 1500
    )
    assert not sea.seen("mine-struck") and len(sea.seen("convoy-arrived")) == 2 and not sea.collisions()
    assert [each["by"] for each in sea.seen("avoiding-mines")] == ["waiting" if swept else "going round"]


def test_two_pairs_take_turns_at_a_tanker_and_never_touch(tmp_path):
    orbit = {"type": "orbit", "pattern": "racetrack", "speed-kt": 300}
    refuel = {"type": "refuel", "target": "Shell"}
    pairs = (
        group(aloft(x, -9, 18_000, action=refuel), aloft(0, -90, 18_000), name=n, type="F16", units=2)
        for n, x in (("A", 0), ("B", 6))
    )
    play = Play(tmp_path, group(aloft(0, 0, 20_000, action=orbit), name="Shell", type="K35R"), *pairs)
    units = ["A-1", "A-2", "B-1", "B-2"]
    for name in units:
        play.world.find(name).fuelled_s = -3000
    while (
        len(play.seen("task-complete", task="refuel", issuer="B"))
        + len(play.seen("task-complete", task="refuel", issuer="A"))
        < 6
    ):
        assert play.run(10).world.now_s < 1500 and not play.seen("task-failed")
    spans = sorted(
        (
            play.seen("refuel-started", id=each)[0]["time_s"],
            play.seen("refuel-ended", id=each)[0]["time_s"],
            each,
        )
        for each in units
    )
    assert all(before[1] <= after[0] for before, after in itertools.pairwise(spans))
    assert all(
        apart_m(play, name, "Shell", round(end_s) - 5) < 55 and end_s - start_s > 60
        for start_s, end_s, name in spans
    )
    assert all(play.send(f"read {name} fuel-norm") > 0.88 for name in units)
    assert least_apart_m(play, units) > 17 and least_apart_m(play, ["Shell", "B-1"]) > 30
    assert "is no tanker" in play.refusal("task A-1 refuel B")


def test_groups_that_follow_one_target_take_separate_places(tmp_path):
    follow = {"type": "follow", "target": "Shell"}
    flights = [
        group(aloft(x, -5, 18_000, action=follow), name=f"R{x}", type="F16", units=2) for x in (0, 3, 6)
    ]
    play = Play(
        tmp_path, group(aloft(0, 0, 20_000), aloft(0, 200, 20_000), name="Shell", type="K35R"), *flights
    ).run(300)
    units = [f"R{x}-{n}" for x in (0, 3, 6) for n in (1, 2)]
    assert all(apart_m(play, each, "Shell", 300) < 400 for each in units)
    assert least_apart_m(play, units) > 17 and least_apart_m(play, units, 280) > 30


@pytest.mark.parametrize(("option", "returns"), [("return", True), ("ignore", False)])
def test_with_low_fuel_it_lands_with_a_reserve(tmp_path, option, returns):
    station = XMPL | {"altitude-ft": 9000, "action": {"type": "orbit"}}
    play = Play(
        tmp_path,
        {
            "name": "Viper",
            "type": "F16",
            "options": {"low-fuel": option},
            "waypoint": [{"type": "takeoff-runway", "airport": "XMPL"}, station],
        },
    )
    play.run(300).world.find("Viper").fuelled_s = -7000
    play.run(1100)
    assert bool(play.seen("returning", to="XMPL")) == bool(play.seen("landed")) == returns
    assert not returns or 0.05 < 1 - (play.seen("landed")[0]["time_s"] + 7000) / 9000 < 0.16


def test_one_with_no_base_finds_an_airport(tmp_path):
    play = Play(tmp_path, group(XMPL | {"action": {"type": "orbit"}}, type="F16"))
    play.run(5).world.find("Viper").fuelled_s = -7000
    assert run_until(play, "landed", 1500)["airport"] == "XMPL"


def test_an_escort_fights_off_an_attacker_and_comes_back(tmp_path):
    herc = force("Herc", "C130", "BLUE", aloft(0, 0), aloft(0, 150))
    guard = force("Eagle", "F15", "BLUE", aloft(0, -3), do={"type": "escort", "target": "Herc"}, units=2)
    bandit = force("Bandit", "C130", "RED", aloft(12, 40), aloft(12, -50))
    far = force("Far", "C130", "RED", aloft(35, 40), aloft(35, -50))
    play = Play(tmp_path, herc, guard, bandit, far).run(420)
    assert [each["id"] for each in play.seen("destroyed")] == ["Bandit"]
    assert 300 < apart_m(play, "Eagle-1", "Herc", 420) < 600


def test_a_helicopter_lands_on_a_ship_under_way_rides_it_and_leaves(tmp_path):
    flight = {
        "name": "Lynx",
        "type": "LYNX",
        "waypoint": [point(0, 6, type="takeoff-ramp"), aloft(0, 3, 600), {"type": "landing", "ship": "Kent"}],
    }
    play = Play(
        tmp_path,
        ships("Kent", "FRIGATE", "ENG", (0, 0), (6, 0), (9, 4)),
        flight,
        ground=lambda place: 40.0 * (place.lat_deg > 60.05),
    )
    landed_s = round(run_until(play, "landed", 900, ship="Kent")["time_s"]) + 1
    own, ship = play.run(450).samples["Lynx"], play.samples["Kent"]
    assert (
        ship[landed_s].speed_mps > 8 and abs(ship[landed_s].heading_deg - play.pose("Kent").heading_deg) > 30
    )
    for time_s in range(landed_s, round(play.world.now_s)):
        assert metres(own[time_s], ship[time_s]) == pytest.approx(55, abs=1) and own[time_s].on_ground
        assert own[time_s].alt_m == pytest.approx(6.39, abs=0.05)
    play.send("task Lynx take-off")
    play.send({"command": "plan", "name": "Lynx", "type": "land"} | point(3, 7))
    play.run(400)
    assert metres(play.pose("Lynx"), point(3, 7)) < 1 and play.pose("Lynx").alt_m == pytest.approx(40)
    steps = [(metres(a, b), abs(a.alt_m - b.alt_m)) for a, b in itertools.pairwise(own.values())]
    assert max(abs(a[0] - b[0]) for a, b in itertools.pairwise(steps)) < 5 and max(up for _, up in steps) < 13


def test_a_helicopter_does_not_land_on_water(tmp_path):
    play = Play(
        tmp_path,
        group(aloft(0, 0, 500), point(5, 0, type="landing"), type="LYNX"),
        ground=lambda place: Water(0.0),
    )
    assert "on water" in run_until(play, "task-failed", 100)["reason"]


@pytest.mark.parametrize("bar", [lambda inside_m: Water(40.0), lambda inside_m: 40.0 + inside_m])
def test_vehicles_go_in_column_round_water_and_steep_ground(tmp_path, bar):
    def ground(place):
        inside_m = 400 - metres(place, point(1.5, 0))
        return bar(inside_m) if inside_m > 0 else 40.0

    play = Play(tmp_path, ships("Trucks", "TRUCK", "", (0, 0), (3, 0), units=3), ground=ground).run(330)
    units = [f"Trucks-{n}" for n in (1, 2, 3)]
    assert (
        all(play.closest(point(1.5, 0), each)[1] > 400 for each in units) and least_apart_m(play, units) > 9
    )
    assert metres(play.pose(units[0]), point(3, 0)) < 5 and not play.seen("task-failed")
    assert len({round(play.samples[each][2].lat_deg, 4) for each in units}) == 1


def test_a_vehicle_stops_at_the_shore_and_says_so(tmp_path):
    shore_deg = point(1, 0)["longitude-deg"]
    truck = ships("Truck", "TRUCK", "", (0, 0), (2, 0))
    play = Play(tmp_path, truck, ground=lambda place: Water(0.0) if place.lon_deg > shore_deg else -3.0).run(
        150
    )
    assert "water" in play.seen("fell-short")[0]["reason"] and play.pose("Truck").lon_deg > shore_deg - 0.002
    assert max(pose.lon_deg for pose in play.samples["Truck"].values()) < shore_deg


def test_say_is_a_call_on_its_frequency_or_else_a_message(tmp_path):
    says = [{"type": "say", "text": text} for text in ("Hello", "First | call", "Second call")]
    actions = [says[0], {"type": "set-frequency", "mhz": 127.5}, *says[1:]]
    user = Pose(60.0, -20.1, 900.0, 0.0, on_ground=False)
    for tuned, heard in ("118.1", 0), ("127.5", 2):
        play = Play(tmp_path, group(point(0, 0), point(2, 0, action=actions), point(40, 0)))
        play.run(40, user=user, properties={"/fgai/radio/tuned": tuned})
        calls = [
            (each["frequency_mhz"], each["from"], each["to"], each["text"]) for each in play.seen("radio")
        ]
        assert calls == [(127.5, "Viper", "user", "First call"), (127.5, "Viper", "user", "Second call")]
        assert play.writes[0] == ("/sim/messages/ai-plane", "Viper: Hello") and len(play.writes) == 1 + heard


@pytest.mark.parametrize(
    ("condition", "is_true"),
    [
        ({"reading": "altitude-ft", "above": "FL90"}, lambda pose: pose.alt_m > 2743.2),
        ({"reading": "height-ft", "above": 9000}, lambda pose: pose.alt_m > 2783.2),
        ({"reading": "speed-kt", "above": 330}, lambda pose: pose.speed_mps > 169.77),
        (point(8, 0, within_m=2000), lambda pose: metres(pose, point(8, 0)) < 2000),
    ],
)
def test_a_group_is_activated_by_a_condition_and_its_times_wait(tmp_path, condition, is_true):
    climbs = group(aloft(0, 0), aloft(1, 0, speed_kt=250), aloft(60, 0, 15_000, speed_kt=400), units=2)
    waits = group(aloft(0, 50), aloft(20, 50, time="08:02:30"), name="Late") | {
        "start-when": condition | {"who": "Viper"}
    }
    play = Play(tmp_path, climbs, waits).run(300)
    true_s = min(time_s for time_s, pose in play.samples["Viper-1"].items() if is_true(pose))
    assert min(play.samples["Late"]) == pytest.approx(true_s, abs=1) and true_s > 10
    assert play.closest(point(20, 50), "Late")[0] == pytest.approx(true_s + 150, abs=2)


def test_conditions_on_damage_destruction_and_fuel(tmp_path):
    def flag(name, **condition):
        return {"type": "whenever", "when": condition, "task": {"type": "set-flag", "flag": name}}

    watch = [
        attack("Prey"),
        flag("hurt", who="Prey", reading="damage-norm", above=0.4),
        flag("dead", who="Prey", reading="destroyed"),
        flag("thirsty", reading="fuel-norm", below=0.999),
    ]
    play = Play(
        tmp_path,
        force("Tank", "TANK", "RED", point(0, 0), do=watch[::-1]),
        force("Prey", "TRUCK", "BLUE", point(0.5, 0), units=2),
    ).run(200)
    first_s, last_s = (each["time_s"] for each in play.seen("destroyed"))
    set_s = {each["flag"]: each["time_s"] for each in play.seen("task-complete", task="set-flag")}
    assert (
        set_s["hurt"] <= first_s + 0.5
        and set_s["dead"] == pytest.approx(last_s, abs=0.6)
        and first_s < last_s
    )
    assert set_s["thirsty"] == pytest.approx(3.6 * play.world.find("Tank").type.endurance_h, abs=1)
    assert play.send("read Prey destroyed") is True and play.send("flags") == dict.fromkeys(set_s, True)


@pytest.mark.parametrize(
    "path",
    [
        "/nasal/evil/script", "/nasal[00]/x", "/input/keyboard/key[5]/binding/script",
        "/sim/multiplay/txhost", "/sim/terrasync/scenery-dir", "/sim/gui/style", "/ai/models/static/path",
        "/fgai/commands/x", "/logging/log/enabled", "/my/own/Log-File",
    ],
)  # fmt: skip
def test_a_strangers_mission_sets_no_property_that_does_harm(tmp_path, path):
    write = {"type": "set-property", "property": path, "value": "x"}
    hidden = [
        {"type": "whenever", "when": {"duration-s": 1}, "task": write},
        {"type": "route", "waypoint": aloft(1, 0, action=write)},
    ]
    harmless = {"type": "set-property", "property": "/controls/gear/gear-down", "value": True}
    play = Play(tmp_path, group(point(0, 0, action=[write, harmless, *hidden]))).run(60)
    assert play.writes == [("/controls/gear/gear-down", True)]
    assert len({each["time_s"] for each in play.seen("task-failed")}) > 3
    assert all("--trust-missions" in each["reason"] for each in play.seen("task-failed"))
    play.send(f"task Viper set-property {path} mine")
    assert play.run(1).writes[-1][1] == "mine"
