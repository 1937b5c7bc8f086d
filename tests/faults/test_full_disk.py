"""Each saver on a disk that has no room at all, and then a little more each time, until it has enough."""

import pytest

from tests.faults import savers
from tests.faults.small_disk import attempt, contents, restore, small_disk
from tests.support import home

ALL_OR_NOTHING = [
    *(savers.simulate, savers.airport_check, savers.mission_editor, savers.doors, savers.fly),
    *(savers.stg_add, savers.stg_move, savers.stg_remove, savers.stg_merge, savers.install, savers.uninstall),
    *(savers.stg_convert, savers.stg_adopt, savers.stg_export),
]
FREE_BLOCKS = [0, 1, 2, 3, 5, 8, 1000]


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("disk")
    flightgear = home.write(tmp_path_factory.mktemp("made-up"), {"bin/fgfs": "", "data/version": "2020.3.16"})
    with pytest.MonkeyPatch.context() as patch:
        home.move_to(folder / "home", patch)
        patch.setenv("FGFS", str(flightgear / "bin/fgfs"))
        patch.setenv("FG_ROOT", str(flightgear / "data"))
        with small_disk(folder) as disk:
            yield disk


def failures(disk, saver):
    """Gives the disk before a save, and after each one that fails."""
    disk.call(restore, {})
    save, before, left = disk.call(saver), disk.call(contents), []
    for free_blocks in FREE_BLOCKS:
        disk.call(restore, before)
        message, after = disk.call(attempt, save, free_blocks)
        if message is None:
            break
        assert "No space left on device" in message and "free space" in message
        assert message.strip().count("\n") == 0
        left.append(after)
    assert left and message is None and after != before
    return before, left


@pytest.mark.parametrize("saver", ALL_OR_NOTHING)
def test_a_full_disk_leaves_every_file_as_it_was(disk, saver):
    before, left = failures(disk, saver)
    assert left == [before] * len(left)
