"""The docking displays of the stands near the viewer. Each guides whoever taxis onto its stand."""

import math
from contextlib import suppress

from fgai.atc.aerodrome import Aerodrome
from fgai.geometry.path import Place
from fgai.jetways.jetway import Jetway
from fgai.jetways.user.guidance import ASIDE_M, FROM_M, Lead
from fgai.layout.model import AirportLayout, DisplaySite
from fgai.tasks.manager import TaskManager
from fgai.world.entity import Entity, Look, Vehicle
from fgai.world.errors import FgaiError
from fgai.world.geodesy import distance_m
from fgai.world.loading import Pending
from fgai.world.track import Pose, Track

MODEL = "jetways/display.xml"
SHOWN_M, HIDDEN_M = 600.0, 700.0
SEARCH_S, UPDATE_S = 2.0, 0.25
WAYS = {"left": "<<<", "right": ">>>", "straight": "| |", "": ""}
TITLE_LENGTH = 6


class Display(Entity):
    def __init__(self, icao: str, stand: str, pose: Pose) -> None:
        super().__init__(f"Display {stand}")
        self.icao, self.stand, self.look, self.track = icao, stand, Look(MODEL), Track.at_rest(pose)

    def tell(self, title: str, lead: Lead | None) -> None:
        distance = lead.distance_text if lead else ""
        says_stop = distance.startswith(("STOP", "BACK"))
        self.set("display/title", title[-TITLE_LENGTH:])
        self.set("display/distance", "" if says_stop else distance)
        self.set("display/stop", distance[:4] if says_stop else "")
        self.set("display/way", WAYS[lead.steer] if lead and not says_stop else "")


class Displays:
    def __init__(self, manager: TaskManager) -> None:
        self._manager, self._world = manager, manager.world
        self._shown: dict[tuple[str, DisplaySite], Display] = {}
        self._search_s = self._update_s = -math.inf

    def step(self, viewer: Pose | None, users_lead: Lead | None) -> None:
        """With no viewer there are none."""
        world = self._world
        if world.now_s >= self._search_s or (self._shown and not viewer):
            self._search_s = world.now_s + SEARCH_S
            with suppress(Pending):
                self._page(viewer)
        if world.now_s >= self._update_s:
            self._update_s = world.now_s + UPDATE_S
            for display in self._shown.values():
                if users_lead and users_lead.stand == display.stand and world.user_type:
                    display.tell(world.user_type.name, users_lead)
                else:
                    display.tell(*self._of_traffic(display, self._manager.aerodromes.open.get(display.icao)))

    def _page(self, viewer: Pose | None) -> None:
        jetways = [each for each in self._world.all(Jetway) if viewer and each.is_within(viewer, HIDDEN_M)]
        wanted = {}
        for airport in self._airports(viewer) if viewer and jetways else ():
            for site in airport.displays:
                away_m = distance_m(site.position, viewer.position) if viewer else math.inf
                if away_m < (HIDDEN_M if (airport.icao, site) in self._shown else SHOWN_M):
                    wanted[airport.icao, site] = airport
        for key in [key for key in self._shown if key not in wanted]:
            if self._world.holds(display := self._shown.pop(key)):
                self._world.remove(display)
        for (icao, site), airport in wanted.items():
            if (icao, site) not in self._shown:
                poses = (each.placement.pose for each in jetways)
                alt_m = min(poses, key=lambda pose: distance_m(pose.position, site.position)).alt_m
                pose = Pose(*site.position, alt_m, airport.stand(site.stand).heading_deg)
                self._shown[icao, site] = self._world.add(Display(icao, site.stand, pose))
                self._update_s = -math.inf

    def _airports(self, viewer: Pose) -> list[AirportLayout]:
        """The nearest that has any."""
        for icao in self._manager.airports_near(viewer.position):
            try:
                if (airport := self._manager.airports(icao)).displays:
                    return [airport]
            except Pending:
                raise
            except FgaiError:
                continue
        return []

    def _of_traffic(self, display: Display, aerodrome: Aerodrome | None) -> tuple[str, Lead | None]:
        booking = aerodrome and aerodrome.stands.bookings.get(display.stand)
        aircraft = booking and self._world.entities.get(booking.name)
        if not (aerodrome and booking and isinstance(aircraft, Vehicle) and aircraft.track):
            return display.stand, None
        if not booking.route_in:
            return aircraft.type.name, None
        pose = aircraft.track.at(self._world.now_s)
        here = Place.of(aerodrome.layout.plane, pose.position, pose.heading_deg, aircraft.type)
        seen = booking.place.sees(here.point)
        is_coming = pose.on_ground and seen.real > -FROM_M and abs(seen.imag) < ASIDE_M
        return aircraft.type.name, Lead(display.stand, -seen.real, seen.imag) if is_coming else None
