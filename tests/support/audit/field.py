"""An airport's stands, taxi lines and runways. A point is a complex number: east + north * 1j, in metres."""

import re
from contextlib import suppress
from pathlib import Path

import networkx as nx
import numpy as np
import shapely
from lxml import etree

from tests.support.audit import apt_dat

AT_STAND_M = 30.0
HALF_RUNWAY_M = 22.5
AIRPORT_MARGIN_M = 500.0


def _degrees(text):
    size = sum(float(part) / 60**i for i, part in enumerate(re.findall(r"[\d.]+", text.replace(",", "."))))
    return -size if re.search("[SW-]", text.upper()) else size


def _xml(path):
    return etree.fromstring(Path(path).read_bytes(), etree.XMLParser(recover=True, resolve_entities=False))


def _runways(path, icao):
    """(name, latitude, longitude) of both ends, from a threshold file or from apt.dat."""
    if Path(path).suffix == ".xml":
        for runway in _xml(path).iter("runway"):
            yield [
                (end.findtext("rwy").strip(), float(end.findtext("lat")), float(end.findtext("lon")))
                for end in runway.iter("threshold")
            ]
        return
    yield from apt_dat.runways(path, icao)


def _earth_centred(lat_deg, lon_deg):
    lat, lon = np.radians(lat_deg), np.radians(lon_deg)
    radius = 6378137.0 / np.sqrt(1 - 0.00669438 * np.sin(lat) ** 2)
    return radius * np.cos(lat) * np.exp(1j * lon), radius * (1 - 0.00669438) * np.sin(lat)


def _geometry(points):
    return shapely.points(np.real(points), np.imag(points))


def _line(a, b):
    return shapely.LineString([(a.real, a.imag), (b.real, b.imag)])


class Field:
    def __init__(self, groundnet_path, threshold_path, icao=None):
        """With no ground network it needs the `icao`, and has stands once a run has shown them."""
        self.is_drawn = groundnet_path is not None
        icao = icao or re.sub(
            r"^parking$", Path(groundnet_path).parent.name, Path(groundnet_path).name.split(".")[0]
        )
        ends = list(_runways(threshold_path, icao)) if threshold_path else []
        places, stands, arcs = {}, [], []
        for element in _xml(groundnet_path).iter(etree.Element) if groundnet_path else ():
            tag, values = element.tag.lower(), {key.lower(): value for key, value in element.items()}
            with suppress(KeyError, ValueError):
                if tag == "arc":
                    arcs.append((int(values["begin"]), int(values["end"])))
                elif tag in ("parking", "node"):
                    place = _degrees(values["lat"]), _degrees(values["lon"])
                    places.setdefault(int(values["index"]), place)
                    if tag == "parking":
                        stands.append(place)
        places = places or {i: runway[0][1:] for i, runway in enumerate(ends)}
        self._origin = np.median(list(places.values()), axis=0)
        self.stands = self.point(*np.reshape(stands, (-1, 2)).T)
        points = dict(zip(places, self.point(*np.transpose(list(places.values()))), strict=True))
        spot = {index: complex(round(p.real), round(p.imag)) for index, p in points.items()}  # joins twins
        self._graph = nx.Graph()
        self._graph.add_weighted_edges_from(
            (spot[a], spot[b], abs(points[a] - points[b])) for a, b in arcs if a in spot and b in spot
        )
        self._nodes = np.array(list(max(nx.connected_components(self._graph), key=len, default=())))
        self._distances = {}
        # A runway is known by where it lies. Its name is only for messages, and may differ from the events'.
        self.runways = [(f"{a[0]}/{b[0]}", self.point(*a[1:]), self.point(*b[1:])) for a, b in ends]
        pavement = [
            *(_line(points[a], points[b]) for a, b in arcs if a in points and b in points),
            *(_line(a, b).buffer(HALF_RUNWAY_M, cap_style="flat") for _, a, b in self.runways),
            *_geometry(self.stands),
        ]
        self._pavement = shapely.STRtree(pavement)
        self._hull = shapely.GeometryCollection(pavement).convex_hull

    def point(self, lat_deg, lon_deg):
        """On the plane that touches the ellipsoid at the airport."""
        (across, up), (across0, up0) = _earth_centred(lat_deg, lon_deg), _earth_centred(*self._origin)
        lat, lon = np.radians(self._origin)
        offset = (across - across0) * np.exp(-1j * lon)
        return offset.imag + 1j * ((up - up0) * np.cos(lat) - offset.real * np.sin(lat))

    def learn_stands(self, run):
        """Where an aircraft is said to be on one, or appears at rest, clear of the runways."""
        rows = [life.rows.start for life in run.lives if life.category != "vehicle"]
        rows += [
            run.row(i, int(np.ceil(t))) for i, life in enumerate(run.lives) for t in life.times("on-stand")
        ]
        points = np.array(
            [run.point[row] for row in rows if run.ground[row] and run.speed[row] < 0.1], complex
        )
        self.stands = np.append(self.stands, points[self.from_runways_m(points) > HALF_RUNWAY_M])

    def at_stand(self, point):
        return np.abs(self.stands - point).min(initial=np.inf) <= AT_STAND_M

    def holds(self, points, margin_m=AIRPORT_MARGIN_M):
        """Whether they are within the convex hull of the taxi lines, stands and runways, or that near it."""
        return shapely.distance(self._hull, _geometry(points)) <= margin_m

    def off_pavement_m(self, points):
        """From the nearest taxi line, parking position or runway edge."""
        return self._pavement.query_nearest(_geometry(points), return_distance=True, all_matches=False)[1]

    def from_runways_m(self, points):
        nearest = np.full(len(points), np.inf)
        for _, start, end in self.runways:
            share = np.clip(((points - start) / (end - start)).real, 0, 1)
            nearest = np.minimum(nearest, np.abs(points - start - share * (end - start)))
        return nearest

    def shortest_m(self, on_runway, on_stand):
        """Over the taxi lines, in either direction, between the nodes nearest to the two points."""
        if not len(self._nodes):
            return abs(on_runway - on_stand)
        a, b = (self._nodes[np.abs(self._nodes - point).argmin()] for point in (on_runway, on_stand))
        if a not in self._distances:
            self._distances[a] = nx.single_source_dijkstra_path_length(self._graph, a)
        return abs(on_runway - a) + self._distances[a][b] + abs(on_stand - b)
