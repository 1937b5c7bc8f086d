import sys
from contextlib import closing

import pytest

from fgai.link import fgelev
from fgai.link.installation import Installation
from fgai.world.geodesy import LatLon
from stg_tools.tiles import tile_index, tile_path


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_an_fgelev_that_hangs_is_given_up(tmp_path, monkeypatch):
    here, program = LatLon(52.55, 0.75), tmp_path / "fgelev"
    program.write_text("#!/bin/sh\nread line\necho 'point: 12.5'\nexec sleep 600\n")
    program.chmod(0o755)
    terrain = tile_path(tmp_path, "Terrain", tile_index(*here))
    terrain.parent.mkdir(parents=True)
    terrain.touch()
    with closing(fgelev.Fgelev(Installation(None, tmp_path, program), [tmp_path])) as heights:
        assert heights.elevation_m(here) == 12.5
        monkeypatch.setattr(fgelev, "TIMEOUT_S", 0.05)
        assert heights.elevation_m(here) is None
        monkeypatch.setattr(fgelev, "TIMEOUT_S", 600)
        assert heights.elevation_m(here) is None
