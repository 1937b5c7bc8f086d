"""What following means for a ship or a vehicle: a station that is free, and for a ship afloat."""

from collections.abc import Sequence

from fgai.motion.formation import SIZES_APART, Slot, Station, StationPoint, size_m
from fgai.motion.keeping_clear.surface_traffic import StationClaim
from fgai.motion.keeping_clear.view import MATES_BERTH
from fgai.motion.keeping_clear.watch import Watch
from fgai.world.entity import Entity, Vehicle
from fgai.world.track import Track

ALONGSIDE_M = {"ship": 10.0, "vehicle": 1.0}  # the least gap between two of them
CROWD_M = 20_000.0  # within which others may follow the same leader


def claim_station(watch: Watch, leader: Entity | None, slot: Slot) -> Slot:
    """A slot inside the leader is moved astern, and one that another group's ship has is moved outwards."""
    unit, stations, place = watch.unit, watch.traffic.stations, complex(slot.forward_m, slot.right_m)
    if leader is None:
        return slot
    if (
        isinstance(leader, Vehicle)
        and leader.type.category == unit.type.category
        and not watch.may_touch(unit, leader)
    ):
        gap_m = ALONGSIDE_M[unit.type.category]
        length_m = (unit.type.length_m + leader.type.length_m) / 2 + gap_m
        if (
            abs(place.real) < length_m
            and abs(place.imag) < (unit.type.span_m + leader.type.span_m) / 2 + gap_m
        ):
            place = complex(-1.5 * length_m, place.imag)
    rivals = [
        (stations[other].place, 1.2 * MATES_BERTH * (size_m(unit.type) + size_m(other.type)) / 2)
        for other in watch.others(watch.pose.position, CROWD_M)
        if other in stations
        and stations[other].leader is leader
        and not (unit.group and other.group is unit.group)
    ]
    while place and any(abs(place - theirs) < apart_m for theirs, apart_m in rivals):
        place *= 1 + size_m(unit.type) / abs(place)
    stations[unit] = StationClaim(leader, place)
    return Slot(place.real, place.imag, slot.up_m)


class SurfaceStation(Station):
    """While its slot would run ashore, it is in the leader's wake."""

    def __init__(self, slot_: Slot, watch: Watch, rank: int) -> None:
        super().__init__(slot_)
        spacing_m = SIZES_APART[watch.unit.type.category] * size_m(watch.unit.type)
        self._watch = watch
        self._wake = Station(Slot(-max(abs(complex(*slot_[:2])), rank * spacing_m), 0.0))

    def places(self, leader: Track, times_s: Sequence[float]) -> list[StationPoint]:
        places, chart = super().places(leader, times_s), self._watch.chart
        if not self.slot.right_m and self.slot.forward_m <= 0.0:
            return places
        known = [place for place, time_s in zip(places, times_s, strict=True) if time_s <= leader.end_s]
        if all(chart.has_room(place.position) for place in [*known[::10], *(known or places)[-1:]]):
            return places
        return self._wake.places(leader, times_s) if chart.is_afloat(places[0].leader.position) else places
