"""Calls jetways to a pilot's aircraft and sends them away, by itself or when told."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress

from fgai.jetways.docking.gate import connect_jetways, release_jetways
from fgai.jetways.docking.level import Level
from fgai.jetways.gates import gate_stop_m
from fgai.jetways.jetway import Jetway
from fgai.jetways.user.aircraft import DoorStore, UserAircraft
from fgai.jetways.user.beacon import Beacon
from fgai.jetways.user.facts import Facts, read_facts
from fgai.jetways.user.guidance import STOP_M, Guidance, Lead
from fgai.scenery.paging import Switch
from fgai.tasks.job import Job, State
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import LatLon, distance_m
from fgai.world.pilot import Pilot
from fgai.world.track import Pose
from fgai.world.types import VehicleType
from fgai.world.world import USER

ROOT = "/fgai/jetways"
NEAR_M = 200.0
SEARCH_S = 2.0
WAIT_S = 2.0  # parked with the beacon off, before a jetway comes
LEFT_M = 30.0
_AT_THE_DOOR = ("docking", "docked")


class UserService:
    def __init__(
        self, manager: TaskManager, pilot: Pilot, types: Mapping[str, VehicleType], store: DoorStore | None
    ) -> None:
        self._manager, self._world, self._pilot = manager, manager.world, pilot
        self.aircraft = UserAircraft(manager.world, pilot, types, store)
        self.beacon, self._guidance = Beacon(), Guidance(manager.airports)
        self.lead: Lead | None = None  # to a stand, for its display too
        self._near: list[Jetway] = []
        self._search_s = self._retry_s = -math.inf
        self._call_s: float | None = None  # when to call the jetways; infinite once that has been tried
        self._held_at: LatLon | None = None  # where the user sent a jetway away
        self._coming: set[Jetway] = set()
        self._sent_away: set[Jetway] = set()
        self._told_fault = ""

    @property
    def vehicle(self) -> Vehicle:
        if self._pilot.aircraft is None:
            raise FgaiError("JETWAY is missing, and the user's position is not known. Name a jetway.")
        return self._pilot.aircraft

    @property
    def _free(self) -> list[Jetway]:
        return [jetway for jetway in self._near if jetway.aircraft is None]

    def step(self, switch: Switch) -> list[str]:
        """Gives new problems."""
        pilot, self.lead = self._pilot, None
        if pilot.pose is None:
            pilot.middle = None
            return []
        facts = read_facts(pilot.properties)
        self.aircraft.update(pilot.pose, facts)
        assert pilot.middle and self.aircraft.airframe
        lit = self.beacon.update(facts, bool(self.aircraft.parked))
        self._search(pilot.middle, switch)
        self._watch_jetways(pilot.middle)
        if self._coming and (lit or not self.aircraft.parked):
            self._send_away()
        elif self._sent_away and not self._coming:
            self._retry_stuck()
        if all(each.state == "docked" for each in self._coming) and self.aircraft.follow_settling():
            self._level()
        self._serve(facts)
        self._guide(pilot.middle, facts)
        pilot.properties.show(f"{ROOT}/door", self.describe_door())
        problems = [self.aircraft.fault] if self.aircraft.fault not in ("", self._told_fault) else []
        self._told_fault = self.aircraft.fault
        return problems

    def dock(self) -> Job:
        jobs = self.told_on_screen(lambda: connect_jetways(self._manager, self.vehicle, USER))
        self._held_at = None
        return jobs[0]

    def retract(self) -> Job | None:
        jobs = release_jetways(self._manager, self.vehicle, USER)
        self._held_at = self._pilot.middle and self._pilot.middle.position
        return jobs[0] if jobs else None

    def stop_ahead_m(self) -> float:
        """From the parked aircraft to where jetways can serve it, along its heading. Raises FgaiError."""
        vehicle, pose = self.vehicle, self.aircraft.parked
        if vehicle.attached:
            raise FgaiError("a jetway is at your aircraft. Retract it first.")
        if pose is None:
            raise FgaiError("your aircraft is not parked. Stop on a stand first.")
        if (stop_m := gate_stop_m(self._free, pose, vehicle.type)) is None:
            raise FgaiError("no jetway has a stop for you on this line. Use another stand.")
        return stop_m

    def follow_door(self) -> None:
        """The user has moved the door."""
        self._call_s = None
        self._level()

    def _level(self) -> None:
        for jetway in sorted(self._coming, key=lambda each: each.id):
            try:
                self._manager.start(jetway, Level(), jetway.id)
            except FgaiError as error:
                self._tell(str(error))
                return self._send_away()

    def told_on_screen(self, start: Callable[[], list[Job]]) -> list[Job]:
        """Start some docking, and show the user why it is refused or fails."""
        try:
            jobs = start()
        except FgaiError as error:
            estimated = self._pilot.type and self._pilot.type.doors_estimated
            text = f"{error} The door's place is an estimate." if estimated else str(error)
            with suppress(FgaiError):
                text += " Or use fgai > Put me at the stop." if abs(self.stop_ahead_m()) > STOP_M else ""
            self._tell(text)
            raise FgaiError(text) from None
        for job in jobs:
            job.on_end.append(lambda job: self._tell(job.reason) if job.state is State.FAILED else None)
        return jobs

    def describe_door(self) -> str:
        airframe = self.aircraft.airframe
        assert airframe
        door, more = airframe.doors[0], len(airframe.doors) - 1
        along = f"{abs(door.forward_m):.2f} m {'aft' if door.forward_m < 0 else 'forward'} of the origin"
        place = f"{along}, {-door.right_m:.2f} m left, {door.up_m:.1f} m above the ground"
        source = airframe.described + (" (your file has a fault)" if self.aircraft.fault else "")
        return f"{place}{f', and {more} more' if more else ''}; from {source}"

    def _search(self, pose: Pose, switch: Switch) -> None:
        if switch != "animated" or not pose.on_ground:
            self._near = []
        elif self._world.now_s >= self._search_s:
            self._search_s = self._world.now_s + SEARCH_S
            near = [
                jetway
                for jetway in self._world.all(Jetway)
                if abs((there := jetway.placement.pose).lat_deg - pose.lat_deg) < 0.002
                and distance_m(there.position, pose.position) < NEAR_M
            ]
            if self.aircraft.parked and near != self._near:
                self._call_s = None
            self._near = near

    def _watch_jetways(self, pose: Pose) -> None:
        """Commands and tasks move jetways too: one that leaves unbidden was sent away by the user."""
        entities = (self._world.entities.get(name) for name in self.vehicle.attached)
        attached = {each for each in entities if isinstance(each, Jetway)}
        coming = {each for each in attached if each.state in _AT_THE_DOOR}
        if (self._coming - coming - self._sent_away) & attached:
            self._held_at = pose.position
        elif coming - self._coming or (self._held_at and distance_m(self._held_at, pose.position) > LEFT_M):
            self._held_at = None
        self._coming, self._sent_away = coming, (self._sent_away & attached) - coming

    def _send_away(self) -> None:
        self._sent_away |= self._coming
        self._coming, self._retry_s = set(), self._world.now_s + SEARCH_S
        release_jetways(self._manager, self.vehicle, USER)

    def _retry_stuck(self) -> None:
        """One that found the aircraft in its way tries again once that has moved."""
        is_stuck = any(each.state == "stopped" for each in self._sent_away)
        if is_stuck and not self.aircraft.parked and self._world.now_s >= self._retry_s:
            self._send_away()

    def _serve(self, facts: Facts) -> None:
        pose, now_s = self.aircraft.parked, self._world.now_s
        if not (pose and facts.automatic and self._near) or self.beacon.on or self._held_at or self._coming:
            self._call_s = None
        elif self._call_s is None:
            self._call_s = now_s + WAIT_S
        elif now_s >= self._call_s:
            self._call_s = math.inf
            free = [jetway for jetway in self._near if jetway.aircraft in (None, self.vehicle)]
            type_ = self.vehicle.type
            try:
                # Somebody who has parked on the apron has not asked for a jetway, and is not told of one.
                if gate_stop_m(free, pose, type_) is not None or any(it.reach(pose, type_) for it in free):
                    self.dock()
            except FgaiError:
                pass

    def _guide(self, pose: Pose, facts: Facts) -> None:
        if self._near and not self.vehicle.attached:
            self.lead = self._guidance.lead(
                self._world.now_s, pose, self.vehicle.type, facts.airport, self._free
            )
        else:
            self._guidance.end()
        lead = self.lead if facts.guidance else None
        notes = ["door estimated"] if self.vehicle.type.doors_estimated else []
        is_due = facts.automatic and self.aircraft.parked and self.beacon.on and not self._held_at
        if lead and lead.distance_text == "STOP" and is_due:
            notes.append("beacon off to dock")
        texts = {
            "stand": lead and lead.stand,
            "steer": lead and lead.steer,
            "note": lead and "; ".join(notes),
            "distance": lead and lead.distance_text,
        }
        for name, text in texts.items():
            self._pilot.properties.show(f"{ROOT}/guidance/{name}", text or "")

    def _tell(self, text: str) -> None:
        self._pilot.properties.write(f"{ROOT}/notice", text[:400])
