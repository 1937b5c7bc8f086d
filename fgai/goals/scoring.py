"""Goals, and the scores that they give to objectives."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    objective_type: str
    min_priority: float
    max_priority: float
    available_for: frozenset[str] | None = None  # tags in upper case; None is for all
    blocked_for: frozenset[str] = frozenset()

    def refusal(self, country: str) -> str:
        """Why a country does not have this goal, or nothing if it does. A block wins."""
        tag = country.upper()
        if tag in self.blocked_for:
            return f"{self.name} is blocked for {tag}"
        if self.available_for is not None and tag not in self.available_for:
            return f"{self.name} is not available for {tag}"
        return ""

    def score(self, importance: float) -> float:
        """Rounded, so that scores that are equal on paper tie."""
        return round(self.min_priority + (self.max_priority - self.min_priority) * importance, 12)

    def arithmetic(self, importance: float) -> str:
        low, high = (f"{each:.10g}" for each in (self.min_priority, self.max_priority))
        return f"{low} + ({high} - {f'({low})' if self.min_priority < 0 else low}) x {importance:.10g}"


def goals_for(goals: Iterable[Goal], objective_type: str, country: str) -> list[Goal]:
    return [goal for goal in goals if goal.objective_type == objective_type and not goal.refusal(country)]


def why_no_goal(goals: Iterable[Goal], objective_type: str, country: str) -> str:
    refusals = [goal.refusal(country) for goal in goals if goal.objective_type == objective_type]
    return "; ".join(refusals) or f"no goal has the type {objective_type}"


def format_score(score: float) -> str:
    return str(round(score, 3) + 0.0)
