"""Several jetways at one aircraft, on made-up gates. Nothing is drawn, as for the user's aircraft."""

import random

import numpy as np
import pytest

from fgai.jetways.arm import Arm, first_in_the_way
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.gate import ConnectJetways, ReleaseJetways, connect_jetways, release_jetways
from fgai.jetways.docking.retract import Retract
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import shifted
from fgai.jetways.kinematics import Joints
from fgai.jetways.outline import Outline
from fgai.world.errors import FgaiError
from fgai.world.geodesy import offset
from fgai.world.track import Pose, Track
from fgai.world.types import BodyPoint
from tests.support.gate_geometry import Film, skin
from tests.support.jetway_scene import APRON, B738, TYPES, Scene

B77W, A388 = TYPES["B77W"], TYPES["A388"]
# The type, and each jetway's rotunda (ahead of the aircraft and to its right), rest pose and heading.
GATES = {
    "apart": (B77W, [(46, -16), (28, -26, (), -50)]),
    "one behind the other": (
        B77W,
        [(45, -14, (3,)), (37, -22, (), -10)],
    ),  # the second crosses the first's place
    "three": (A388, [(50.5, -12), (36.5, -19, (), -15), (28.5, -25, (0, 0, 5), -50)]),
}
NAMES = ("Gate 9", "Gate 9 (2)", "Gate 9 (3)")


@pytest.fixture
def scene():
    return Scene()


def gate(scene, layout, names=NAMES):
    """The tunnels are let slope enough for an A380's upper deck."""
    type_, places = GATES[layout]
    jetways = [
        scene.build(name, *place, max_pitch_deg=13) for name, place in zip(names, places, strict=False)
    ]
    aircraft = scene.stand("ICE1", type_.model_copy(update={"name": "MADE"}), APRON)
    aircraft.show(None)
    return aircraft, jetways, Film(scene, jetways)


def states(jetways):
    return [jetway.state for jetway in jetways]


def doors(scene):
    return {event.details["jetway"]: event.details["door"] for event in scene.events("docked")}


@pytest.mark.parametrize("names", [NAMES, ("North", "7", "B")])
@pytest.mark.parametrize("layout", GATES)
def test_one_order_works_the_whole_group(scene, layout, names):
    aircraft, jetways, film = gate(scene, layout, names)
    job = scene.manager.start(jetways[0], Dock())
    film.run_out()
    assert job.state == "done" and doors(scene) == {each.id: door for door, each in enumerate(jetways, 1)}
    assert max(film.gap_m(each, aircraft, door) for door, each in enumerate(jetways, 1)) < 0.05
    job = scene.manager.start(jetways[-1], Retract())
    film.run_out()
    assert job.state == "done" and set(states(jetways)) == {"parked"} and not aircraft.attached
    assert film.least_gap_m() > 0.1 and not film.touches(aircraft)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("layout", GATES)
def test_any_orders_at_any_moments_are_safe_and_smooth(scene, layout, seed):
    aircraft, jetways, film = gate(scene, layout)
    draw = random.Random(seed)
    for _ in range(14):
        jetway, door = draw.choice(jetways), draw.randint(1, len(jetways))
        task = draw.choice([Dock(), Dock(), Dock(door=door), Retract(), Retract(alone=True), None])
        try:
            scene.manager.start(jetway, task) if task else scene.manager.stop(jetway, "told to")
        except FgaiError:
            assert task.model_fields_set or set(states(jetways)) != {"parked"}
        film.run(draw.choice([1, 3, 9, 17, 30, 70]))
    for task, state in ((ReleaseJetways(), "parked"), (ConnectJetways(), "docked")):
        job = scene.manager.start(aircraft, task)
        film.run_out()
        assert job.state == "done" and set(states(jetways)) == {state}
    assert film.least_gap_m() > 0.1 and film.top_acceleration_mps2() < 0.3
    assert not film.touches(aircraft)


def test_one_is_worked_alone_unless_another_is_in_its_way(scene):
    _, (first, second), _ = gate(scene, "one behind the other")
    with pytest.raises(FgaiError, match='"Gate 9" is in the way'):
        scene.manager.start(second, Dock(door=2))
    with pytest.raises(FgaiError, match="no door 3"):
        scene.manager.start(second, Dock(door=3))
    scene.do(first, Dock(door=1))
    assert states([first, second]) == ["docked", "parked"]
    scene.do(second, Dock(door=2))
    with pytest.raises(FgaiError, match=r'"Gate 9 \(2\)" is in the way of "Gate 9". Retract it first'):
        scene.manager.start(first, Retract(alone=True))
    scene.do(second, Retract(alone=True))
    assert states([first, second]) == ["docked", "parked"]


