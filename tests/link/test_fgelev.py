import sys
from contextlib import closing

import pytest

from fgai.link import fgelev
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from stg_tools.tiles import tile_index, tile_path

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
HERE = LatLon(52.55, 0.75)


def answers_once(folder, then):
    (program := folder / "fgelev").write_text(f"#!/bin/sh\nread line\necho 'point: 12.5'\n{then}\n")
    program.chmod(0o755)
    terrain = tile_path(folder, "Terrain", tile_index(*HERE))
    terrain.parent.mkdir(parents=True)
    terrain.touch()
    return closing(fgelev.Fgelev(Installation(None, folder, program), [folder]))


def test_an_fgelev_that_hangs_is_given_up(tmp_path, monkeypatch):
    with answers_once(tmp_path, "exec sleep 600") as heights:
        assert heights.elevation_m(HERE) == 12.5
        monkeypatch.setattr(fgelev, "TIMEOUT_S", 0.05)
        assert heights.elevation_m(HERE) is None
        monkeypatch.setattr(fgelev, "TIMEOUT_S", 600)
        assert heights.elevation_m(HERE) is None


def test_one_that_dies_is_started_again_but_not_for_ever(tmp_path):
    with answers_once(tmp_path, "exit 1") as heights:
        assert [heights.elevation_m(HERE) for _ in range(5)] == [12.5, 12.5, 12.5, None, None]
