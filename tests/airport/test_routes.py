"""Choices of route, on small networks drawn in metres."""

from itertools import pairwise

import pytest

from fgai.behaviours.airfield.pushback import Pushback
from fgai.behaviours.airfield.taxi import Taxi
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.network import Arc, GroundNetwork, Node
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, LocalPlane
from tests.airport.rig import Rig, find

PLANE = LocalPlane(LatLon(-37.0, 179.998))  # the date line runs through these airports
GATE = 400 + 80j
DIRECT = [-600, 0, 200, 400]
DETOUR = [0, -150j, 400 - 150j, 400]


def draw(*lines, one_way=(), runway=(), stands=(GATE,)):
    """Stands face north, and are named from A."""
    index = {point: i for i, point in enumerate(dict.fromkeys(sum([*lines, *one_way], list(stands))))}
    arcs = [Arc(index[a], index[b]) for line in (*lines, *one_way) for a, b in pairwise(line)]
    arcs += [Arc(index[b], index[a]) for line in lines for a, b in pairwise(line)]
    nodes = {i: Node(complex(point), point in runway, point in stands) for point, i in index.items()}
    made = [
        Stand("AB"[i], PLANE.to_latlon(point.real, point.imag), 0.0, 20.0, node=i)
        for i, point in enumerate(stands)
    ]
    return AirportLayout("TEST", PLANE, stands=tuple(made), network=GroundNetwork(nodes, arcs))


def taxi(airport):
    rig = Rig(airport)
    vehicle = rig.place(PLANE.to_latlon(-100, 0), 90)
    points = rig.do(vehicle, Taxi(stand="A"))
    rig.assert_parked(vehicle, "A")
    return points


def test_the_shortest_route_is_taken():
    assert taxi(draw(DIRECT, DETOUR, [400, GATE])).imag.min() > -3


@pytest.mark.parametrize(
    "airport",
    [
        draw(DIRECT, DETOUR, [400, GATE], runway=[200, 400]),
        draw([-600, 0], DETOUR, [400, GATE], one_way=[[400, 200, 0]]),
        draw(DIRECT, DETOUR, [400, GATE], stands=[GATE, 200]),
        draw(DIRECT, DETOUR, [400, GATE], stands=[GATE, 100 + 3j]),
        draw([-600, 0, 250, 150 + 10j, 400], DETOUR, [400, GATE]),
    ],
    ids=["runway", "one-way", "stand on a node", "stand on an arc", "hairpin"],
)
def test_a_longer_route_is_taken_to_avoid(airport):
    assert taxi(airport).imag.min() < -145


def test_a_runway_is_used_where_there_is_no_choice():
    assert taxi(draw(DIRECT, [400, GATE], runway=[0, 200])).imag.min() > -3


def test_a_stand_with_no_arc_is_entered_and_left_along_its_centre_line():
    airport = draw([-600, 0, 700])
    points = taxi(airport)
    assert abs(points[points.imag > 30].real - 400).max() < 1
    rig = Rig(airport)
    end = rig.do(rig.park("A"), Pushback())[-1]
    assert abs(end.imag) < 1.5 and abs(end.real - 400) < 50


def test_a_pushback_faces_along_a_one_way_line():
    rig = Rig(draw([400, GATE], one_way=[[1200, 400, -600]]))
    vehicle = rig.park("A")
    rig.do(vehicle, Pushback())
    assert vehicle.track.poses[-1].heading_deg == pytest.approx(270, abs=8)


def test_a_drive_through_stand_needs_no_pushback():
    through = 80j
    rig = Rig(draw(DIRECT, [400, GATE], [0, through, 160j, 200 + 160j, 200], stands=[GATE, through]))
    vehicle = rig.park("B")
    assert rig.do(vehicle, Taxi(stand="A")).imag.max() > 150


@pytest.mark.parametrize(
    ("airport", "reason"),
    [
        (draw(), "has no taxi lines"),
        (draw([-600, 0, 100], [400, GATE]), "no taxi line leads there"),
        (draw([-600, 0, 100]), "no taxi line leads onto it"),
        (draw([-600, 0, 200j, 400 + 200j, GATE]), "no taxi line leads onto it from behind"),
    ],
)
def test_an_unreachable_stand_is_refused_with_the_reason(airport, reason):
    rig = Rig(airport)
    job = rig.finish(rig.manager.start(rig.place(PLANE.to_latlon(-100, 0), 90), Taxi(stand="A")))
    assert job.state == "failed" and reason in job.reason and "TEST" in job.reason


def test_an_arrival_starts_on_a_runway_exit_or_near_its_stand():
    rig = Rig(find("XMPL"))
    first = rig.arrive("1")
    position, heading_deg = (pose := first.track.poses[0]).position, pose.heading_deg
    rig.world.remove(first)
    assert 50 < (rig.xy(*position) - rig.xy(*rig.airport.runways[0][0].position)).imag < 100
    assert min(heading_deg, 360 - heading_deg) < 1
    points = rig.do(rig.arrive("1", max_route_m=200), Taxi(stand="1"))
    assert 150 < abs(points[1:] - points[:-1]).sum() <= 200
    rig = Rig(find("XMPL"))
    with pytest.raises(FgaiError, match="within 20 m"):
        rig.arrive("1", max_route_m=20)
