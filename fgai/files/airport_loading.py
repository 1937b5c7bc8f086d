"""What the core asks about airports, read through its world's Loader. Each may raise Pending."""

from collections.abc import Callable, Mapping
from functools import partial

from fgai.files.airport.finding import AirportFinder
from fgai.files.liveries import Liveries
from fgai.files.timetables import read_timetable
from fgai.layout.model import AirportLayout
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

    def airport(self, icao: str) -> AirportLayout:
        key = "airport", icao.strip().upper(), self._finder.folders
        return self._loader().get(key, partial(self._finder, icao), Keep.CURRENT)

    def near(self, position: LatLon) -> list[str]:
        return (
            self._loader()
            .get(("atlas", self._finder.folders), self._finder.atlas, Keep.CURRENT)
            .near(position)
        )

    def timetable(self, icao: str) -> Timetable:
        roots = self._finder.data_folders

        def read() -> Timetable:
            return read_timetable(icao, roots, Liveries(self._types, roots).type_of)

        return self._loader().get(("timetable", icao, roots), read, Keep.BRIEFLY)
