import numpy as np
import pytest

from fgai.authoring.adopt import adopt
from fgai.jetways.docking.dock import Dock
from fgai.jetways.docking.retract import Retract
from fgai.jetways.jetway import Jetway, shifted
from fgai.world.errors import FgaiError
from fgai.world.track import Track
from tests.support import cab_gap, models
from tests.support.jetway_scene import B738, Scene, aircraft_node, jetway_node
from tests.support.paths import fg_root


@pytest.fixture
def scene():
    return Scene()


@pytest.fixture
def jetway(scene):
    return scene.jetways["Gate 1"]


@pytest.fixture(scope="module")
def bikf(tmp_path_factory):
    stock = fg_root() / "Scenery"
    return adopt("BIKF", tmp_path_factory.mktemp("overlay"), [stock], fg_root()).out, stock


def gap_m(scene, jetway, aircraft):
    return cab_gap.cab_to_door_m(jetway_node(jetway, scene.world.now_s), aircraft_node(aircraft), fg_root())


def in_aircraft_axes(jetway_props, aircraft, points):
    earth_to_aircraft = np.linalg.inv(cab_gap.model_to_earth(aircraft_node(aircraft)))
    return cab_gap.to_earth(jetway_props, points) @ earth_to_aircraft[:3, :3].T + earth_to_aircraft[:3, 3]


def depth_inside_m(points, skin):
    """How far the deepest point is inside the left side of the aircraft, by rays along its y axis."""
    skin = skin[(skin[:, :, 1].max(axis=1) <= 0.01) & (skin[:, :, 0].min(axis=1) < points[:, 0].max())]
    corners = np.stack([skin[:, :, 0], skin[:, :, 2], np.ones(skin.shape[:2])], axis=1)
    keep = np.abs(np.linalg.det(corners)) > 1e-9
    weights = np.linalg.inv(corners[keep]) @ np.stack([points[:, 0], points[:, 2], np.ones(len(points))])
    surface_y = np.einsum("tcp,tc->tp", weights, skin[keep][:, :, 1])
    return np.where(weights.min(axis=1) >= 0, points[:, 1] - surface_y, -np.inf).max()


def lip_track(scene, jetway, seconds):
    """The lip at each of the next seconds, as the world runs."""
    points = []
    for _ in range(seconds):
        scene.wait(1)
        points.append(jetway.geometry.lip(jetway.joints_at(scene.world.now_s)))
    return points


@pytest.mark.audit
def test_every_gate_at_bikf_and_xmpl_docks_square_at_the_painted_door(bikf):
    for scene, gates in ((Scene("BIKF", bikf, fg_root()), 10), (Scene(), 4)):
        stands = [name.removeprefix("Gate ") for name in scene.jetways if name.startswith("Gate ")]
        assert len(stands) == gates
        for stand in stands:
            jetway, aircraft = scene.jetways[f"Gate {stand}"], scene.park(stand, name=stand)
            start_s = scene.world.now_s
            assert scene.do(jetway, Dock()).state == "done"
            assert 35 <= scene.world.now_s - start_s <= 60
            assert gap_m(scene, jetway, aircraft) < 0.05
            props = jetway_node(jetway, scene.world.now_s)
            left, right = in_aircraft_axes(props, aircraft, cab_gap.cab_edge(props, fg_root()))
            assert abs(left[1] - right[1]) < 0.02


@pytest.mark.parametrize("further_m", [-7.0, 0.0, 7.0])
def test_nothing_rigid_enters_the_aircraft_on_the_way_in_or_out(scene, jetway, further_m):
    aircraft = scene.park("1", further_m)
    skin = models.triangles(models.load(fg_root() / B738.model, fg_root()), "Body")
    for task in (Dock(), Retract()):
        job = scene.manager.start(jetway, task)
        while job.state == "running":
            scene.wait(2)
            props = jetway_node(jetway, scene.world.now_s)
            rigid = np.vstack([m.vertices for m in cab_gap.posed(props, fg_root()) if "Hood" not in m.names])
            near = in_aircraft_axes(props, aircraft, rigid)
            near = near[near[:, 1] > -8]
            assert not len(near) or depth_inside_m(near, skin) < 0
        assert job.state == "done"


def test_a_whole_visit(scene, jetway):
    aircraft = scene.park("1")
    scene.manager.start(jetway, Dock())
    scene.wait(20)
    assert (jetway.state, aircraft.attached) == ("docking", {"Gate 1"})
    scene.wait(60)
    (docked,) = scene.events("docked")
    assert (docked.id, docked.details["jetway"], jetway.state) == ("ICE1", "Gate 1", "docked")
    assert docked.details["gap_m"] < 0.01

    scene.manager.start(jetway, Retract())
    scene.wait(20)
    assert (jetway.state, aircraft.attached) == ("retracting", {"Gate 1"})
    scene.wait(60)
    assert [event.id for event in scene.events("undocked")] == ["ICE1"]
    assert (jetway.state, aircraft.attached) == ("parked", set()) and jetway.is_at_rest(scene.world.now_s)


