"""An airport's runways: names and surfaces from apt.dat, and places from a threshold file.

A threshold file's runway is one of apt.dat's if it lies along it, or else has an end of the same name. Any
other is taken to be paved. It loses a name that apt.dat gives to another end.
"""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from fgai.files.airport.apt_dat import ListedRunway, Listing, RunwayEnd
from fgai.files.airport.thresholds import Ends, check_length
from fgai.layout.model import AtisFacts, Fault, Runway, Threshold, runway_key
from fgai.world.geodesy import LocalPlane, course_and_distance, distance_m

# Two records are of one runway if they overlap lengthwise and agree this well.
SAME_ANGLE_DEG, SAME_LINE_M = 15.0, 90.0
ELSEWHERE_M = 20_000.0  # apt.dat means another airport with the same code
UNPAVED = (3, 4, 5, 12, 13, 14)  # grass, dirt, gravel, dry lake bed, water, snow


def merge_runways(
    placed: Sequence[Ends], listing: Listing | None, with_localizer: Collection[str], faults: list[Fault]
) -> tuple[Runway, ...]:
    """apt.dat's runways in its order, then those that only the threshold file (`placed`) has."""
    listed = list(_usable(listing, faults)) if listing else []
    partners = _partners(listed, placed)
    stated_deg = {end.name: end.heading_deg for ends in placed for end in ends}

    def listed_end(runway: ListedRunway, side: int, ends: Ends) -> Threshold:
        here, there = runway.ends[side], runway.ends[1 - side]
        course_deg, length_m = course_and_distance(here.position, there.position)
        # FlightGear takes a threshold file's heading by name, wherever that end lies.
        headings_deg = stated_deg.get(here.name), here.heading_deg, course_deg
        heading_deg = next(each for each in headings_deg if each is not None)
        return replace(
            _threshold(ends[side], ends[1 - side]),
            name=here.name,
            aliases=(ends[side].name,),
            paved=runway.surface not in UNPAVED,
            width_m=runway.width_m,
            atis=AtisFacts(heading_deg, math.floor(length_m), runway.surface, here.name in with_localizer),
        )

    runways = []
    for number, runway in enumerate(listed):
        away_m = distance_m(runway.ends[0].position, placed[0][0].position) if placed else 0.0
        if number in partners or away_m < ELSEWHERE_M:
            ends = partners.get(number, runway.ends)
            runways.append((listed_end(runway, 0, ends), listed_end(runway, 1, ends)))
    known = {runway_key(end.name) for runway in runways for end in runway}
    for ends in placed:
        if ends not in partners.values() and ends[::-1] not in partners.values():
            runways.append((_threshold(*ends), _threshold(*ends[::-1])))
    return tuple((_yield_names(first, known), _yield_names(second, known)) for first, second in runways)


def _usable(listing: Listing, faults: list[Fault]) -> Iterator[ListedRunway]:
    faults += listing.faults
    for runway in listing.runways:
        try:
            check_length(runway.ends)
            yield runway
        except ValueError as error:
            message = f"runway {runway.ends[0].name} is left out: {error}."
            faults.append(Fault("left-out", message, str(listing.path)))


def _threshold(here: RunwayEnd, there: RunwayEnd) -> Threshold:
    heading_deg, _ = course_and_distance(here.position, there.position)
    return Threshold(here.name, here.position, heading_deg, here.displaced_m)


def _yield_names(end: Threshold, known: set[str]) -> Threshold:
    """A name that FlightGear knows means FlightGear's runway, and no other."""
    if not end.atis and runway_key(end.name) in known:
        return replace(end, name=f"{end.name}-2")
    return replace(end, aliases=tuple(name for name in end.aliases if name and runway_key(name) not in known))


def _partners(listed: Sequence[ListedRunway], placed: Sequence[Ends]) -> dict[int, Ends]:
    """For each listed runway's number, its ends in the threshold file, in the same order."""
    candidates = [
        (misfit, number, other, ends)
        for number, runway in enumerate(listed)
        for other, pair in enumerate(placed)
        for ends in (pair, (pair[1], pair[0]))
        if (misfit := _misfit(runway.ends, ends))
    ]
    partners: dict[int, Ends] = {}
    taken = set()
    for _, number, other, ends in sorted(candidates, key=lambda candidate: candidate[:3]):
        if number not in partners and other not in taken:
            partners[number] = ends
            taken.add(other)
    return partners


def _misfit(listed: Ends, placed: Ends) -> tuple[int, float] | None:
    """Least for the same place, more for only the same name, and None for another runway."""
    plane = LocalPlane(listed[0].position)
    far, begin, end = (complex(*plane.to_xy(each.position)) for each in (listed[1], *placed))
    begin, end = (point * abs(far) / far for point in (begin, end))  # along, plus i times to the left
    apart_m = abs(begin) + abs(end - abs(far))
    aligned = abs(cmath.phase(end - begin)) < math.radians(SAME_ANGLE_DEG)
    if aligned and abs((begin + end).imag) / 2 < SAME_LINE_M and begin.real < abs(far) and end.real > 0:
        return 0, apart_m
    if any(runway_key(one.name) == runway_key(other.name) for one, other in zip(listed, placed, strict=True)):
        return 1, apart_m
    return None