def test_the_stands_name_works_its_group_when_only_the_second_reaches(scene):
    first, second = scene.build(NAMES[0], 65, -16), scene.build(NAMES[1], 31, -15)
    scene.stand("ICE1", B738, APRON)
    assert scene.do(first, Dock()).state == "done" and states([first, second]) == ["parked", "docked"]
    assert scene.do(first, Retract()).state == "done" and second.state == "parked"


def test_connecting_twice_disturbs_nothing_and_releasing_nothing_is_harmless(scene):
    aircraft, jetways, film = gate(scene, "apart")
    assert scene.do(aircraft, ReleaseJetways()).state == "done"
    jobs = connect_jetways(scene.manager, aircraft, "user")
    for seconds in (10, 100):
        film.run(seconds)
        curves = [dict(each.curves) for each in jetways]
        assert scene.do(aircraft, ConnectJetways()).state == "done"
        assert [each.curves for each in jetways] == curves
    assert [job.state for job in jobs] == ["done"] * 2 and len(scene.events("docked")) == 2


def test_releasing_cancels_a_call_of_the_same_moment(scene):
    aircraft, jetways, _ = gate(scene, "apart")
    connect_jetways(scene.manager, aircraft, "user")
    release_jetways(scene.manager, aircraft, "user")
    scene.wait(100)
    assert states(jetways) == ["parked"] * 2 and not aircraft.attached


@pytest.mark.parametrize("after_s", [20, 60, 200])
def test_they_park_in_turn_when_the_aircraft_vanishes(scene, after_s):
    aircraft, jetways, film = gate(scene, "one behind the other")
    scene.manager.start(aircraft, ConnectJetways())
    film.run(after_s)
    scene.world.remove(aircraft)
    film.run_out()
    assert states(jetways) == ["parked"] * 2 and film.least_gap_m() > 0.1


@pytest.mark.parametrize("moved_m", [-4.0, 0.3, 6.0])
def test_they_back_away_from_an_aircraft_that_has_moved(scene, moved_m):
    aircraft, jetways, _ = gate(scene, "apart")
    scene.do(aircraft, ConnectJetways())
    aircraft.move(Track.at_rest(shifted(APRON, moved_m)))
    assert scene.do(aircraft, ReleaseJetways()).state == "done" and states(jetways) == ["parked"] * 2


def two_stands(scene):
    """Two 737s face opposite ways. Each jetway rests out of the other's way, but swings across it."""
    places = [APRON, Pose(*offset(APRON.position, 0.0, 30.0, -50.0), APRON.alt_m, 180.0)]
    jetways = [scene.build("A", 35, -21, (), 40), scene.build("B", 11, -22, (), 100)]
    return [scene.stand(f"ICE{n}", B738, pose) for n, pose in enumerate(places)], Film(scene, jetways)


def test_two_stands_jetways_that_need_the_same_ground_take_turns(scene):
    (first, second), film = two_stands(scene)
    scene.manager.start(first, ConnectJetways())
    film.run(5)
    with pytest.raises(FgaiError, match='"A" is in the way'):
        connect_jetways(scene.manager, second, "user")
    film.run_out()
    scene.manager.start(first, ReleaseJetways())
    film.run(5)
    job = scene.manager.start(second, ConnectJetways())
    film.run_out()
    assert job.state == "done" and film.least_gap_m() > 0.1


@pytest.mark.parametrize("seed", range(6))
def test_two_stands_jetways_never_meet_and_never_shut_each_other_in(scene, seed):
    aircraft, film = two_stands(scene)
    draw = random.Random(seed)
    for _ in range(14):
        scene.manager.start(draw.choice(aircraft), draw.choice([ConnectJetways(), ReleaseJetways()]))
        film.run(draw.choice([1, 9, 17, 30, 70]))
    for each in aircraft:
        scene.manager.start(each, ReleaseJetways())
        film.run_out()
        assert not each.attached
    assert film.least_gap_m() > 0.1 and not any(map(film.touches, aircraft))