def test_it_creeps_the_last_metre_and_moves_the_hood_only_at_the_door(scene, jetway):
    aircraft = scene.park("1")
    berth = jetway.berth(aircraft.track.at(0), B738)
    for task, creep_mps in ((Dock(), 0.13), (Retract(), 0.25)):
        scene.manager.start(jetway, task)
        scene.wait(0)
        times_s = jetway.curves["jetway/hood-deg"].times_s
        assert set(np.diff(times_s)) == {1.0}
        knots = [jetway.joints_at(time_s) for time_s in times_s]
        speeds = np.linalg.norm(np.diff([jetway.geometry.lip(knot) for knot in knots], axis=0), axis=1)
        gaps = np.array([berth.gap_m(knot) for knot in knots])
        assert 0.3 < speeds.max() < 0.6 and speeds[gaps[1:] < 1.0].max() < creep_mps
        assert max(speeds[0], speeds[-1]) < 0.1
        assert all(gap < 0.06 for gap, knot in zip(gaps, knots, strict=True) if knot.hood_deg > 1e-9)
        scene.wait(60)


@pytest.mark.parametrize("after_s", range(1, 47, 3))
def test_reversing_twice_at_any_moment_is_smooth_and_ends_docked(scene, jetway, after_s):
    aircraft = scene.park("1")
    points = [jetway.geometry.lip(jetway.rest)]
    for task, seconds in ((Dock(), after_s), (Retract(), 11), (Dock(), 80)):
        scene.manager.start(jetway, task)
        points += lip_track(scene, jetway, seconds)
    assert np.linalg.norm(np.diff(points, 2, axis=0), axis=1).max() < 0.25
    assert jetway.state == "docked"
    assert jetway.berth(aircraft.track.at(0), B738).gap_m(jetway.joints_at(scene.world.now_s)) < 0.001


def test_a_stopped_jetway_brakes_and_keeps_the_aircraft_waiting(scene, jetway):
    aircraft = scene.park("1")
    scene.manager.start(jetway, Dock())
    scene.wait(12.4)
    before = [jetway.joints_at(time_s) for time_s in (12.4, 12.5)]
    scene.manager.stop(jetway, "told to")
    assert jetway.joints_at(12.4) == before[0]
    assert jetway.joints_at(12.5) == pytest.approx(before[1], abs=0.02)
    assert (jetway.state, aircraft.attached) == ("stopped", {"Gate 1"}) and jetway.still_from_s < 17


def test_docking_and_retracting_twice_do_nothing(scene, jetway):
    scene.park("1")
    for task, event in ((Dock(), "docked"), (Retract(), "undocked")):
        scene.do(jetway, task)
        curves = dict(jetway.curves)
        assert scene.do(jetway, task).state == "done"
        assert jetway.curves == curves and len(scene.events(event)) == 1


def test_bare_dock_passes_over_a_nearer_aircraft_that_is_out_of_reach(scene, jetway):
    scene.park("1", 25.0, name="Near")
    scene.park("1", name="Right")
    scene.do(jetway, Dock())
    assert jetway.aircraft.id == "Right"


def test_the_distance_to_move_brings_the_door_into_reach(scene, jetway):
    aircraft = scene.park("1", -18.0)
    with pytest.raises(
        FgaiError, match=r"too far away \(out of reach by .*Move the aircraft .* m forward"
    ) as error:
        scene.manager.start(jetway, Dock())
    aircraft.move(Track.at_rest(shifted(aircraft.track.at(0), float(str(error.value).split()[-3]))))
    assert scene.do(jetway, Dock()).state == "done"


def test_refusals(scene, jetway):
    def refused(message, task=None):
        with pytest.raises(FgaiError, match=message):
            scene.manager.start(jetway, task or Dock())
        assert jetway.state == "parked"

    refused("no aircraft is near")
    refused("not an aircraft", Dock(aircraft="Gate 2"))
    doorless = scene.park("1", name="Cargo", type_=B738.model_copy(update={"door": None}))
    refused("no door is known")
    scene.world.remove(doorless)
    aircraft = scene.park("1")
    refused('Did you mean "ICE1"', Dock(aircraft="ICE"))
    at_rest, pose = aircraft.track, aircraft.track.at(0)
    aircraft.move(Track((0.0, 9.0), (shifted(pose, -3), pose)))
    refused("still moving")
    aircraft.move(at_rest)
    jetway.frozen = True
    refused("static")
    jetway.frozen = False
    scene.do(jetway, Dock())
    jetway = scene.world.add(Jetway(jetway.placement))
    refused('"Gate 1" is at that door')


@pytest.mark.parametrize("after_s", [0, 15, 100])
def test_it_parks_when_its_aircraft_vanishes(scene, jetway, after_s):
    aircraft = scene.park("1")
    scene.manager.start(jetway, Dock())
    scene.wait(after_s)
    scene.world.remove(aircraft)
    assert jetway.state != "docked" and not aircraft.attached
    scene.wait(60)
    assert jetway.state == "parked" and jetway.is_at_rest(scene.world.now_s)


@pytest.mark.parametrize("after_s", [15, 100])
@pytest.mark.parametrize("removed", [True, False])
def test_the_aircraft_is_free_when_the_jetway_is_removed_or_reset(scene, jetway, after_s, removed):
    aircraft = scene.park("1")
    scene.manager.start(jetway, Dock())
    scene.wait(after_s)
    scene.events()
    scene.world.remove(jetway) if removed else jetway.reset()
    assert not aircraft.attached
    scene.wait(60)
    assert not scene.events("docked") and not aircraft.attached
    assert removed or (jetway.state == "parked" and jetway.is_at_rest(scene.world.now_s))


def test_it_stops_if_the_aircraft_moves(scene, jetway):
    aircraft = scene.park("1")
    job = scene.manager.start(jetway, Dock())
    scene.wait(10)
    aircraft.move(Track.at_rest(shifted(aircraft.track.at(0), -1.0)))
    scene.wait(10)
    assert (job.state, jetway.state) == ("failed", "stopped") and "moved" in job.reason
