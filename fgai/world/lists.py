"""Elements that a file may repeat."""

from collections.abc import Callable
from typing import Any


def listed(value: Any) -> Any:
    """A PropertyList cannot tell one element from a list of one."""
    return value if isinstance(value, list | tuple) else [value]


def listed_up_to(limit: int) -> Callable[[Any], Any]:
    def within_limit(value: Any) -> Any:
        if len(values := listed(value)) > limit:
            raise ValueError(f"there are {len(values):,}, and the limit is {limit:,}. Use fewer")
        return values

    return within_limit
