"""One line of `fgai doctor`'s report."""

from dataclasses import dataclass
from typing import Literal

REINSTALL = "Run `fgai install` again."


@dataclass(frozen=True)
class Finding:
    check: str
    severity: Literal["ok", "warning", "error"]
    message: str
    cure: str | None = None
