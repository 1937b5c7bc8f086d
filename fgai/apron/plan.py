"""Which services a turnaround has, and when."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from fgai.world.lists import listed_up_to
from fgai.world.schema import Schema
from fgai.world.types import VehicleType

Service = Literal["stairs", "bus", "fuel", "catering", "baggage"]
Minutes = Annotated[float, Field(ge=0.0, le=1440.0)]

MAX_STEPS = 50
CLEAR_S = 180.0  # before the departure, all are sent away
SHORTEST_S = 45.0
STAYS_ON_S = 600.0  # a vehicle that is wanted again so soon does not leave


class Step(Schema):
    service: Service
    after_arrival_min: Minutes | None = None
    before_departure_min: Minutes | None = None
    minutes: Minutes
    min_span_m: float = 0.0
    max_span_m: float = 1000.0
    jetway: bool | None = None  # only where there is one, or none
    not_on: str = ""  # a kind of stand

    @model_validator(mode="after")
    def _has_one_time(self) -> Self:
        if (self.after_arrival_min is None) == (self.before_departure_min is None):
            raise ValueError("a step needs one of after-arrival-min and before-departure-min")
        return self

    def suits(self, type_: VehicleType, kind: str, has_jetway: bool) -> bool:
        is_of_size = self.min_span_m <= type_.span_m <= self.max_span_m
        return is_of_size and self.jetway in (None, has_jetway) and kind != self.not_on


class Window(NamedTuple):
    service: str
    from_s: float
    until_s: float


class Plan(Schema):
    step: Annotated[tuple[Step, ...], BeforeValidator(listed_up_to(MAX_STEPS))] = ()


def windows(steps: list[Step], now_s: float, leaves_s: float, is_new: bool) -> Iterator[Window]:
    """In a short turnaround all keep their order, and each has less time."""
    ends = (each.after_arrival_min + each.minutes for each in steps if each.after_arrival_min is not None)
    after_s = max(ends, default=0.0) * 60
    before_s = max((each.before_departure_min or 0.0 for each in steps), default=0.0) * 60
    end_s = leaves_s - CLEAR_S
    share = min((end_s - now_s) / max(after_s + before_s, 1.0), 1.0) if is_new else 1.0
    found: dict[str, list[Window]] = {}
    for step in steps:
        if step.before_departure_min is not None:
            from_s = min(leaves_s - 60 * step.before_departure_min * share - CLEAR_S * (1 - share), end_s)
        elif is_new:
            from_s = now_s + 60 * (step.after_arrival_min or 0.0) * share
        else:
            continue
        until_s = min(from_s + 60 * step.minutes * share, end_s)
        found.setdefault(step.service, []).append(Window(step.service, max(from_s, now_s), until_s))
    for own in map(sorted, found.values()):
        merged = own[:1]
        for each in own[1:]:
            if each.from_s < merged[-1].until_s + STAYS_ON_S:
                merged[-1] = merged[-1]._replace(until_s=max(each.until_s, merged[-1].until_s))
            else:
                merged.append(each)
        yield from (each for each in merged if each.until_s > each.from_s + SHORTEST_S)
