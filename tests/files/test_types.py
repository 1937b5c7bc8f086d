import numpy as np
import pytest
from matplotlib.image import imread

from fgai.files.resources import PROPERTY_LISTS
from fgai.files.types import load_types
from fgai.world.errors import FgaiError
from fgai.world.types import VehicleType
from tests.support import models, shapes
from tests.support.paths import fg_root

B738_XML = (PROPERTY_LISTS / "types" / "B738.xml").read_text()
TYPES = load_types()
each_type = pytest.mark.parametrize("type_", TYPES.values(), ids=TYPES)


def model_of(type_):
    own = PROPERTY_LISTS / type_.model
    return own if own.exists() else fg_root() / type_.model


def on_body(points, type_):
    """From the model's axes (aft, right, up) to forward, right and up from the middle of the fuselage."""
    origin = type_.model_origin
    return points * [-1, 1, 1] + [origin.forward_m, origin.right_m, origin.up_m]


def test_every_category_has_types_in_files_of_their_name():
    assert len(TYPES) >= 40
    assert {path.stem for path in (PROPERTY_LISTS / "types").glob("*.xml")} == set(TYPES)
    categories = [type_.category for type_ in TYPES.values()]
    assert all(categories.count(name) >= 2 for name in ("aircraft", "helicopter", "vehicle", "ship"))


@each_type
def test_a_type_matches_its_model(type_):
    origin = type_.model_origin
    points = shapes.solid_points(model_of(type_), fg_root())
    points += [origin.forward_m, origin.right_m, origin.up_m]
    low, high = points.min(axis=0), points.max(axis=0)
    assert [-low[0], high[0]] == pytest.approx([type_.length_m / 2] * 2, abs=0.05)
    assert [-low[1], high[1]] == pytest.approx([type_.span_m / 2] * 2, abs=0.15)
    if type_.category == "ship":
        assert -0.25 * high[2] < low[2] < 0.3  # afloat
        hull = points[points[:, 2] < 0.35 * high[2]]
        bow, stern = (hull[end * hull[:, 0] > 0.44 * type_.length_m] for end in (1, -1))
        assert np.ptp(bow[:, 1]) < np.ptp(stern[:, 1])
        return
    front, rear = shapes.treads(points)
    assert low[2] == pytest.approx(0, abs=0.02)
    assert max(front[:, 2].min(), rear[:, 2].min()) < 0.3
    assert front[:, 0].mean() == pytest.approx(type_.nose_gear_forward_m, abs=0.1)
    assert rear[:, 0].mean() == pytest.approx(type_.main_gear_forward_m, abs=0.1)
    track_m = max(2 * abs(wheels[:, 1]).mean() for wheels in (front, rear))
    assert track_m == pytest.approx(type_.gear_track_m, abs=0.1)
    if type_.category == "aircraft":
        assert points[points[:, 2].argmax(), 0] < -0.2 * type_.length_m  # the fin is behind
        tip, tail, *heights_m = shapes.lamp_places(points)
        given = *type_.wing_tip.model_dump().values(), type_.tail_cone.forward_m, type_.roof_m, type_.belly_m
        assert given == pytest.approx([*tip, tail[0], *heights_m], abs=0.3)


def model_files(path):
    if path.suffix == ".xml":
        yield (tree := models.read_xml(path, fg_root()))
        for part in (tree, *tree.all("model")):
            if part.text("path"):
                yield from model_files(models._find(part.text("path"), path.parent, fg_root()))


@each_type
def test_a_model_needs_no_nasal_and_shows_its_gear_as_the_type_says(type_):
    trees = list(model_files(model_of(type_)))
    assert not any(tree.find("nasal") for tree in trees)
    below_kt = {
        animation.number("condition/less-than/value")
        for tree in trees
        for animation in tree.all("animation")
        if animation.text("condition/less-than/property") == "velocities/true-airspeed-kt"
        and any("gear" in name.own_text.lower() for name in animation.all("object-name"))
    }
    # The Airbuses of FlightGear 2024.1 read the gear's position instead, which fgai sets too.
    reads_gear = any(
        animation.text("condition/greater-than/property") == "gear/gear[0]/position-norm"
        for tree in trees
        for animation in tree.all("animation")
    )
    assert below_kt == {type_.gear_below_kt} - {None} or (not below_kt and reads_gear)
    assert (type_.gear_below_kt or 0) < type_.cruise_speed_kt


