"""Holds every door to its model's skin and paint."""

import numpy as np
import pytest

from fgai.files.liveries import Liveries
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.types import load_types
from tests.support import cab_gap, models, shapes
from tests.support.paths import fg_root
from tests.support.side_view import left_side

TYPES = load_types()
WITH_DOORS = {name: type_ for name, type_ in TYPES.items() if type_.door}
each_type = pytest.mark.parametrize("type_", WITH_DOORS.values(), ids=WITH_DOORS)
ACROSS_M = np.arange(-40, 41) * 0.02
ABOVE_M = np.arange(-15, 86) * 0.02
NO_POSTS = {("B77L", 1)}  # the paint shows only a handle and a sill


def origin_of(type_):
    origin = type_.model_origin
    return np.array([origin.forward_m, origin.right_m, origin.up_m])


def around(type_, door, meshes=None):
    forward_m, up_m = door.forward_m + ACROSS_M, door.up_m + ABOVE_M
    return left_side(fg_root() / type_.model, fg_root(), origin_of(type_), forward_m, up_m, meshes)


def has_posts(view):
    """The strongest upright edge on each side is a post, and the point is within 8 cm of their middle."""
    paint = view.paint[ABOVE_M > 0.25]
    edges = np.median(abs(paint[:, 3:] - paint[:, :-3]).sum(axis=2), axis=0)  # over 6 cm, as posts lean
    at_m = ACROSS_M[:-3] + 0.03
    posts = [np.argmax(edges * (abs(at_m - side_m) < 0.22)) for side_m in (-0.5, 0.5)]
    return edges[posts].min() > 0.035 and abs(at_m[posts].mean()) < 0.08


def has_sill(view):
    """A level edge within 6 cm of the point."""
    paint = view.paint[abs(ABOVE_M) < 0.07][:, abs(ACROSS_M) < 0.25]
    return np.median(np.ptp(paint, axis=0).sum(axis=1)) > 0.1


def test_at_least_forty_designators_have_a_measured_door():
    assert len({name[:4] for name, type_ in WITH_DOORS.items() if not type_.doors_estimated}) >= 40
    assert [len(TYPES[name].doors) for name in ("A320", "B77W", "A388")] == [1, 2, 3]


@each_type
def test_a_door_is_on_the_skin_and_the_painted_frame(type_):
    meshes = models.load(fg_root() / type_.model, fg_root())
    for number, door in enumerate(type_.doors):
        view = around(type_, door, meshes)
        assert view.right_m[ABOVE_M == 0, ACROSS_M == 0] == pytest.approx(door.right_m, abs=0.02)
        opening_m = view.right_m[(ABOVE_M >= 0) & (ABOVE_M < 1.2)][:, abs(ACROSS_M) < 0.4]
        assert abs(opening_m - door.right_m).max() < 0.55  # all of it is fuselage
        assert has_sill(view)
        assert has_posts(view) or (type_.name, number) in NO_POSTS


@each_type
def test_doors_run_aft_from_the_nose_and_are_ahead_of_wings_and_engines(type_):
    points = shapes.solid_points(fg_root() / type_.model, fg_root()) + origin_of(type_)
    along_m = [door.forward_m for door in type_.doors]
    assert along_m == sorted(along_m, reverse=True)
    assert 2 < type_.length_m / 2 - along_m[0] < 10
    outboard = points[points[:, 1] < type_.door.right_m - 1.5]
    for door in type_.doors:  # an upper deck's may be above the wing's root
        assert door.forward_m > outboard[outboard[:, 2] > door.up_m - 3.5, 0].max() + 0.7
    assert bool(type_.inlet) == bool(type_.more_doors)
    if inlet := type_.inlet:
        engines = points[points[:, 1] < type_.door.right_m - 3.5]
        lip = engines[engines[:, 0] > inlet.forward_m - 1.9]
        corner = [lip[:, 0].max(), lip[:, 1].min(), lip[:, 2].max()]
        assert corner == pytest.approx([inlet.forward_m, inlet.right_m, inlet.up_m], abs=0.1)


@pytest.mark.parametrize(("forward_m", "up_m"), [(0.2, 0), (-0.2, 0), (0, 0.2), (0, -0.2)])
@pytest.mark.parametrize("name", ["A320", "B744", "E75L"])
def test_a_door_in_the_wrong_place_would_be_noticed(name, forward_m, up_m):
    door = TYPES[name].door
    moved = door.model_copy(update={"forward_m": door.forward_m + forward_m, "up_m": door.up_m + up_m})
    view = around(TYPES[name], moved)
    assert not (has_sill(view) and has_posts(view))


@pytest.mark.audit
def test_liveries_that_paint_the_door_elsewhere_have_it_there():
    liveries = Liveries(TYPES, [fg_root()])
    table = models.read_xml(PROPERTY_LISTS / "types/liveries/doors.xml", fg_root())
    for group in table.all("group"):
        types = [liveries.measured(model.own_text) for model in group.all("model")]
        assert {type_.door.forward_m for type_ in types} == {group.number("door/forward-m")}
        meshes = models.load(fg_root() / types[0].model, fg_root())
        for type_ in types:
            view = around(type_, type_.door, meshes)
            assert view.right_m[ABOVE_M == 0, ACROSS_M == 0] == pytest.approx(type_.door.right_m, abs=0.02)
            assert has_sill(view) and has_posts(view), type_.model


@pytest.mark.parametrize("airline", ["Icelandair", "KLM", "AmericanAirlines", "Ryanair"])
def test_a_737s_door_is_at_its_scuff_plate(airline):
    type_ = Liveries(TYPES, [fg_root()]).measured(f"Aircraft/738/738-{airline}.xml")
    sill = cab_gap.door_sill(fg_root() / type_.model, fg_root()) * [-1, 1, 1] + origin_of(type_)
    assert sill == pytest.approx([type_.door.forward_m, type_.door.right_m, type_.door.up_m], abs=0.06)
