"""What following means at sea: a station that is free and afloat, and a watch on the way there."""

from collections.abc import Sequence

from fgai.motion.formation import SIZES_APART, Place, Slot, Station, size_m
from fgai.motion.sea.view import MATES_BERTH
from fgai.motion.sea.watch import Watch
from fgai.world.entity import Entity, Vehicle
from fgai.world.sea import Post
from fgai.world.track import Track

ALONGSIDE_M = 10.0  # the least water between two hulls
CROWD_M = 20_000.0  # within which others may follow the same leader


def take_post(watch: Watch, leader: Entity | None, slot: Slot) -> Slot:
    """A slot inside the leader is moved astern, and one that another group's ship has is moved outwards."""
    ship, posts, place = watch.ship, watch.sea.posts, complex(slot.forward_m, slot.right_m)
    if leader is None:
        return slot
    if isinstance(leader, Vehicle) and leader.type.category == "ship" and not watch.may_touch(ship, leader):
        length_m = (ship.type.length_m + leader.type.length_m) / 2 + ALONGSIDE_M
        if (
            abs(place.real) < length_m
            and abs(place.imag) < (ship.type.span_m + leader.type.span_m) / 2 + ALONGSIDE_M
        ):
            place = complex(-1.5 * length_m, place.imag)
    rivals = [
        (posts[other].place, 1.2 * MATES_BERTH * (size_m(ship.type) + size_m(other.type)) / 2)
        for other in watch.others(watch.pose.position, CROWD_M)
        if other in posts and posts[other].leader is leader and not (ship.group and other.group is ship.group)
    ]
    while place and any(abs(place - theirs) < apart_m for theirs, apart_m in rivals):
        place *= 1 + size_m(ship.type) / abs(place)
    posts[ship] = Post(leader, place)
    return Slot(place.real, place.imag, slot.up_m)


class SeaStation(Station):
    """While its slot would run ashore, it is in the leader's wake."""

    def __init__(self, slot_: Slot, watch: Watch, rank: int) -> None:
        super().__init__(slot_)
        spacing_m = SIZES_APART["ship"] * size_m(watch.ship.type)
        self._watch = watch
        self._wake = Station(Slot(-max(abs(complex(*slot_[:2])), rank * spacing_m), 0.0))

    def places(self, leader: Track, times_s: Sequence[float]) -> list[Place]:
        places, chart = super().places(leader, times_s), self._watch.chart
        if not self.slot.right_m and self.slot.forward_m <= 0.0:
            return places
        known = [place for place, time_s in zip(places, times_s, strict=True) if time_s <= leader.end_s]
        if all(chart.has_room(place.position) for place in [*known[::10], *(known or places)[-1:]]):
            return places
        return self._wake.places(leader, times_s) if chart.is_afloat(places[0].leader.position) else places
