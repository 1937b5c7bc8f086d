"""Reads the plan of a turnaround: an airport's own, else the user's, else ours."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import ValidationError

from fgai.apron.plan import Plan
from fgai.files.resources import PROPERTY_LISTS
from fgai.files.settings_file import settings_path
from fgai.world.schema import explain, with_spelling_hint
from stg_tools.errors import FileError
from stg_tools.files import find_file
from stg_tools.property_list import read_property_list

NAME = "turnaround.xml"


def find_plan(roots: Sequence[Path], complain: Callable[[str], None], icao: str) -> Plan:
    """A file with a fault is reported, and the next counts."""
    own = (find_file(root, "/".join(("Airports", *icao[:3], f"{icao}.{NAME}"))) for root in roots)
    for path in filter(None, (*own, find_file(settings_path().parent, NAME))):
        try:
            return read_plan(path)
        except FileError as error:
            complain(str(error))
    return read_plan(PROPERTY_LISTS / "apron" / NAME)


def read_plan(path: Path) -> Plan:
    root = read_property_list(path)
    try:
        return Plan.model_validate(root.to_data() or {})
    except ValidationError as error:
        error = with_spelling_hint(error, Plan)
        where = error.errors()[0]["loc"]
        node = root.get(f"step[{where[1]}]") if len(where) > 1 else None
        raise (node or root).error(f"{explain(error)} Compare it with fgai's apron/{NAME}.") from None
