"""The lines along the middle of the pavement: its Voronoi diagram, pruned and straightened."""

from collections import defaultdict

import numpy as np
import shapely
from networkx.utils import UnionFind
from scipy.spatial import QhullError, Voronoi
from shapely import Geometry

from fgai.geometry.footprint import Indices
from fgai.geometry.path import lengths_m
from fgai.geometry.points import Points
from fgai.geometry.shapes import Edges, corners, covers, dots, polyline, prepared, rings, segments, xy

LEAST_APART_M, MOST_POINTS = 2.5, 30_000  # of those on the edge
BETWEEN_SIDES = 2.0  # radians between the two nearest edge points; with less, a line runs into a corner
JUNCTION_REACH = 1.3  # times the room at a junction: so far its lines are bent towards it
ARM_M = 15.0  # gives the direction of a line beyond that
ROUGHNESS_M = 1.0


def middle_lines(area: Geometry, half_width_m: float) -> list[Points]:
    """Polylines from junction to junction, nowhere nearer to the edge than `half_width_m`."""
    apart_m = max(area.length / MOST_POINTS, LEAST_APART_M)
    rim = np.unique(corners(shapely.segmentize(rings(area), apart_m)).round(2))
    jitter = np.exp(2.4j * np.arange(len(rim))) / 100  # points on a line or a circle slow Qhull down
    try:
        diagram = Voronoi(xy(rim + jitter))
    except (QhullError, ValueError):  # there is next to no area
        return []
    points, ridges = diagram.vertices @ np.array([1.0, 1.0j]), np.array(diagram.ridge_vertices)
    sides = rim[diagram.ridge_points]
    room_m = np.abs(points[ridges] - sides[:, :1]).min(axis=1)
    inside = (ridges >= 0).all(axis=1) & (room_m >= half_width_m)
    inside[inside] = covers(prepared(area), points[ridges[inside]]).all(axis=1)
    ridges, sides = ridges[inside], sides[inside]
    seen = sides - points[ridges].mean(axis=1)[:, None]
    ridges = ridges[_pruned(ridges, np.abs(np.angle(seen[:, 0] / seen[:, 1])) < BETWEEN_SIDES)]
    if not len(ridges):
        return []
    edges = Edges(area)
    lines = _straightened(_without_stubs(_merged(list(segments(*points[ridges].T))), edges), edges)
    return [corners(polyline(line).simplify(ROUGHNESS_M)) for line in lines]


def _pruned(ridges: Indices, into_corner: np.ndarray) -> np.ndarray:
    """Which ridges are left when those that run into corners are taken away, from the loose ends on."""
    kept, at, pairs = np.ones(len(ridges), bool), defaultdict(set), ridges.tolist()
    for index, (begin, end) in enumerate(pairs):
        at[begin].add(index)
        at[end].add(index)
    loose = [node for node, own in at.items() if len(own) == 1]
    while loose:
        if len(own := at[loose.pop()]) == 1 and into_corner[index := next(iter(own))]:
            kept[index] = False
            for node in pairs[index]:
                at[node].discard(index)
                loose.append(node)
    return kept


def _merged(lines: list[Geometry]) -> list[Points]:
    return [corners(line) for line in shapely.get_parts(shapely.line_merge(shapely.multilinestrings(lines)))]


def _arms(lines: list[Points]) -> dict[complex, list[tuple[int, int]]]:
    """At each end point: the lines that end there, each with the step that leads along it from there."""
    arms = defaultdict(list)
    for index, line in enumerate(lines):
        arms[complex(line[0])].append((index, 1))
        arms[complex(line[-1])].append((index, -1))
    return arms


def _without_stubs(lines: list[Points], edges: Edges) -> list[Points]:
    """A stub leads from a junction into a dent of the edge."""
    arms = _arms(lines)
    room_m = dict(zip(arms, edges.distances_m(dots(list(arms))), strict=True))

    def is_stub(line: Points) -> bool:
        tip, root = sorted(map(complex, line[[0, -1]]), key=lambda end: len(arms[end]))
        return len(arms[tip]) == 1 < len(arms[root]) and lengths_m(line)[-1] < 1.5 * room_m[root] + 5.0

    return _merged([polyline(line) for line in lines if not is_stub(line)])


def _straightened(lines: list[Points], edges: Edges) -> list[Points]:
    """The diagram bends every line towards a junction. Move that to where they would meet if straight."""
    arms, groups = _arms(lines), UnionFind()
    junctions = [point for point, own in arms.items() if len(own) > 2]
    if not junctions:
        return lines
    room_m, inner = dict(zip(junctions, edges.distances_m(dots(junctions)), strict=True)), set()
    for index, line in enumerate(lines):  # a crossing is drawn as two junctions, close together
        begin, end = map(complex, line[[0, -1]])
        if begin in room_m and end in room_m and lengths_m(line)[-1] < 0.7 * min(room_m[begin], room_m[end]):
            groups.union(begin, end)
            inner.add(index)
    members = defaultdict(list)
    for point in junctions:
        members[groups[point]].append(point)
    lines, gone = list(lines), set()
    for group in members.values():
        own = [arm for point in group for arm in arms[point]]
        outer, reach_m = [arm for arm in own if arm[0] not in inner], max(room_m[each] for each in group)
        cuts = [_cut(lines[index][::step], JUNCTION_REACH * reach_m) for index, step in outer]
        if len(cuts) < 3 or len({index for index, _ in outer}) < len(outer):
            continue
        middle, starts = complex(np.mean(group)), np.array([rest[0] for rest, _ in cuts])
        point = _meeting(starts, np.array([direction for _, direction in cuts]), middle)
        least_m = min(edges.distances_m(dots(starts)).min(), reach_m)
        is_clear = edges.distances_m(segments(starts, np.full(len(starts), point))).min() > 0.8 * least_m
        if is_clear and abs(point - middle) < reach_m:
            gone |= {index for index, _ in own} & inner
            for (index, step), (rest, _) in zip(outer, cuts, strict=True):
                lines[index] = np.append(point, rest)[::step]
    return [line for index, line in enumerate(lines) if index not in gone]


def _cut(line: Points, from_m: float) -> tuple[Points, complex]:
    """The line from there on, or its second half, and its direction there."""
    along_m = lengths_m(line)
    from_m = min(from_m, along_m[-1] / 2)
    start, on = np.interp([from_m, min(from_m + ARM_M, along_m[-1])], along_m, line)
    return np.append(start, line[along_m > from_m]), complex((on - start) / max(abs(on - start), 1e-9))


def _meeting(points: Points, directions: Points, near: complex) -> complex:
    """The point nearest to all these lines. Where they leave it open, `near` decides."""
    normals, pull = xy(1j * directions), 0.05 * np.eye(2)
    offsets_m = (normals * xy(points - near)).sum(axis=1)
    east_m, north_m = np.linalg.lstsq(np.vstack((normals, pull)), np.append(offsets_m, (0.0, 0.0)))[0]
    return near + complex(east_m, north_m)
