"""Execution rules: which tasks cannot run at the same time on one entity."""

from typing import Annotated

from pydantic import BeforeValidator

from fgai.tasks.spec import TaskSpec
from fgai.world.lists import listed
from fgai.world.schema import Schema

MAIN = "main"


class Rule(Schema):
    """The types that it names conflict with each other."""

    name: str
    task: Annotated[tuple[str, ...], BeforeValidator(listed)] = ()


class Rules(Schema):
    """A type that no rule names is under the rule `main`."""

    rule: Annotated[tuple[Rule, ...], BeforeValidator(listed)] = ()

    def of(self, task: TaskSpec) -> frozenset[str]:
        """The rules that a task is under. A combo that none names is under those of its parts."""
        if named := frozenset(rule.name for rule in self.rule if task.type_name in rule.task):
            return named
        own = frozenset([MAIN] if task.is_main and not task.only_combines else [])
        return own.union(*map(self.of, task.parts()))
