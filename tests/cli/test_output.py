"""Output that cannot be written."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import REPO

FULL = Path("/dev/full")
pytestmark = pytest.mark.skipif(not FULL.exists(), reason="it needs /dev/full")


def to_a_full_disk(*words):
    with FULL.open("w") as full:
        return subprocess.run(
            [sys.executable, *words], cwd=REPO, stdout=full, stderr=subprocess.PIPE, text=True
        )


@pytest.mark.parametrize(
    "line",
    [
        "stg list examples/scenery",
        pytest.param("route check examples/missions/four-ship.xml", marks=pytest.mark.audit),
    ],
)
def test_a_report_that_cannot_be_written_is_one_line_and_exit_1(line):
    result = to_a_full_disk("-m", "fgai", *line.split())
    assert (result.returncode, result.stderr) == (
        1,
        "fgai: cannot write the report (No space left on device).\n",
    )


def test_a_running_world_drops_the_line_and_goes_on():
    source = "from fgai.cli.output import *; Printer().news('a'); Printer().problem('b'); drop_unwritten()"
    result = to_a_full_disk("-c", source)
    assert (result.returncode, result.stderr) == (0, "fgai: b\n")
