"""Warnings about the names in missions, each with its file and line."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from fgai.files.documents import Document
from fgai.routes.mission import PLURALS, Mission
from fgai.sim.simulation import Simulation
from fgai.sim.unresolved_names import about_missions
from stg_tools.errors import FileError

MOST = 10  # each suggestion looks at every name


def warnings(simulation: Simulation, paths: Sequence[Path], missions: Sequence[Mission]) -> list[FileError]:
    document = cache(lambda number: Document(paths[number], PLURALS))
    unresolved = islice(about_missions(missions, simulation.parse_task, simulation.trusts_missions), MOST)
    return [document(number).error(place, f"warning: {text}") for number, place, text in unresolved]
