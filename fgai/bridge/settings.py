"""What the user asks of a live bridge."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fgai.bridge.hub import FrontEnd


@dataclass(frozen=True)
class Settings:
    scenery: Sequence[Path]
    commands: Sequence[str]
    telnet: tuple[str, int] | None
    port: int
    command_port: int
    seed: int = 0
    missions: Sequence[Path] = ()
    restart: bool = False
    front_ends: Sequence[FrontEnd] = ()
    trusts_missions: bool = False
