"""What shares an airport with its timetable: mission groups, vehicles, and orders picked at random."""

import json
import random

from shapely import Point

from fgai.files.airport.finding import AirportFinder
from fgai.files.resources import EXAMPLES
from fgai.jetways.jetway import Jetway
from fgai.layout.area import area
from fgai.world.entity import Vehicle
from fgai.world.geodesy import offset
from tests.support.paths import fg_root
from tests.support.traffic_day import Day

GROUPS = (("Alfa", "B738", 2), ("Bravo", "F16", 4), ("Charlie", "E190", 1), ("Delta", "H60", 2))
MOST_GUESTS = 3  # with more, the audit would take the queue in which they all leave for a jam


def airport_of(icao, *scenery):
    return AirportFinder([*scenery, EXAMPLES / "scenery", fg_root() / "Scenery"], fg_root())(icao)


def at(position, **more):
    return {"latitude-deg": position[0], "longitude-deg": position[1], **more}


def outside(airport, rank=0):
    """A place for each rank, a little way off the airport on the side of its first stand."""
    fence = area(airport).convex_hull.buffer(150.0).exterior
    along_m = fence.project(Point(airport.plane.to_xy(airport.stands[0].position))) + 50.0 * rank
    return airport.plane.to_latlon(*fence.interpolate(along_m % fence.length).coords[0])


def write_mission(folder, *groups):
    """Each group is (name, type, units, waypoints)."""
    folder.mkdir(parents=True, exist_ok=True)
    keys = "name", "type", "units", "waypoints"
    path = folder / "visitors.json"
    path.write_text(json.dumps({"groups": [dict(zip(keys, group, strict=True)) for group in groups]}))
    return path


def round_trips(airport, groups=GROUPS, bearing_deg=0.0):
    """Groups that leave from the ramp, fly two legs 4,000 ft above the airport, and come home."""
    height = {"altitude-ft": round((airport.elevation_m or 0.0) / 0.3048) + 4000}
    for name, type_, units in groups:
        away_m = 6000.0 if type_ == "H60" else 20_000.0
        legs = [at(offset(airport.position, bearing_deg + turn, away_m), **height) for turn in (0, 50)]
        ends = ({"type": kind, "airport": airport.icao} for kind in ("takeoff-ramp", "landing"))
        yield name, type_, units, [next(ends), *legs, next(ends)]


def errands(airport, chance):
    """A column of trucks and a bus, which drive between points of the taxi lines, across any runway."""
    for name, type_, units in ("Fuel", "TRUCK", 2), ("Crew", "BUS", 1):
        stands = chance.sample(airport.stands, 3)
        stops = [offset(stand.position, stand.heading_deg, -stand.radius_m - 15.0) for stand in stands]
        yield name, type_, units, [*map(at, stops), at(outside(airport, 3 * units))]


def visited(folder, icao, seed=0, scenery=(), terrain=False, seconds=6000):
    """Traffic, with groups on round trips, vehicles on errands, and an `arrive`."""
    day = _day_with(folder, icao, GROUPS, seed, scenery, terrain)
    if day.registry.execute(f"arrive {icao} stay-s=30").ok:  # unless the stands are all taken
        day.send("plan FGAI1 take-off")
    return day.run(seconds)


def meddled_with(folder, icao, seed, scenery=(), terrain=False):
    """Half an hour of random orders, and up to 90 minutes for all to go on."""
    meddler = Meddler(day := _day_with(folder, icao, [("Alfa", "A320", 2)], seed, scenery, terrain), seed)
    meddler.meddle(1800)
    meddler.wind_down()
    return day, meddler


def _day_with(folder, icao, groups, seed, scenery, terrain):
    airport = airport_of(icao, *scenery)
    mission = write_mission(folder, *round_trips(airport, groups), *errands(airport, random.Random(seed)))
    return Day(
        folder,
        icao,
        "movements-per-hour=16 wind=0/0",
        scenery,
        fg_root(),
        seed,
        terrain=terrain,
        missions=[mission],
    )


class Meddler:
    """Gives any order to anybody. Those that are refused are part of the test."""

    def __init__(self, day, seed):
        self.day, self.chance, self.accepted = day, random.Random(seed), []
        self.airport = day.simulation.airports[day.icao]

    def meddle(self, seconds, every_s=30):
        for _ in range(seconds // every_s):
            self._send(self._order())
            self.day.run(every_s)

    def wind_down(self):
        """Timetabled flights go on; other aircraft take off; vehicles drive away. None is removed."""
        sent = []
        for minute in range(90):
            if minute >= 30 and not self.left_behind():
                return
            for each in (each for each in self._vehicles() if each not in sent and not each.is_staff):
                sent.append(each)
                self._send_on(each, len(sent))
            self.day.run(60)

    def left_behind(self):
        """Not those on a stand, which `park` may have put where no line leads away."""
        return [
            each.id
            for each in self._vehicles()
            if each.airport and not (each.scheduled or each.stand or each.is_staff)
        ]

    def _send_on(self, vehicle, rank):
        if vehicle.scheduled:
            self._send(f'rejoin "{vehicle.id}"')
        elif not vehicle.type.flies:
            lat, lon = outside(self.airport, rank)
            self._send(f'task "{vehicle.id}" move-to latitude-deg={lat} longitude-deg={lon}')
        elif vehicle.airport:
            self._send(f'task "{vehicle.id}" take-off')
        else:
            self._send(f'task "{vehicle.id}" orbit altitude-ft={9000 + 300 * rank}')

    def _send(self, line):
        guests = sum(each.startswith(("arrive", "park")) for _, each in self.accepted)
        if line.startswith(("arrive", "park")) and guests >= MOST_GUESTS:
            return
        if self.day.registry.execute(line).ok:
            self.accepted.append((self.day.world.now_s, line))

    def _vehicles(self):
        return [each for each in self.day.world.all(Vehicle) if each.track]

    def _order(self):
        chance, icao, vehicles = self.chance, self.airport.icao, self._vehicles()
        moving = [each for each in vehicles if self.day.pose(each.id).speed_mps]
        whom = chance.choice(moving if moving and chance.random() < 0.7 else vehicles)
        name, stand = f'"{whom.id}"', f'stand="{chance.choice(self.airport.stands).name}"'
        lat, lon = offset(self.airport.position, chance.uniform(0, 360), chance.uniform(0, 800))
        jetway = json.dumps(chance.choice([each.id for each in self.day.world.all(Jetway)] or ["none"]))
        task = chance.choice(
            [
                *[f"wait seconds={chance.randint(5, 150)}"] * 3,
                *(f"taxi {stand} airport={icao}", "pushback", "take-off", "turnaround stay-s=20"),
                *(f"land airport={icao}", "orbit laps=1", f"move-to latitude-deg={lat} longitude-deg={lon}"),
            ]
        )
        return chance.choice(
            [
                *[f"{chance.choice(['task', 'push'])} {name} {task}"] * 12,
                *(f"{command} {name}" for command in ("stop", "rejoin", "rejoin", "skip", "reset", "pop")),
                *(f"dock {jetway} aircraft={name}", f"arrive {icao} stay-s=30", f"park {icao} {stand}"),
            ]
        )
