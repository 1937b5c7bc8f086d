"""The types of vehicle and of task, for the editor's menus."""

from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from fgai.sim.simulation import Simulation
from fgai.tasks.conditions import Condition
from fgai.tasks.task import Task
from fgai.world.entity import Vehicle
from fgai.world.options import Options


def catalogue(simulation: Simulation) -> dict[str, Any]:
    types = {
        name: {"category": it.category, "flies": it.flies}
        for it in simulation.all_types().values()
        for name in (it.name, *it.also)
    }
    tasks = {
        name: {"summary": kind.__doc__, "categories": kind.categories, "arguments": _arguments(kind)}
        for name, kind in sorted(simulation.tasks.types.items())
        if issubclass(Vehicle, kind.performers)
    }
    return {
        "types": types,
        "tasks": tasks,
        "options": _arguments(Options),
        "condition": _arguments(Condition),
    }


def _arguments(model: type[BaseModel]) -> list[dict[str, Any]]:
    return [
        {
            "name": name.replace("_", "-"),
            "required": field.is_required(),
            "default": field.default if isinstance(field.default, str | int | float) else None,
            "choices": _choices(field.annotation),
            "holds": _holds(field.annotation),
            "many": get_origin(field.annotation) is tuple,
        }
        for name, field in model.model_fields.items()
        if field.repr and name not in Task.model_fields
    ]


def _holds(annotation: Any) -> str | None:
    """What has a form of its own."""
    inner = filter(None, map(_holds, get_args(annotation)))
    return "task" if annotation is Task else "condition" if annotation is Condition else next(inner, None)


def _choices(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]
