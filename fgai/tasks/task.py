"""What a task is: plain data, plus a generator that carries it out."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, FailFast, SerializeAsAny, TypeAdapter, ValidationError, ValidationInfo

from fgai.tasks.conditional import run_conditionally
from fgai.tasks.context import Context
from fgai.tasks.groups import delegate
from fgai.tasks.job import Job, Steps
from fgai.tasks.manager import TaskManager
from fgai.tasks.spec import TaskSpec
from fgai.world.errors import FgaiError, suggestion
from fgai.world.lists import listed_up_to
from fgai.world.schema import explain, with_spelling_hint

MAX_NESTING = 16
MAX_SUBTASKS = 1000  # of one combo


class Task(TaskSpec):
    """A process that takes time. A subclass's fields are its arguments, and its docstring is its help."""

    def check(self, context: Context) -> None:
        """Raise FgaiError to refuse the task at once, before the one that runs is disturbed."""

    def run(self, context: Context) -> Steps:
        """Publish plans and yield. Return when done; raise FgaiError to fail.

        The generator is closed when the task is stopped, and when it is interrupted or an option
        changes while it has no subtask running. In those two cases `run` is called again later:
        keep in `context.memory` what it needs to go on where it was.
        """
        raise NotImplementedError

    def check_job(self, job: Job, manager: TaskManager) -> None:
        if self.suits(job.entity) and not self.start_when:
            self.check(Context(job, manager))

    def run_job(self, job: Job, manager: TaskManager) -> Steps:
        context = Context(job, manager)
        if self.start_when or self.stop_when:
            return run_conditionally(context)
        return self.run(context) if self.suits(job.entity) else delegate(context)


class Action(Task):
    """A command or a change of option: it takes no time and disturbs no task."""

    is_main = False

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

_ANY_TASK: TypeAdapter[Task] = TypeAdapter(AnyTask)


def parse_task(data: Any, types: Mapping[str, type[TaskSpec]]) -> Task:
    """From `{"type": ..., ...}`."""
    try:
        return _ANY_TASK.validate_python(data, context={"types": types})
    except ValidationError as error:
        raise FgaiError(explain(error)) from None
