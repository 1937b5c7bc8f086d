import asyncio

from fgai.bridge.scenery import tile_watch
from fgai.files.resources import EXAMPLES
from fgai.files.tiles import TileReader
from fgai.world.geodesy import LatLon


def test_other_scenery_folders_take_the_old_objects_away(tmp_path, monkeypatch):
    monkeypatch.setattr(tile_watch, "POLL_S", 0.01)
    complaints = []
    watch = tile_watch.TileWatch(complaints.append)
    watch.viewer = LatLon(52.55, 0.75)

    async def read(root):
        watch.use(root, lambda: TileReader([root], None))
        assert not watch.is_current()
        while not (changes := watch.take_changes()):
            await asyncio.sleep(0.01)
        assert watch.is_current()
        return changes

    async def both():
        worker = asyncio.create_task(watch.run())
        try:
            return await read(EXAMPLES / "scenery"), await read(tmp_path)
        finally:
            worker.cancel()

    first, second = asyncio.run(both())
    names = sorted(each.definition.name for tile in first.values() for each in tile)
    assert names == ["Gate 1", "Gate 2", "Gate 3", "Gate 4"]
    assert first.keys() <= second.keys() and not any(second.values())
    assert complaints == []
