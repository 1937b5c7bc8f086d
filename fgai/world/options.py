"""Behaviour options: restrictions that bind every task of an entity until they are changed."""

from typing import Literal

from pydantic import NonNegativeFloat, PositiveFloat

from fgai.world.schema import Schema

Formation = Literal["finger-four", "vic", "echelon-left", "echelon-right", "line-abreast", "trail"]
Roe = Literal["weapons-free", "open-fire", "return-fire", "weapons-hold"]
Radar = Literal["off", "attack-only", "when-needed", "continuous"]
Aggressiveness = Literal["low", "normal", "high"]
Separation = Literal["keep", "off"]
UnderFire = Literal["fight-back", "evade", "abort", "ignore"]
LowFuel = Literal["return", "ignore"]


class Options(Schema):
    formation: Formation = "finger-four"
    spacing_m: PositiveFloat | None = None  # between neighbours in the formation; by default from their size
    speed_limit_kt: PositiveFloat | None = None
    roe: Roe = "weapons-free"
    radar: Radar = "when-needed"
    aggressiveness: Aggressiveness = "normal"
    separation: Separation = "keep"  # from other aircraft
    under_fire: UnderFire = "fight-back"  # an aircraft's
    low_fuel: LowFuel = "return"


DEFAULT_OPTIONS = Options()


class OptionChange(Schema):
    """What it leaves out stays as it is."""

    formation: Formation | None = None
    spacing_m: NonNegativeFloat | None = None
    speed_limit_kt: NonNegativeFloat | None = None
    roe: Roe | None = None
    radar: Radar | None = None
    aggressiveness: Aggressiveness | None = None
    separation: Separation | None = None
    under_fire: UnderFire | None = None
    low_fuel: LowFuel | None = None

    def applied_to(self, options: Options) -> Options:
        given = {name: getattr(self, name) for name in Options.model_fields}
        return options.model_copy(
            update={name: value or None for name, value in given.items() if value is not None}
        )
