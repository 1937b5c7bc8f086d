"""A mechanism's picture, and the check of its model's names."""

import shutil

import numpy as np
import pytest
from PIL import Image

from fgai.authoring.model_files import ModelFiles
from fgai.authoring.posing import Model
from fgai.files.resources import PROPERTY_LISTS
from fgai.world.errors import FgaiError
from stg_tools.errors import FileError
from tests.support import models
from tests.support.ai_objects import put_board, report, run

STOCK = PROPERTY_LISTS / "mechanisms"


@pytest.mark.parametrize(
    ("file", "values"),
    [
        (STOCK / "crane-model.xml", {"crane/slew-deg": 70, "crane/trolley-m": 20, "crane/hoist-m": 9}),
        (STOCK / "bridge-model.xml", {"bridge/leaves-deg": 50, "bridge/barriers-deg": 30}),
    ],
)
def test_a_model_is_posed_as_flightgear_would(file, values):
    ours = np.vstack([face.corners for face in Model(file, ModelFiles([], None)).faces(values)])
    theirs = models.triangles(models.load(file, STOCK, values)).reshape(-1, 3)
    assert max(np.abs(ours - each).sum(axis=1).min() for each in theirs[::7]) < 1e-3


def test_the_picture_shows_the_crane_in_different_poses(tmp_path):
    assert run("film", STOCK / "crane.xml", "--out", tmp_path / "a b.png").exit_code == 0
    red, green, blue = np.asarray(Image.open(tmp_path / "a b.png").convert("RGB"), int).transpose(2, 0, 1)
    yellow = ((red > 150) & (green > 90) & (blue < 60))[:700, :1299]
    frames = [frame for row in np.vsplit(yellow, 2) for frame in np.hsplit(row, 3)]
    middles = [np.nonzero(frame)[1].mean() for frame in frames]
    assert min(frame.sum() for frame in frames) > 500 and np.ptp(middles) > 10


def test_what_cannot_be_filmed_is_named(tmp_path):
    with pytest.raises(FgaiError, match="open"):
        run("film", STOCK / "bridge.xml", "opne", "--out", tmp_path / "a.png")
    folder = shutil.copytree(STOCK, tmp_path / "mechanisms")
    (folder / "loop.xml").write_text("<PropertyList><model><path>loop.xml</path></model></PropertyList>")
    with pytest.raises(FileError, match="holds itself"):
        Model(folder / "loop.xml", ModelFiles([], None))
    assert not (tmp_path / "a.png").exists()


def test_check_finds_an_object_name_that_the_model_lacks(tmp_path):
    put_board(tmp_path, "Board")
    assert report("check", tmp_path) == []
    model = tmp_path / "Models" / "board.xml"
    model.write_text(model.read_text().replace("<object-name>Arm", "\n<object-name>arm"))
    (finding,) = report("check", tmp_path)
    assert all(word in str(finding) for word in ("board.xml", '"arm"', "Arm"))
