"""What stays put on the map: airports, and the routes of missions."""

from typing import Any

from fgai.behaviours.underway.mission import Mission
from fgai.layout.model import AirportLayout
from fgai.sim.simulation import Simulation
from fgai.world.geodesy import LatLon

MAX_ROUTES = 500


def point(position: LatLon) -> tuple[float, float]:
    return round(position.lat_deg, 7), round(position.lon_deg, 7)


def chart(airport: AirportLayout) -> dict[str, Any]:
    nodes = {
        index: point(airport.plane.to_latlon(node.point.real, node.point.imag))
        for index, node in airport.network.nodes.items()
    }
    lines = {(min(arc), max(arc)) for arc in airport.network.arcs}
    return {
        "icao": airport.icao,
        "at": point(airport.position),
        "taxiways": [(nodes[begin], nodes[end]) for begin, end in lines],
        "runways": [
            [{"name": end.name, "at": point(end.position)} for end in ends] for ends in airport.runways
        ],
        "stands": [
            {"name": it.name, "at": point(it.position), "radius": it.radius_m} for it in airport.stands
        ],
    }


def routes(simulation: Simulation) -> list[list[tuple[float, float]]]:
    jobs = (job for it in simulation.world.entities.values() for job in simulation.tasks.controller(it).jobs)
    missions = {id(job.task.solution): job.task for job in jobs if isinstance(job.task, Mission)}
    return [
        [point(each.position) for each in mission.solution.waypoints if each.position]
        for mission in list(missions.values())[-MAX_ROUTES:]
    ]
