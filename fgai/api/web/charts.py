"""What stays put on the map: airports, and the routes, minefields and coasts of missions."""

from collections.abc import Iterable, Iterator
from typing import Any

import shapely

from fgai.behaviours.underway.mission import Mission
from fgai.goals.minefield import Minefield
from fgai.layout.model import AirportLayout
from fgai.sim.simulation import Simulation
from fgai.world.entity import Entity, Vehicle
from fgai.world.geodesy import LatLon

MAX_ROUTES = 500
STRAYS_M = 0.5  # an outline may, from the true one

Point = tuple[float, float]


def point(position: LatLon) -> Point:
    return round(position.lat_deg, 7), round(position.lon_deg, 7)


def chart(airport: AirportLayout) -> dict[str, Any]:
    def line(shape: shapely.Geometry) -> list[Point]:
        return [point(airport.plane.to_latlon(*each)) for each in shapely.get_coordinates(shape).tolist()]

    def polygons(shape: shapely.Geometry) -> list[list[list[Point]]]:
        parts = shapely.get_parts(shapely.simplify(shape, STRAYS_M))
        return [[*map(line, shapely.get_rings(each))] for each in parts if each.area]

    points = {index: (node.point.real, node.point.imag) for index, node in airport.network.nodes.items()}
    arcs = shapely.MultiLineString(
        [(points[a], points[b]) for a, b in {*map(_both_ways, airport.network.arcs)}]
    )
    return {
        "icao": airport.icao,
        "at": point(airport.position),
        "pavement": polygons(airport.pavement),
        "buildings": polygons(airport.structures.buildings),
        "taxiways": [*map(line, shapely.get_parts(shapely.simplify(shapely.line_merge(arcs), STRAYS_M)))],
        "runways": [
            [{"name": end.name, "at": point(end.position), "width": end.width_m} for end in ends]
            for ends in airport.runways
        ],
        "stands": [
            {"name": it.name, "at": point(it.position), "radius": it.radius_m} for it in airport.stands
        ],
    }


def _both_ways(arc: tuple[int, int]) -> tuple[int, int]:
    return min(arc), max(arc)


def plans(simulation: Simulation) -> dict[str, Any]:
    """The areas are as a mission has them."""
    missions = {id(each.solution): each for each in _missions(simulation, simulation.world.entities.values())}
    return {
        "routes": [_line(each) for each in list(missions.values())[-MAX_ROUTES:]],
        "minefield": [each.plan.model_dump(by_alias=True) for each in simulation.world.all(Minefield)],
        "coast": [each.model_dump(by_alias=True) for each in simulation.theatre.coasts],
    }


def route_of(simulation: Simulation, vehicle: Vehicle) -> list[Point]:
    return next(map(_line, _missions(simulation, filter(None, (vehicle, vehicle.group)))), [])


def _missions(simulation: Simulation, entities: Iterable[Entity]) -> Iterator[Mission]:
    jobs = (job for each in entities for job in simulation.tasks.controller(each).jobs)
    return (job.task for job in jobs if isinstance(job.task, Mission))


def _line(mission: Mission) -> list[Point]:
    return [point(each.position) for each in mission.solution.waypoints if each.position]
