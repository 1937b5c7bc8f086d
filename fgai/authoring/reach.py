"""Whether a placed jetway reaches a stand, and how to place it if it does not."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from fgai.authoring.naming import STAND_WITHIN_M, TRIAL_TYPE
from fgai.authoring.nearby import Nearby
from fgai.authoring.new_jetways import known_types
from fgai.files.airport.finding import AirportFinder
from fgai.jetways.fitting.siting import nearest_site
from fgai.jetways.jetway import Jetway, best_stop_m
from fgai.layout.model import AirportLayout, Stand
from fgai.layout.stands import parked_pose
from fgai.world.geodesy import distance_m

OTHER_TYPES = ("B77W", "CRJ9", "A388")  # with higher and lower doors; each is tried where its span fits
STANDS_TRIED = 3
MOST_SHIFT_M = 25.0  # any further, and a jetway has left its building


class Reach:
    def __init__(self, roots: Sequence[Path], fg_root: Path | None) -> None:
        self.airports = AirportFinder(roots, fg_root, as_drawn=True)
        self._stands = lru_cache(maxsize=8)(_stands_of)

    def serves(self, jetway: Jetway) -> bool:
        near = self._near(jetway)
        return any(
            best_stop_m(jetway, parked_pose(stand, type_), type_) is not None
            for type_ in (known_types()[name] for name in (TRIAL_TYPE, *OTHER_TYPES))
            for stand in near
            if type_.name == TRIAL_TYPE or type_.span_m <= 2 * stand.radius_m
        )

    def advice(self, jetway: Jetway) -> str:
        """For one that serves no stand."""
        here, type_ = jetway.placement.pose.position, known_types()[TRIAL_TYPE]
        airports = self.airports.with_stands_near(here)
        stands = [(distance_m(here, s.position), s.name, each.icao) for each in airports for s in each.stands]
        if not stands:
            return "no ground network is near. Add the airport's groundnet.xml, or name its --scenery."
        away_m, name, icao = min(stands)
        cause = f'the nearest, "{name}" at {icao}, is {away_m:.0f} m away.'
        sites = [
            (site[1], stand.name, site[0])
            for stand in self._near(jetway)[:STANDS_TRIED]
            if (site := nearest_site(jetway, parked_pose(stand, type_), type_)) and site[1] <= MOST_SHIFT_M
        ]
        if not sites:
            return f"{cause} No small move helps: give it a stand in the ground network, or remove it."
        shift_m, name, pose = min(sites)
        return (
            f'{cause} To serve "{name}", move that stand, or the jetway with --lat {pose.lat_deg:.7f} '
            f"--lon {pose.lon_deg:.7f} --heading {-pose.heading_deg % 360:.1f}, "
            f"which shifts its rotunda by {shift_m:.0f} m."
        )

    def _near(self, jetway: Jetway) -> list[Stand]:
        """The nearest first."""
        here = jetway.placement.pose.position
        near = (
            stand
            for airport in self.airports.with_stands_near(here)
            for stand in self._stands(airport).at(here)
        )
        return sorted(near, key=lambda stand: distance_m(here, stand.position))


def _stands_of(airport: AirportLayout) -> Nearby[Stand]:
    return Nearby(STAND_WITHIN_M, ((stand.position, stand) for stand in airport.stands))
