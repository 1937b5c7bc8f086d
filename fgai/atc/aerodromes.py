"""The airports that are open. One opens when somebody asks for it, and closes when nobody is left there."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from fgai.atc import ground_control, sightings
from fgai.atc.aerodrome import Aerodrome, Alarm, Crews, JetwayStops
from fgai.atc.airspace import Stranger
from fgai.atc.holding import break_off
from fgai.atc.participant import Participant
from fgai.atc.radio.channels import Radio
from fgai.layout.model import AirportLayout
from fgai.surface.driver import NOTICE_S, TICK_S
from fgai.surface.surface import Surface
from fgai.world.entity import Entity, Vehicle
from fgai.world.world import World

REVIEW_S, RESEQUENCE_S, CLOSE_S = 10, 30, 600  # how often each is looked at
LAST_CHANCE_S = 4  # before touchdown, to go around
CLIMBING_OUT_S = 60.0  # after its hand-off, an aircraft over the runway is not taken to be landing on it


class Aerodromes:
    def __init__(self, world: World, layouts: Callable[[str], AirportLayout], call_at: Alarm) -> None:
        self.open: dict[str, Aerodrome] = {}
        self.closed = 0  # so far
        self.jetway_stop: JetwayStops = lambda *_: None
        self.strangers: Callable[[Aerodrome, bool], Sequence[Stranger]] = lambda *_: ()
        self.radio, self.handling = Radio(world, call_at), Crews()
        self._world, self._layouts, self._call_at = world, layouts, call_at
        self._at: dict[Entity, Aerodrome] = {}
        self._unguided = lru_cache(1)(lambda now_s: sightings.unguided(world))  # once for all airports
        world.on_remove.append(self.leave)
        world.properties.watch(sightings.WIND)  # from the start, for a mission that begins on a runway

    def get(self, icao: str) -> Aerodrome:
        """Raises FgaiError, or Pending while it is being opened. It opens anew if its files have changed."""
        layout = self._layouts(icao)
        old = self.open.get(layout.icao)
        if old and (
            old.layout is layout or any(each.driver or each.flight for each in old.participants.values())
        ):
            return old
        if old and any(each.tasked and not each.needs.scheduled for each in old.participants.values()):
            return old
        surface = self._world.loader.get(("surface", layout), partial(Surface, layout))
        if old:
            self.handling.close(old)
        aerodrome = self.open[layout.icao] = Aerodrome(
            self._world, surface, self._call_at, self.jetway_stop, self.radio, self.handling
        )
        aerodrome.airspace.strangers = partial(self.strangers, aerodrome)
        for vehicle in list(old.participants if old else ()):
            self.join(aerodrome, vehicle)
        self._world.properties.watch(sightings.MULTIPLAYER)
        aerodrome.review()
        aerodrome.look_round(sightings.unguided(self._world))
        aerodrome.look_out()
        self._call_at((self._world.now_s // TICK_S + 1) * TICK_S, partial(self._tick, aerodrome))
        return aerodrome

    def of(self, vehicle: Entity) -> tuple[Aerodrome, Participant] | None:
        aerodrome = self._at.get(vehicle)
        return (
            (aerodrome, aerodrome.participants[vehicle])
            if aerodrome and isinstance(vehicle, Vehicle)
            else None
        )

    def join(self, aerodrome: Aerodrome, vehicle: Vehicle) -> Participant:
        """Put it under this aerodrome's control, unless it is already."""
        participant = aerodrome.participants.get(vehicle)
        if participant and participant.track is vehicle.track and participant.handed_off_s == math.inf:
            return participant
        self.leave(vehicle)
        self._at[vehicle] = aerodrome
        return aerodrome.admit(vehicle)

    def leave(self, vehicle: Entity) -> None:
        if at := self.of(vehicle):
            aerodrome, participant = at
            participant.dismiss()
            ground_control.cancel(aerodrome, participant)
            aerodrome.free_stand(participant)
            aerodrome.airspace.leave(participant)
            participant.wait()
            del self._at[vehicle], aerodrome.participants[participant.vehicle]
            participant.vehicle.airport = participant.flight = None
            participant.vehicle.release()
            aerodrome.watch(participant.vehicle)

    def interrupt(self, vehicle: Vehicle) -> None:
        """Its task has gone. The aerodrome brings it to a halt, or to a safe height and then lets it go."""
        if not (at := self.of(vehicle)):
            return
        (aerodrome, participant), now_s = at, self._world.now_s
        driver = participant.driver
        if participant.flight and not (driver and now_s > driver.start_s - LAST_CHANCE_S - NOTICE_S):
            aerodrome.free_stand(participant)
            if driver:
                break_off(aerodrome, participant)
            if participant.flight:
                safe_s = max(ground_control.safe_s(participant, aerodrome.ground_m), now_s)
                self._call_at(safe_s, partial(ground_control.hand_off, aerodrome, participant))
        elif driver:
            ground_control.stop(aerodrome, participant, driver)
        elif vehicle.type.category == "helicopter" and vehicle.track and vehicle.track.end_s > now_s:
            self.leave(vehicle)  # it rises or sinks, and can hover wherever it is
        participant.wait()

    def _tick(self, aerodrome: Aerodrome) -> None:
        now_s, icao = round(self._world.now_s), aerodrome.layout.icao
        if self.open.get(icao) is not aerodrome:
            return
        if not (
            now_s % CLOSE_S
            or aerodrome.participants
            or aerodrome.runways.settings
            or aerodrome.stands.bookings
            or self.handling.is_watched(aerodrome)
        ):
            self.handling.close(aerodrome)
            del self.open[icao]
            self.closed += 1
            return
        self._call_at(now_s + TICK_S, partial(self._tick, aerodrome))
        for each in list(aerodrome.participants.values()):
            taken_away = each.vehicle.track is not each.track and each.handed_off_s == math.inf
            if taken_away or now_s > each.handed_off_s + CLIMBING_OUT_S:
                self.leave(each.vehicle)
        if not now_s % REVIEW_S:
            aerodrome.review()
            aerodrome.look_round(self._unguided(now_s))
        ground_control.tick(aerodrome)
        if not now_s % RESEQUENCE_S:
            ground_control.resequence(aerodrome)
