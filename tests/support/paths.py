"""Where the checkout, the corpus and FlightGear's data are."""

import os
from pathlib import Path

import pytest

from fgai.link.installation import find_installation

REPO = Path(__file__).resolve().parents[2]
# The one that FGFS names, with its data folder.
FLIGHTGEAR = find_installation({})


def corpus():
    """The folder of real airports and STG files, which lies outside the project."""
    folder = Path(os.environ.get("FGAI_CORPUS", REPO.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("no corpus: set FGAI_CORPUS")
    return folder


def missing(what):
    """Skip for a developer, fail in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing: `make test` installs it")


def fgfs():
    return FLIGHTGEAR.fgfs.absolute() if FLIGHTGEAR.fgfs else _lacks("FlightGear", "FGFS")


def fg_root():
    return FLIGHTGEAR.fg_root.absolute() if FLIGHTGEAR.fg_root else _lacks("FlightGear's data", "FG_ROOT")


def _lacks(what, variable):
    if os.environ.get("FGFS") or os.environ.get("FG_ROOT"):
        pytest.fail(f"{what} is not found: set {variable} to it")
    missing(what)
