"""What `adopt` and `convert` have written."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from fgai.files.new_jetways import NewJetway


@dataclass(frozen=True)
class WrittenJetway:
    name: str
    source: str  # file:line of what it was made from
    file: Path  # its property file
    stand: str | None
    type: str | None  # of an aircraft with which it docks there
    new: bool = False

    @classmethod
    def of(cls, jetway: NewJetway, out: Path) -> Self:
        return cls(jetway.name, jetway.source, out / jetway.path, jetway.stand, jetway.type, jetway.is_added)


@dataclass(frozen=True)
class Result:
    icao: str
    out: Path
    jetways: list[WrittenJetway]
    notes: list[str]
    picture: Path | None


def idle_notes(jetways: Iterable[NewJetway]) -> list[str]:
    return [
        f'{each.source}: "{each.name}" reaches no stand: {each.reason}.' for each in jetways if not each.stand
    ]
