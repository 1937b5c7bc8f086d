import random

import pytest
from pyproj import Geod

from stg_tools.files import write_atomically
from stg_tools.stg import read_stg
from stg_tools.tiles import ALL_LAYERS, tile_bounds, tile_files, tile_folder, tile_index, tiles_near
from tests.support.paths import corpus, fg_root

GEOD = Geod(ellps="WGS84")


@pytest.mark.parametrize("folder", [corpus, fg_root])
def test_real_files_are_named_after_the_tile_of_their_objects(folder):
    checked = right = 0
    for file in folder().rglob("*.stg"):
        if tiles := [tile_index(item.lat, item.lon) for item in read_stg(file).records if item.lat]:
            checked += 1
            right += int(file.stem) in tiles and tile_folder(int(file.stem)).endswith(file.parent.name)
    assert right >= 0.9 * checked > 20  # a few real files are misplaced


def test_folders():
    assert tile_index(63.99, -22.62) == 2582136
    assert tile_folder(2582136) == "w030n60/w023n63"
    assert tile_folder(tile_index(-0.1, -0.1)) == "w010s10/w001s01"
    assert tile_folder(tile_index(-40, 180)) == "w180s40/w180s40"
    assert tile_folder(tile_index(90, 13)) == "e010n80/e012n89"


def test_a_point_is_inside_its_tile():
    chance = random.Random(1)
    for _ in range(3000):
        lat, lon = chance.uniform(-90, 90), chance.uniform(-180, 180)
        south, west, north, east = tile_bounds(tile_index(lat, lon))
        assert south <= lat < north
        assert west <= lon < east


@pytest.mark.parametrize("lon", [-180, -22.62, 0, 179.99])
@pytest.mark.parametrize("lat", [-90, -89.95, -88.99, -22.01, 0, 61.99, 63.99, 86.01, 89.8, 89.9, 90])
def test_tiles_near_are_those_that_a_dense_sample_meets(lat, lon):
    def sample(radius_m):
        rays = [(course / 2, radius_m * share) for course in range(720) for share in (0, 0.3, 0.7, 1)]
        lons, lats, _ = GEOD.fwd([lon] * len(rays), [lat] * len(rays), *zip(*rays, strict=True))
        return set(map(tile_index, lats, lons))

    assert sample(12_000) <= tiles_near(lat, lon, 12_000) <= sample(12_300) | sample(12_000)


def test_flightgear_stops_after_the_first_root_with_terrain(tmp_path):
    def save(root, layer, text):
        path = tmp_path / root / layer / "w030n60/w023n63/2582136.stg"
        write_atomically(path, text.encode())
        return path

    expected = [
        save("a", "Objects", "# OBJECT_BASE 2582136.btg\n"),
        save("b", "Objects", ""),
        save("b", "Terrain", "OBJECT BIKF.btg\r\n OBJECT_BASE 2582136.btg\r\n"),
    ]
    roads = save("b", "Roads", "")
    save("c", "Objects", "")
    roots = [tmp_path / name for name in ("a", "none", "b", "none either", "c")]
    assert tile_files(roots, 2582136) == expected
    assert tile_files(roots, 2582136, ALL_LAYERS) == [expected[0], roads, *expected[1:]]
