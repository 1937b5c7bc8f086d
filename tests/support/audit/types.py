"""What sort of thing each stock type is, from its data file."""

from functools import cache
from pathlib import Path

from lxml import etree

TYPES = Path(__file__).resolve().parents[3] / "property_lists" / "types"
AEROBATIC_BANK_DEG = 35.0
APRON_TYPES = {"TOWTUG", "STAIRS", "APRONBUS", "FUELLER", "CATERING", "LOADER"}


@cache
def stock_types():
    """The category of each by name, and whether it banks more steeply than an airliner."""
    return {
        root.findtext("name"): (
            root.findtext("category", "aircraft"),
            float(root.findtext("max-bank-deg", "0")) > AEROBATIC_BANK_DEG,
        )
        for root in (etree.parse(path).getroot() for path in TYPES.glob("*.xml"))
    }


@cache
def main_gears():
    """How far ahead of its middle each type's main wheels are, and how far apart."""
    roots = (etree.parse(path).getroot() for path in TYPES.glob("*.xml"))
    return {
        root.findtext("name"): tuple(
            float(root.findtext(name, "0")) for name in ("main-gear-forward-m", "gear-track-m")
        )
        for root in roots
    }
