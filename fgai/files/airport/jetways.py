"""The jetways round an airport, each once: those of OBJECT_AI lines, static ones, and those of its list."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from fgai.files.definitions import DefinitionReader
from fgai.files.jetways_xml import read_jetways
from fgai.files.new_jetways import NewJetway, Rotundas, from_list, rotunda_of, without_twins
from fgai.files.static_jetways import from_record, mentions_jetway, recognise
from fgai.jetways.fitting.fitter import Given
from stg_tools.errors import FileError
from stg_tools.files import Watcher, read_bytes
from stg_tools.stg import LIMIT_BYTES, OBJECT_AI, mentions_object_ai, parse_stg


def read_given(
    tiles: Sequence[Path], listed: Path | None, roots: Sequence[Path], fg_root: Path | None, watch: Watcher
) -> tuple[tuple[Given, ...], tuple[Given, ...]]:
    """Those of the tiles, and those of the list. Whoever shows them tells of their faults."""
    definitions, lined = DefinitionReader(roots, fg_root, watch=watch), {}
    static: list[NewJetway] = []
    staying: list[NewJetway] = []
    for file in tiles:
        with suppress(FileError):
            if mentions_object_ai(data := read_bytes(file, LIMIT_BYTES)) or mentions_jetway(data):
                for record in parse_stg(data, file).records:
                    if model := recognise(record):
                        (static if model.can_be_hidden else staying).extend(
                            filter(None, [from_record(record, file)])
                        )
                    with suppress(FileError):
                        if record.token == OBJECT_AI:
                            placement = definitions.place(record, file)
                            lined[placement] = Given(placement)
    own = [each for each in lined.values() if each.placement.definition.type == "jetway"]
    of_list = []
    with suppress(FileError):
        of_list = [from_list(listed, each, 0.0, []) for each in read_jetways(listed)[0]] if listed else []
    own += others(_given(static), own)
    return tuple(own), tuple(others(_given(of_list), [*own, *_given(staying)]))


def others(jetways: Iterable[Given], winners: Iterable[Given]) -> list[Given]:
    """Those that stand where none of the `winners` does."""
    taken = Rotundas(rotunda_of(each.placement) for each in winners)
    return [each for each in jetways if rotunda_of(each.placement) not in taken]


def _given(jetways: Iterable[NewJetway]) -> list[Given]:
    return [each.given for each in without_twins(jetways)]
