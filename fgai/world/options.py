"""Behaviour options: restrictions that bind every task of an entity until they are changed."""

from typing import Literal

from pydantic import PositiveFloat

from fgai.world.types import Schema

Formation = Literal["finger-four", "vic", "echelon-left", "echelon-right", "line-abreast", "trail"]


class Options(Schema):
    formation: Formation = "finger-four"
    spacing_m: PositiveFloat | None = None  # between neighbours in the formation; by default from their size
    speed_limit_kt: PositiveFloat | None = None
    roe: Literal["weapons-free", "open-fire", "return-fire", "weapons-hold"] = "weapons-free"
    radar: Literal["off", "attack-only", "when-needed", "continuous"] = "when-needed"
    aggressiveness: Literal["low", "normal", "high"] = "normal"


DEFAULT_OPTIONS = Options()
