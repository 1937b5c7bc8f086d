"""The airports' verdicts on an author's jetways, and a move that helps one which reaches no stand."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fgai.files.airport.finding import AirportFinder
from fgai.files.new_jetways import NO_AIRPORT
from fgai.files.types import built_in_types
from fgai.jetways.fitting.fitter import IN_BUILDING, Given
from fgai.jetways.fitting.moves import Move, Moves
from fgai.layout.model import AirportLayout, FittedJetway
from fgai.scenery.objects import Placement
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m


class Judged(NamedTuple):
    airport: AirportLayout | None
    fitted: FittedJetway


class Reach:
    def __init__(self, roots: Sequence[Path], fg_root: Path | None) -> None:
        self.airports = AirportFinder(roots, fg_root)
        self._moves: dict[AirportLayout, Moves] = {}

    def judge(self, jetways: Sequence[Placement]) -> list[Judged]:
        """One in a file that FlightGear would not read is judged as if it did."""
        owners = [self.airports.owner(each.pose) for each in jetways]
        loose: dict[str, list[int]] = defaultdict(list)
        for number, each in enumerate(jetways):
            if not owners[number]:
                for icao in self.airports.near(each.pose.position)[:1]:
                    loose[icao].append(number)
        for icao, numbers in loose.items():
            with suppress(FgaiError):
                airport = self.airports.with_jetways(icao, [Given(jetways[number]) for number in numbers])
                owners = [airport if number in numbers else each for number, each in enumerate(owners)]
        return [
            Judged(owner, (owner and owner.jetway_at(each.pose)) or _unknown(each))
            for owner, each in zip(owners, jetways, strict=True)
        ]

    def move(self, judged: Judged) -> Move | None:
        """It holds whichever of the moves that were given before are made."""
        if not (airport := judged.airport) or judged.fitted not in airport.jetways:
            return None
        if airport not in self._moves:
            self._moves[airport] = Moves(airport, built_in_types())
        return self._moves[airport].for_(airport.jetways.index(judged.fitted))

    def advice(self, judged: Judged) -> str:
        """For one that serves no stand."""
        airport, here = judged.airport, judged.fitted.placement.pose.position
        if not (airport and airport.stands):
            return "no ground network is near. Add the airport's groundnet.xml, or name its --scenery."
        away_m, name = min((distance_m(here, each.position), each.name) for each in airport.stands)
        cause = f'the nearest, "{name}" at {airport.icao}, is {away_m:.0f} m away ({judged.fitted.reason}).'
        if not (move := self.move(judged)):
            if judged.fitted.reason == IN_BUILDING:
                return f"{cause} No small move helps: move it out with `fgai stg move`, or remove it."
            return f"{cause} No small move helps: give it a stand with `fgai stg fix --stands`, or remove it."
        return (
            f'{cause} To serve "{move.stand}", move that stand, or the jetway with '
            f"--lat {move.pose.lat_deg:.7f} --lon {move.pose.lon_deg:.7f} "
            f"--heading {-move.pose.heading_deg % 360:.1f}, "
            f"which shifts its rotunda by {move.shift_m:.0f} m."
        )


def _unknown(placement: Placement) -> FittedJetway:
    return FittedJetway(placement.definition.name, placement, None, None, NO_AIRPORT, {})
