"""A task as plain data: all that the manager needs to schedule it. `Task` adds how it is carried out."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from fgai.tasks.conditions import Conditions
from fgai.world.entity import Entity, Value, Vehicle
from fgai.world.schema import Schema


class TaskSpec(Schema):
    type_name: ClassVar[str]  # as in `task NAME orbit`
    performers: ClassVar[tuple[type[Entity], ...]]  # the classes of entity that can do it
    categories: ClassVar[tuple[str, ...] | None] = None  # if given, only vehicles of these
    only_combines: ClassVar[bool] = False  # it does nothing but run its `parts`
    is_main: ClassVar[bool] = True  # it conflicts with the main task, unless a rule names it
    flies_close: ClassVar[bool] = False  # to others, so that it keeps no separation
    is_for_staff: ClassVar[bool] = False
    in_background: ClassVar[bool] = False  # it outlives `stop`

    start_when: Conditions = ()
    stop_when: Conditions = ()

    @classmethod
    def suits(cls, entity: Entity) -> bool:
        if not isinstance(entity, cls.performers) or entity.is_staff != cls.is_for_staff:
            return False
        return cls.categories is None or (
            isinstance(entity, Vehicle) and entity.type.category in cls.categories
        )

    @classmethod
    def standing(cls, entity: Entity) -> TaskSpec | None:
        """A task that a scenery object starts by itself when it is paged in."""
        return None

    def for_unit(self, rank: int) -> TaskSpec | None:
        """A group's task, for its leader (rank 0) and each other unit. With None a unit keeps formation."""
        return None if rank else self

    def reported(self) -> dict[str, Value]:
        """Details for its events, besides its type and ID."""
        return {}

    def parts(self) -> Iterable[TaskSpec]:
        """The tasks that a combo holds."""
        return ()