def test_limits_that_are_left_out_suit_the_category_and_the_rest():
    size = {"name": "X", "model": "x.ac", "length_m": 20, "span_m": 5}
    ship = VehicleType(**size, category="ship", max_speed_kt=10)
    assert (ship.min_speed_kt, ship.cruise_speed_kt) == (0, 10)
    gear = {"nose_gear_forward_m": 2, "main_gear_forward_m": 0, "gear_track_m": 2}
    light = VehicleType(**size, **gear, min_speed_kt=50, cruise_speed_kt=110)
    assert 50 <= light.approach_speed_kt <= 110


def test_the_b738_matches_its_model():
    type_ = load_types()["B738"]
    meshes = models.load(fg_root() / type_.model, fg_root())
    hull = on_body(np.vstack([models.vertices(meshes, name) for name in ("Body", "winglets")]), type_)
    assert [hull[:, 0].max(), -hull[:, 0].min()] == pytest.approx([type_.length_m / 2] * 2, abs=0.02)
    assert np.ptp(hull[:, 1]) == pytest.approx(type_.span_m, abs=0.02)
    gear = on_body(models.vertices(meshes, "gear"), type_)
    assert gear[:, 2].min() == pytest.approx(0, abs=0.02)
    treads = gear[gear[:, 2] < 0.15]
    nose, main = treads[treads[:, 0] > 8], treads[treads[:, 0] < 8]
    assert nose[:, 0].mean() == pytest.approx(type_.nose_gear_forward_m, abs=0.1)
    assert main[:, 0].mean() == pytest.approx(type_.main_gear_forward_m, abs=0.1)
    assert 2 * abs(main[:, 1]).mean() == pytest.approx(type_.gear_track_m, abs=0.1)


def painted(meshes, type_, texture, forward_m, up_m):
    """Seen from the left: how far right the skin is there, and how bright its paint."""
    body = next(mesh for mesh in meshes if "Body" in mesh.names)
    corners = on_body(body.vertices, type_)[body.faces]
    matrices = np.stack([corners[..., 0], corners[..., 2], np.ones(body.faces.shape)], axis=1)
    weights = np.linalg.pinv(matrices) @ [forward_m, up_m, 1]
    inside = (weights > -1e-9).all(axis=1) & (abs(np.linalg.det(matrices)) > 1e-9)
    right_m = np.where(inside, (weights * corners[..., 1]).sum(axis=1), np.inf)
    face = right_m.argmin()
    u, v = weights[face] @ body.uvs[face] % 1
    return right_m[face], texture[int((1 - v) * texture.shape[0]), int(u * texture.shape[1]), :3].mean()


def test_the_b738s_door_is_where_it_is_painted():
    type_ = load_types()["B738"]
    model, door = fg_root() / type_.model, type_.door
    view = models.load(model, fg_root()), type_, imread(model.parent / "Textures/Icelandair/738-tex.png")
    skin_m, sill = painted(*view, door.forward_m, door.up_m)
    assert skin_m == pytest.approx(door.right_m, abs=0.02)
    plain = painted(*view, door.forward_m, door.up_m + 0.08)[1]
    assert sill < plain - 0.1 and painted(*view, door.forward_m, door.up_m - 0.2)[1] > plain - 0.02
    across_m = np.arange(-0.7, 0.71, 0.02)
    frame_m = [m for m in across_m if painted(*view, door.forward_m + m, door.up_m + 0.3)[1] < plain - 0.05]
    assert [min(frame_m), max(frame_m)] == pytest.approx([-0.45, 0.45], abs=0.05)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("39.34", "long", r"bad.xml:12: <length-m>: .*number"),
        ("<span-m>36.89</span-m>", "", "<span-m>.*Add it"),
        ("max-steering-deg", "steering", "<steering>.*spelling"),
        ("15.55", "-3", "nose gear is not ahead"),
        (">453<", ">500<", "cruise-speed-kt is above max-speed-kt"),
        (">130<", ">slow<", "<min-speed-kt>: .*number"),
        ("<climb-fpm>3000</climb-fpm>", "", "<climb-fpm> is missing"),
        ("<name>B738", "<name>b738", 'defines "b738" too'),
        ("</door>", "</door><weapon-range-m>0</weapon-range-m>", "no sight-range-m"),
        ("</door>", "</door><role>tank</role>", "<role>: .*armour"),
        ("</door>", "", "broken XML"),
        ("", "", 'defines "B738" too'),
    ],
)
def test_a_bad_type_is_explained(tmp_path, old, new, message):
    (tmp_path / "a.xml").write_text(B738_XML)
    (tmp_path / "bad.xml").write_text(B738_XML.replace(old, new))
    with pytest.raises(FgaiError, match=message):
        load_types(tmp_path)
