"""Our jetway's model, posed as FlightGear would draw it, against the ground and the aircraft's own model."""

import numpy as np
import pytest

from fgai.jetways.docking.dock import Dock
from fgai.jetways.gates import gate_stop_m
from fgai.layout.stands import parked_pose
from tests.support import cab_gap, models
from tests.support.jetway_scene import TYPES, Scene, aircraft_node, jetway_node
from tests.support.paths import fg_root
from tests.support.shapes import NOT_SOLID


def docking(name):
    """The aircraft's node, and the jetway's at each second."""
    scene, type_ = Scene(), TYPES[name]
    jetway, stand = scene.jetways["Gate 2"], scene.airport.stand("2")
    stop_m = gate_stop_m([jetway], parked_pose(stand, type_), type_)
    aircraft = scene.stand("A", type_, parked_pose(stand, type_, stop_m, jetway.placement.pose.alt_m))
    assert scene.do(jetway, Dock(aircraft="A")).state == "done"
    return aircraft_node(aircraft), [jetway_node(jetway, each) for each in range(int(scene.world.now_s) + 1)]


def part(node, name):
    return models.vertices(cab_gap.posed(node, fg_root()), name)


@pytest.mark.parametrize("name", ["CRJ9", "B738", "B77W"])
def test_the_stairs_and_the_wheels_stay_on_the_ground(name):
    _, nodes = docking(name)
    for node in (nodes[0], nodes[len(nodes) // 2], nodes[-1]):
        stairs, floor_m = part(node, "Stairs")[:, 2], part(node, "Cab")[:, 2].min()
        assert abs(stairs.min()) < 0.05 and abs(part(node, "Wheels")[:, 2].min()) < 0.05
        assert 0.4 < stairs.max() - floor_m < 2.2  # the handrail


def test_the_wheels_roll_as_far_as_they_go():
    _, nodes = docking("B738")
    hubs = np.array([part(node, "Bogie")[:, :2].mean(axis=0) for node in nodes])
    rolled_m = 0.45 * np.radians(np.abs(np.diff([node["jetway/wheels/roll-deg"] for node in nodes]))).sum()
    assert 3 < rolled_m == pytest.approx(np.linalg.norm(np.diff(hubs, axis=0), axis=1).sum(), rel=0.1)


@pytest.mark.parametrize("name", ["B738", "A320", "E190", "B763", "B77W", "A333"])
def test_the_hood_meets_the_skin_and_stays_out_of_it(name):
    aircraft, nodes = docking(name)
    to_aircraft = np.linalg.inv(cab_gap.model_to_earth(aircraft)) @ cab_gap.model_to_earth(nodes[-1])
    cab = part(nodes[-1], "Cab") @ to_aircraft[:3, :3].T + to_aircraft[:3, 3]
    meshes = models.load(fg_root() / aircraft["path"], fg_root())
    skin = models.triangles([mesh for mesh in meshes if NOT_SOLID.isdisjoint(mesh.names)])
    first, sides = skin[:, 0], skin[:, 1:] - skin[:, :1]
    usable = np.abs(np.linalg.det(sides[..., ::2])) > 1e-9
    first, sides, depths_m = first[usable], sides[usable], []
    for point in np.unique(cab.round(3), axis=0):
        # Where a line across the aircraft, through this point, meets its skin.
        shares = np.linalg.solve(sides[..., ::2].transpose(0, 2, 1), (point - first)[:, ::2, None])[..., 0]
        hit = (shares.min(axis=1) >= 0) & (shares.sum(axis=1) <= 1)
        across_m = first[hit, 1] + (shares[hit] * sides[hit, :, 1]).sum(axis=1)
        depths_m += [point[1] - across_m.min()] if hit.any() else []
    assert -0.15 < max(depths_m) < 0.1
