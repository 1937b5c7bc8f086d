"""What a task is: plain data, plus a generator that carries it out."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, FailFast, SerializeAsAny, ValidationError, ValidationInfo

from fgai.tasks.conditions import Conditions
from fgai.world.entity import Entity, Value, Vehicle
from fgai.world.errors import suggestion
from fgai.world.lists import listed_up_to
from fgai.world.schema import Schema, with_spelling_hint

if TYPE_CHECKING:
    from fgai.tasks.context import Context
    from fgai.tasks.job import Steps

MAX_NESTING = 16
MAX_SUBTASKS = 1000  # of one combo


class Task(Schema):
    """A process that takes time. A subclass's fields are its arguments, and its docstring is its help."""

    type_name: ClassVar[str]  # as in `task NAME orbit`
    performers: ClassVar[tuple[type[Entity], ...]]  # the classes of entity that can do it
    categories: ClassVar[tuple[str, ...] | None] = None  # if given, only vehicles of these
    only_combines: ClassVar[bool] = False  # it does nothing but run its `parts`

    start_when: Conditions = ()
    stop_when: Conditions = ()

    @classmethod
    def suits(cls, entity: Entity) -> bool:
        if not isinstance(entity, cls.performers):
            return False
        return cls.categories is None or (
            isinstance(entity, Vehicle) and entity.type.category in cls.categories
        )

    @classmethod
    def standing(cls, entity: Entity) -> Task | None:
        """A task that a scenery object starts by itself when it is paged in."""
        return None

    def check(self, context: Context) -> None:
        """Raise FgaiError to refuse the task at once, before the one that runs is disturbed."""

    def run(self, context: Context) -> Steps:
        """Publish plans and yield. Return when done; raise FgaiError to fail.

        The generator is closed when the task is stopped, and when it is interrupted or an option
        changes while it has no subtask running. In those two cases `run` is called again later:
        keep in `context.memory` what it needs to go on where it was.
        """
        raise NotImplementedError

    def for_unit(self, rank: int) -> Task | None:
        """A group's task, for its leader (rank 0) and each other unit. With None a unit keeps formation."""
        return None if rank else self

    def reported(self) -> dict[str, Value]:
        """Details for its events, besides its type and ID."""
        return {}

    def parts(self) -> Iterable[Task]:
        """The tasks that a combo holds."""
        return ()


class Action(Task):
    """A command or a change of option: it takes no time and disturbs no task."""

    def apply(self, context: Context) -> None:
        raise NotImplementedError

    def run(self, context: Context) -> Steps:
        self.apply(context)
        yield from ()


def _from_data(data: Any, info: ValidationInfo) -> Any:
    """`{"type": "orbit", ...}` becomes that task. The validation context holds the known types."""
    if isinstance(data, Task):
        return data
    context = info.context or {}
    types: Mapping[str, type[Task]] = context.get("types", {})
    data = {"type": data} if isinstance(data, str) else data
    if not isinstance(data, Mapping) or not isinstance(data.get("type"), str):
        raise ValueError("a task needs a type, such as orbit")
    arguments = dict(data)
    name = arguments.pop("type").strip().lower()
    if name not in types:
        raise ValueError(f'there is no task "{name}".{suggestion(name, types)} `tasks` lists them')
    if (depth := context.get("depth", 0)) >= MAX_NESTING:
        raise ValueError(f"tasks may be nested at most {MAX_NESTING} deep")
    try:
        return types[name].model_validate(arguments, context={**context, "depth": depth + 1})
    except ValidationError as error:
        raise with_spelling_hint(error, types[name]) from None


AnyTask = Annotated[SerializeAsAny[Task], BeforeValidator(_from_data)]
Tasks = Annotated[tuple[AnyTask, ...], FailFast(), BeforeValidator(listed_up_to(MAX_SUBTASKS))]
