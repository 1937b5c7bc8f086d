"""Tasks as the words of a command line."""

from collections.abc import Mapping, Sequence
from typing import Any

from fgai.tasks.manager import TaskManager
from fgai.tasks.spec import TaskSpec
from fgai.tasks.task import Task, parse_task
from fgai.world.errors import FgaiError, suggestion

MAX_STEPS = 100  # in the path of an argument


def build_task(manager: TaskManager, type_name: str, values: Sequence[Any], named: Mapping[str, Any]) -> Task:
    if (kind := manager.types.get(type_name.lower())) is None:
        raise FgaiError(
            f'there is no task "{type_name}".{suggestion(type_name, manager.types)} `tasks` lists them.'
        )
    fields = _arguments(kind)
    if len(values) > len(fields):
        raise FgaiError(f'"{values[len(fields)]}" is one word too many. Use: {usage(kind)}')
    data = {"type": kind.type_name, **dict(zip(fields, values, strict=False))}
    try:
        return parse_task(nested(data, named), manager.types)
    except FgaiError as error:
        raise FgaiError(f"{error} Use: {usage(kind)}") from None


def nested(given: Mapping[str, Any], named: Mapping[str, Any]) -> Any:
    """Both together. A name with slashes is a path, as in a PropertyList: `stop-when/duration-s=60`."""
    data = dict(given)
    for path, value in named.items():
        *parents, leaf = path.split("/")
        if len(parents) >= MAX_STEPS:
            raise FgaiError(f"{path[:40]}... has more than {MAX_STEPS} steps. Nest fewer tasks.")
        node = data
        for parent in parents:
            node = node.setdefault(parent, {}) if isinstance(node, dict) else node
        if not isinstance(node, dict) or leaf in node:
            raise FgaiError(f"{path} is given twice.")
        node[leaf] = value
    return _with_lists(data)


def described(kind: type[TaskSpec]) -> dict[str, Any]:
    return {"type": kind.type_name, "usage": usage(kind), "summary": kind.__doc__}


def usage(kind: type[TaskSpec]) -> str:
    words = [kind.type_name]
    for name in _arguments(kind):
        field = kind.model_fields[name.replace("-", "_")]
        default = "..." if field.default in (None, ()) else field.default
        words.append(f"{name}=..." if field.is_required() else f"[{name}={default}]")
    return " ".join(words)


def _arguments(kind: type[TaskSpec]) -> list[str]:
    """Its own, less those that are for other tasks to give."""
    own = (name for name, field in kind.model_fields.items() if name not in Task.model_fields and field.repr)
    return [name.replace("_", "-") for name in own]


def _with_lists(node: Any) -> Any:
    """`task` and `task[1]` become one list."""
    if not isinstance(node, dict):
        return node
    indexed: dict[str, list[tuple[int, Any]]] = {}
    for key, value in node.items():
        name, _, index = key.removesuffix("]").partition("[")
        if index.isdecimal() and len(index) > 9:
            raise FgaiError(f"the index of {name[:40]} has more than 9 digits.")
        indexed.setdefault(name, []).append((int(index) if index.isdecimal() else 0, _with_lists(value)))
    lists = {
        name: [value for _, value in sorted(each, key=lambda pair: pair[0])] for name, each in indexed.items()
    }
    return {name: values[0] if len(values) == 1 else values for name, values in lists.items()}
