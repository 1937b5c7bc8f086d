import numpy as np
import pytest
from matplotlib.image import imread

from fgai.files.resources import PROPERTY_LISTS
from fgai.files.types import load_types
from fgai.world.errors import FgaiError
from tests.support import models
from tests.support.paths import fg_root

B738_XML = (PROPERTY_LISTS / "types" / "B738.xml").read_text()


def on_body(points, type_):
    """From the model's axes (aft, right, up) to forward, right and up from the middle of the fuselage."""
    origin = type_.model_origin
    return points * [-1, 1, 1] + [origin.forward_m, origin.right_m, origin.up_m]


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
        ("39.34", "long", r"bad.xml:11: <length-m>: .*number"),
        ("<span-m>36.89</span-m>", "", "<span-m>.*Add it"),
        ("max-steering-deg", "steering", "<steering>.*spelling"),
        ("15.55", "-3", "nose gear is not ahead"),
        ("</door>", "", "broken XML"),
        ("", "", 'defines "B738" too'),
    ],
)
def test_a_bad_type_is_explained(tmp_path, old, new, message):
    (tmp_path / "a.xml").write_text(B738_XML)
    (tmp_path / "bad.xml").write_text(B738_XML.replace(old, new))
    with pytest.raises(FgaiError, match=message):
        load_types(tmp_path)
