"""Where the checkout, the corpus and FlightGear's data are."""

import os
from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[2]


def corpus():
    """The folder of real airports and STG files, which lies outside the project."""
    folder = Path(os.environ.get("FGAI_CORPUS", REPO.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("no corpus: set FGAI_CORPUS")
    return folder


def missing(what):
    """Skip for a developer, fail in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing: `make test` installs it")


def fg_root():
    folder = Path(os.environ.get("FG_ROOT", "/usr/share/games/flightgear"))
    if not (folder / "version").is_file():
        missing("FlightGear's data folder")
    return folder
