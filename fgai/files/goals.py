"""Reads goal scripts, and the lists of objectives that `fgai goals` scores."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError

from fgai.files.json_text import outline, parse_json
from fgai.goals.scoring import Goal
from fgai.goals.script import ScriptError, parse_goals, unknown_type
from fgai.routes.mission import Importance, Name, TypeName
from fgai.world.schema import Schema, explain
from stg_tools.errors import FileError
from stg_tools.files import read_text

LIMIT_SCRIPT_BYTES = 500_000
LIMIT_OBJECTIVES_BYTES = 16_000_000
LIMIT_OBJECTIVES = 10_000


class ScriptFileError(FileError):
    def __init__(self, file: Path, fault: ScriptError) -> None:
        super().__init__(file, fault.line, fault.message)
        self.column = fault.column

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class ListedObjective(Schema):
    model_config = ConfigDict(extra="ignore")  # all three are required, so a misspelt one is still found

    type: TypeName
    target: Name
    importance: Importance


def read_goals(path: Path, objective_types: Collection[str]) -> list[Goal]:
    try:
        return parse_goals(read_text(path, LIMIT_SCRIPT_BYTES), objective_types)
    except ScriptError as error:
        raise ScriptFileError(path, error) from None


def read_objectives(path: Path, objective_types: Collection[str]) -> list[ListedObjective]:
    data = parse_json(text := read_text(path, LIMIT_OBJECTIVES_BYTES), path)
    if not isinstance(data, list):
        raise FileError(
            path, 1, 'this is not a list. Write [{"type": ..., "target": ..., "importance": ...}].'
        )
    if len(data) > LIMIT_OBJECTIVES:
        raise FileError(path, None, f"there are more than {LIMIT_OBJECTIVES:,} objectives. List fewer.")
    objectives: list[ListedObjective] = []
    try:
        for each in data:
            objectives.append(_objective(each, objective_types))
    except ValueError as error:
        index, root = len(objectives), outline(text, path)
        raise [*root.children[index:], root][0].error(f"objective {index + 1}: {error}") from None
    return objectives


def _objective(data: Any, objective_types: Collection[str]) -> ListedObjective:
    if not isinstance(data, dict):
        raise ValueError('it is not an object. Write {"type": ..., "target": ..., "importance": ...}.')
    try:
        objective = ListedObjective.model_validate({key.lower(): value for key, value in data.items()})
    except ValidationError as error:
        raise ValueError(explain(error)) from None
    if objective.type not in objective_types:
        raise ValueError(unknown_type(objective.type, objective_types))
    return objective
