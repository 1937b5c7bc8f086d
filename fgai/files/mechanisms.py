"""Reads what moves in an object's property file: a <mechanism>, or a jetway's <geometry>."""

import re
from collections.abc import Iterable
from typing import TypeVar

from pydantic import ValidationError

from fgai.behaviours.mechanisms.declaration import Declaration
from fgai.jetways.kinematics import Geometry
from fgai.routes.mission import PartError
from fgai.world.schema import Schema, explain
from stg_tools.property_list import Node

ELEMENT = "mechanism"

S = TypeVar("S", bound=Schema)


def is_declaration(node: Node) -> bool:
    """An author may use the same name for plain properties, which are copied like any others."""
    parts = {child.name for child in node.children if child.children} & {"joint", "pose", "trigger"}
    return len(parts) > 1 or any(joint.get("property") for joint in node.all("joint"))


def read_mechanism(node: Node) -> Declaration:
    """Raises FileError, at the line of the part that is wrong."""
    for joint in node.all("joint"):
        for path in joint.all("property"):
            if str(path.value).strip().startswith("/"):
                raise path.error("a joint's <property> lies below its object. Remove the leading slash.")
    return _validate(node, Declaration)


def check_geometry(node: Node) -> None:
    """Raises FileError, at the line of the part that is wrong."""
    if node.children:
        _validate(node, Geometry)


def _validate(node: Node, schema: type[S]) -> S:
    try:
        return schema.model_validate(node.to_data())
    except ValidationError as error:
        # What is misspelt is also missing, and the spelling is the cause.
        fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        cause = fault.get("ctx", {}).get("error")
        place = (*fault["loc"], *(cause.place if isinstance(cause, PartError) else ()))
        part = _part(node, place)
        if fault["type"] == "extra_forbidden":
            message = f"<{place[-1]}> is not known here. Check its spelling and its place."
        elif fault["type"] == "missing":
            message = f"<{part.name}> has no <{place[-1]}>. Add one."
        elif fault["type"] in ("model_type", "dict_type"):
            message = f"<{part.name}> is empty or plain text. Give it its elements, or remove it."
        elif isinstance(fault["input"], list) and not cause:
            message = f"<{part.name}> is given more than once. Keep one."
        elif fault["type"] == "float_parsing" and re.fullmatch(r"[-+]?\d*,\d+", str(fault["input"])):
            message = f'<{part.name}> is "{fault["input"][:40]}". Write a decimal point, and no comma.'
        elif cause:
            message = f"<{part.name}>: {cause}" + ("" if str(cause).endswith((".", "?")) else ".")
        else:
            message = f"<{part.name}>" + explain(error).removeprefix("/".join(map(str, fault["loc"])))
        raise part.error(message) from None


def _part(node: Node, place: Iterable[str | int]) -> Node:
    """The element at `place`, or the nearest that holds it. It passes over a level that is left out."""
    found = [node]
    for step in place:
        found = (found[step : step + 1] if isinstance(step, int) else found[0].all(step)) or found[:1]
    return found[0]
