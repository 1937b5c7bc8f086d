"""Heights from the scenery's triangles."""

import gzip
import random
import subprocess

import numpy as np
import pytest

from fgai.files.terrain import TerrainFiles
from fgai.world.geodesy import LatLon
from fgai.world.ground import Water
from stg_tools.tiles import tile_index
from tests.support.btg import FAN, STRIP, TRIANGLES, add_terrain, btg
from tests.support.paths import fg_root, fgfs

HERE = LatLon(52.5501, 0.6002)
TILE = tile_index(*HERE)


def square(lat=52.55, lon=0.6, metres=100.0):
    """It rises by 10 m to the east."""
    return [(lat + north, lon + east, metres + 1e4 * east) for north in (0, 0.001) for east in (0, 0.001)]


def height_m(root, place=HERE):
    return TerrainFiles([root]).elevation_m(place)


@pytest.mark.parametrize("version", [7, 10])
@pytest.mark.parametrize(
    ("kind", "lists"),
    [
        (TRIANGLES, [[0, 1, 2], [1, 3, 2]]),
        (TRIANGLES, [[0, 1, 2, 1, 3, 2]]),
        (STRIP, [[0, 1, 2, 3]]),
        (FAN, [[0, 0, 0], [0, 1, 3, 2]]),
    ],
)
def test_each_shape_bears(tmp_path, version, kind, lists):
    add_terrain(tmp_path, TILE, btg(square(), [(kind, "Grass", lists)], version))
    assert height_m(tmp_path) == pytest.approx(102.0, abs=0.002)
    assert height_m(tmp_path, LatLon(52.5509, 0.6009)) == pytest.approx(109.0, abs=0.002)


def test_the_highest_counts_but_paint_does_not(tmp_path):
    corners = [*square(), *square(metres=101), *square(metres=102)]
    shapes = [
        (STRIP, name, [range(4 * n, 4 * n + 4)]) for n, name in enumerate(["Sand", "Lake", "lf_dbl_solid"])
    ]
    add_terrain(tmp_path, TILE, btg(corners, shapes))
    assert isinstance(found := height_m(tmp_path), Water) and found == pytest.approx(103.0, abs=0.002)


def test_a_triangle_that_is_a_mere_point_bears_nothing(tmp_path):
    shapes = [(STRIP, "Grass", [range(4)]), (TRIANGLES, "Road", [[4, 4, 4]])]
    add_terrain(tmp_path, TILE, btg([*square(), (52.5507, 0.6003, 150.0)], shapes))
    places = [LatLon(52.55 + step / 41_000, 0.6002) for step in range(1, 40)]
    assert list(map(TerrainFiles([tmp_path]).elevation_m, places)) == pytest.approx([102.0] * 39, abs=0.002)


def test_an_airport_reaches_into_the_next_tile_and_a_tile_with_no_base_is_sea(tmp_path):
    grass, west = [(STRIP, "Grass", [range(4)])], tile_index(52.55, 0.499)
    add_terrain(tmp_path, TILE, btg(square(), grass))
    add_terrain(tmp_path, west, btg(square(lon=0.4995), grass), "OBJECT", "XMPL.btg")
    assert height_m(tmp_path, LatLon(52.5505, 0.5003)) == pytest.approx(108.0, abs=0.002)
    assert isinstance(height_m(tmp_path, LatLon(52.55, 0.4)), Water)
    assert height_m(tmp_path, LatLon(10.0, 10.0)) is None


def test_damaged_terrain_is_none(tmp_path):
    good, chance = gzip.decompress(btg(square(), [(STRIP, "Grass", [range(4)])])), random.Random(1)
    for number in range(150):
        data = bytearray(good[: chance.randrange(len(good))] if number < 30 else good)
        if number >= 30:
            data[chance.randrange(len(data))] = chance.randrange(256)
        add_terrain(tmp_path / str(number), TILE, gzip.compress(data) if number else b"not packed")
        found = height_m(tmp_path / str(number))
        assert found is None or (number >= 30 and np.isfinite(found))


@pytest.mark.audit
@pytest.mark.parametrize("middle", [(63.985, -22.615), (21.33, -157.92)])
def test_heights_are_those_of_flightgears_own_tool(middle):
    chance, scenery = random.Random(1), fg_root() / "Scenery"
    places = [LatLon(*(each + chance.uniform(-0.03, 0.03) for each in middle)) for _ in range(2000)]
    command = [fgfs().with_name("fgelev"), "--fg-root", fg_root(), "--fg-scenery", scenery]
    questions = "".join(f"point {lon} {lat}\n" for lat, lon in places)
    told = subprocess.run(
        [*command, "--expire", "5000", "--print-solidness"], input=questions, capture_output=True, text=True
    )
    answers = [line.split()[1:] for line in told.stdout.splitlines() if line.startswith("point:")]
    ours = list(map(TerrainFiles([scenery]).elevation_m, places))
    assert [isinstance(each, Water) for each in ours] == [kind == "-" for _, kind in answers]
    errors_m = np.array(ours) - [float(metres) for metres, _ in answers]
    # At a few places, each some centimetres wide, FlightGear's tool meets something upright.
    assert errors_m.max() < 0.05 and np.percentile(errors_m, 0.2) > -0.05
