"""Reads goal scripts, and the lists of objectives that `fgai goals` scores."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError

from fgai.goals.scoring import Goal
from fgai.goals.script import ScriptError, parse_goals, unknown_type
from fgai.routes.mission import Importance, Name, TypeName
from fgai.world.schema import Schema, explain
from stg_tools.errors import FileError
from stg_tools.files import decode, read_bytes

LIMIT_SCRIPT_BYTES = 500_000
LIMIT_OBJECTIVES_BYTES = 16_000_000

_BETWEEN = re.compile(r"[\s,]*")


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
        return parse_goals(_text(path, LIMIT_SCRIPT_BYTES), objective_types)
    except ScriptError as error:
        raise ScriptFileError(path, error) from None


def read_objectives(path: Path, objective_types: Collection[str]) -> list[ListedObjective]:
    text = re.sub(r"\r+\n|\r", "\n", _text(path, LIMIT_OBJECTIVES_BYTES))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        message = f"broken JSON at column {error.colno} ({error.msg}). Correct it there."
        raise FileError(path, error.lineno, message) from None
    except (ValueError, RecursionError):
        raise FileError(path, None, "a value is too long or too deeply nested. Shorten it.") from None
    if not isinstance(data, list):
        raise FileError(
            path, 1, 'this is not a list. Write [{"type": ..., "target": ..., "importance": ...}].'
        )
    objectives: list[ListedObjective] = []
    try:
        for each in data:
            objectives.append(_objective(each, objective_types))
    except ValueError as error:
        index = len(objectives)
        raise FileError(path, _line_of_item(text, index), f"objective {index + 1}: {error}") from None
    return objectives


def _text(path: Path, limit_bytes: int) -> str:
    return decode(read_bytes(path, limit_bytes)).rstrip("\0\x1a")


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


def _line_of_item(text: str, index: int) -> int:
    decoder, start, end = json.JSONDecoder(), 0, text.index("[") + 1
    for _ in range(index + 1):
        start = match.end() if (match := _BETWEEN.match(text, end)) else end
        _, end = decoder.raw_decode(text, start)
    return text.count("\n", 0, start) + 1