def test_a_tunnel_that_was_placed_a_hair_from_its_neighbours_stairs_may_not_turn_into_them(scene):
    geometry = scene.build("Gate 9", 46, -16).arm(APRON).geometry
    own_at, other_at = Pose(63.9953188, -22.6235236, 40.0, 268.0), Pose(63.9953291, -22.6235876, 40.0, 248.62)
    own = Arm(geometry, own_at, Joints(7.24, 0.0, 0.0, -90.0, 0.0), own_at)
    other = Arm(geometry, other_at, Joints(0.0, 0.0, 0.0, 0.0, 0.0), own_at)

    def is_free(heading_deg):
        turned = own.covers(np.array([own.rest._replace(heading_deg=heading_deg)]))
        return not first_in_the_way(turned, [other.covers(other.at_rest)])

    assert is_free(3.0) and not is_free(-2.0)


@pytest.mark.parametrize("layout", GATES)
@pytest.mark.parametrize("short_m", [-12.0, 22.0])
def test_the_stop_is_where_all_the_doors_are_in_reach(scene, layout, short_m):
    aircraft, jetways, _ = gate(scene, layout)
    pose = shifted(APRON, -short_m)
    aircraft.move(Track.at_rest(shifted(pose, gate_stop_m(jetways, pose, aircraft.type))))
    scene.do(aircraft, ConnectJetways())
    assert len(doors(scene)) == len(jetways)


def test_the_stop_keeps_a_wing_out_of_a_neighbours_jetway(scene):
    own = scene.build("Own", 46, -16)
    alone_m = gate_stop_m([own], APRON, B77W)
    neighbour = scene.build("Neighbour", alone_m + 24, 10)
    stops_m = alone_m, gate_stop_m([own, neighbour], APRON, B77W)
    film = Film(scene, [neighbour])
    assert [film.touches(scene.stand("ICE", B77W, shifted(APRON, each))) for each in stops_m] == [True, False]


def test_out_of_reach_gives_the_distance_that_serves_every_door(scene):
    aircraft, jetways, _ = gate(scene, "apart")
    pose = shifted(APRON, -24)
    aircraft.move(Track.at_rest(pose))
    job = scene.do(aircraft, ConnectJetways())
    assert job.state == "failed" and "too far away" in job.reason and job.reason.endswith("m forward.")
    aircraft.move(Track.at_rest(shifted(pose, float(job.reason.split()[-3]))))
    assert scene.do(aircraft, ConnectJetways()).state == "done" and states(jetways) == ["docked"] * 2


@pytest.mark.parametrize("short_m", [0, 20])
@pytest.mark.parametrize(("up_m", "word"), [(-1.5, "low"), (10.0, "high")])
def test_a_door_at_the_wrong_height_is_said_to_be(scene, up_m, word, short_m):
    scene.build("Gate 9", 31, -15)
    type_ = B738.model_copy(update={"door": BodyPoint(forward_m=14.6, right_m=-1.65, up_m=up_m)})
    job = scene.do(scene.stand("ICE1", type_, shifted(APRON, -short_m)), ConnectJetways())
    assert job.state == "failed" and f"the door is too {word}" in job.reason and "Move" not in job.reason


def test_with_no_jetway_near(scene):
    assert gate_stop_m(scene.jetways.values(), APRON, B738) is None
    assert "no jetway is near" in scene.do(scene.stand("ICE1", B738, APRON), ConnectJetways()).reason


@pytest.mark.parametrize("name", ["A320", "A333", "A388", "B463", "B738", "B744", "B77W", "DH8D", "E190"])
def test_the_outline_holds_the_models_wings_and_engines(name):
    type_ = TYPES[name]
    points, _ = skin(type_)
    points = points[(abs(points.imag) > 0.1 * type_.span_m) & (points.real > -type_.length_m / 2), None]
    assert not Outline(type_).is_clear(np.empty((len(points), 0), complex), points, 0.3).any()


def test_of_two_that_call_a_jetway_in_one_instant_the_first_keeps_it(scene):
    jetway = scene.build("Gate 9", 31, -15)
    first, second = (scene.stand(name, B738, APRON) for name in ("ICE1", "ICE2"))
    (job,) = connect_jetways(scene.manager, first, first.id)
    with pytest.raises(FgaiError, match='it is at "ICE1"'):
        connect_jetways(scene.manager, second, second.id)
    assert scene.manager.current(jetway) is job


def test_a_call_that_is_stopped_before_its_first_step_holds_nothing(scene):
    jetway, aircraft = scene.build("Gate 9", 31, -15), scene.stand("ICE1", B738, APRON)
    connect_jetways(scene.manager, aircraft, aircraft.id)
    scene.manager.stop(jetway, "told to")
    assert jetway.aircraft is None and not aircraft.attached
