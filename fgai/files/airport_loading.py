"""What the core asks about airports, read through its world's Loader. Each may raise Pending."""

from collections.abc import Callable, Mapping
from functools import partial

from fgai.files.airport.atlas import Atlas
from fgai.files.airport.finding import AirportFinder
from fgai.files.liveries import Liveries
from fgai.files.timetables import read_timetable
from fgai.files.world_flights import read_flights
from fgai.layout.model import AirportLayout
from fgai.traffic.schedule.flights import Flights, Livery
from fgai.traffic.schedule.timetable import Timetable
from fgai.world.geodesy import LatLon
from fgai.world.loading import Keep, Loader
from fgai.world.types import VehicleType


class AirportLoading:
    """The folders are part of each key, as they change when a simulator connects."""

    def __init__(
        self, finder: AirportFinder, types: Mapping[str, VehicleType], loader: Callable[[], Loader]
    ) -> None:
        self._finder, self._types, self._loader = finder, types, loader
        self._liveries = finder.data_folders, Liveries(types, finder.data_folders)

    def airport(self, icao: str) -> AirportLayout:
        key = "airport", icao.strip().upper(), self._finder.folders
        return self._loader().get(key, partial(self._finder, icao), Keep.CURRENT)

    def near(self, position: LatLon) -> list[str]:
        return self._atlas().near(position)

    def distances_m(self, position: LatLon, within_m: float) -> dict[str, float]:
        return self._atlas().distances_m(position, within_m)

    def place_of(self, icao: str) -> LatLon | None:
        return self._atlas().place_of(icao)

    def flights(self) -> Flights:
        roots, atlas = self._finder.data_folders, self._atlas()
        return self._loader().get(
            ("flights", roots), partial(read_flights, roots, atlas.place_of), Keep.BRIEFLY
        )

    def type_of(self, livery: Livery) -> VehicleType:
        if self._liveries[0] != (roots := self._finder.data_folders):
            self._liveries = roots, Liveries(self._types, roots)
        work = partial(self._liveries[1].type_of, livery.model, livery.radius_m)
        return self._loader().get(("livery", livery, roots), work, Keep.BRIEFLY)

    def _atlas(self) -> Atlas:
        return self._loader().get(("atlas", self._finder.folders), self._finder.atlas, Keep.CURRENT)

    def timetable(self, icao: str) -> Timetable:
        roots = self._finder.data_folders

        def read() -> Timetable:
            return read_timetable(icao, roots, Liveries(self._types, roots).type_of)

        return self._loader().get(("timetable", icao, roots), read, Keep.BRIEFLY)
