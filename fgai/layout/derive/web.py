"""Taxi lines from several sources, woven into one network. A point that is in it never moves."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise

import networkx as nx
import numpy as np
import shapely
from scipy.spatial import cKDTree
from shapely import Geometry

from fgai.geometry.points import Points, nearest_on_segments, turn
from fgai.geometry.shapes import corners, dots, segments, xy
from fgai.layout.network import MAX_TURN, SHORT_ARC_M

Line = tuple[complex, complex]

TOUCH_M = 2.0  # nearer than this, two points are one, and a point is on a line
AIM_M, JOINTS_APART_M, JOINTS_TRIED = 8.0, 2.0, 400
WIDEST_AIM, AIM_COST = math.radians(100.0), 4.0  # times the square of the angle
MOST_LINKS = 200
LANE_TIPS = 3  # a line with so many dead ends beyond it is a lane


class Web:
    def __init__(self, arcs: Iterable[Line] = ()) -> None:
        """Each arc is one direction of a line."""
        self.graph = nx.Graph()
        for begin, end in arcs:
            if self.graph.has_edge(begin, end):
                self.graph.edges[begin, end]["only_from"] = None
            elif begin != end:
                self.graph.add_edge(begin, end, only_from=begin)

    @property
    def lines(self) -> list[Line]:
        return list(self.graph.edges)

    def arcs(self) -> list[Line]:
        ways = ((line, data["only_from"]) for *line, data in self.graph.edges(data=True))
        return [(a, b) for line, start in ways for a, b in (line, line[::-1]) if start in (None, a)]

    def shapes(self) -> np.ndarray:
        return segments(*np.array(self.lines, complex).reshape(-1, 2).T)

    def add(self, polylines: Iterable[Points | list[complex]]) -> None:
        """Two-way lines, joined to each other and to those that it has wherever they cross or touch."""
        new = [(complex(a), complex(b)) for line in polylines for a, b in pairwise(line) if a != b]
        if not new:
            return
        old = self.lines
        ends = np.array([*new, *old], complex)
        tree = shapely.STRtree(segments(*ends.T))
        one, other = tree.query(tree.geometries[: len(new)], "crosses")
        wanted = np.append(ends[: len(new)], corners(shapely.intersection(*tree.geometries[[one, other]])))
        placed = self._placed(list(dict.fromkeys(wanted.tolist())), old)
        new = [(placed[a], placed[b]) for a, b in new if placed[a] != placed[b]]
        joints = list(dict.fromkeys(placed.values()))
        self._split(old, joints)
        for (begin, end), stops in _stops(new, list(dict.fromkeys([*joints, *self.graph])), TOUCH_M):
            pieces = pairwise([begin, *stops, end])
            self.graph.add_edges_from(
                [each for each in pieces if each not in self.graph.edges], only_from=None
            )

    def mark(self, points: list[complex]) -> None:
        """Puts a node at each of these points on its lines."""
        self._split(self.lines, self._placed(points, self.lines).values())

    def join_loose_ends(self, area: Geometry, reach_m: Callable[[complex], float]) -> None:
        """Each goes on within `area` to a line ahead: the nearer and the straighter on, the better."""
        if not (loose := [node for node, degree in self.graph.degree if degree == 1]):
            return
        joints = corners(shapely.segmentize(self.shapes(), JOINTS_APART_M))
        tree, links, met = cKDTree(xy(joints)), [], set()
        for end in loose:
            if end in met:
                continue
            near = joints[tree.query_ball_point((end.real, end.imag), reach_m(end))]
            seen = (near - end) / self._aim(end)
            ahead = (np.abs(np.angle(seen)) < WIDEST_AIM) & (np.abs(seen) > TOUCH_M)
            costs = np.abs(seen[ahead]) * (1 + AIM_COST * np.angle(seen[ahead]) ** 2)
            best = near[ahead][np.argsort(costs)[:JOINTS_TRIED:4]]
            if len(free := best[shapely.covers(area, segments(np.full(len(best), end), best))]):
                links.append([end, complex(free[0])])
                met.add(links[-1][1])
        self.add(links)

    def join_parts(self, area: Geometry, reach_m: float) -> None:
        """Each part that is still on its own, by the shortest straight line within `area`."""
        parts = sorted(nx.connected_components(self.graph), key=len, reverse=True)[:MOST_LINKS]
        shapes = [
            shapely.multilinestrings(segments(*np.array(list(self.graph.edges(each))).T)) for each in parts
        ]
        if len(parts) < 2:
            return
        one, other = shapely.STRtree(shapes).query(shapes, "dwithin", reach_m)
        pairs = np.stack((one, other))[:, one < other]
        links, choices = shapely.shortest_line(*np.array(shapes)[pairs]), nx.Graph()
        for (a, b), link in zip(pairs.T.tolist(), links, strict=True):
            if area.covers(link):
                choices.add_edge(a, b, weight=link.length, link=corners(link))
        self.add(data["link"] for *_, data in nx.minimum_spanning_edges(choices))

    def through_lines(self, is_root: Callable[[complex], bool]) -> list[Line]:
        """Those that lead somewhere both ways without a hairpin: to a root, a loop, or several dead ends."""
        onward = {arc: self._onward(arc) for line in self.lines for arc in (line, line[::-1])}
        before, left = defaultdict(list), {arc: len(after) for arc, after in onward.items()}
        for arc, after in onward.items():
            for each in after:
                before[each].append(arc)
        tips: dict[Line, set[complex]] = {}  # of the arcs that lead only to dead ends
        dead = [arc for arc, count in left.items() if not count and not is_root(arc[1])]
        for arc in dead:
            tips[arc] = set().union(*(tips[each] for each in onward[arc])) or {arc[1]}
            for each in before[arc]:
                left[each] -= 1
                if not left[each] and not is_root(each[1]):
                    dead.append(each)
        spurs = {arc for arc, beyond in tips.items() if len(beyond) < LANE_TIPS}
        return [line for line in self.lines if line not in spurs and line[::-1] not in spurs]

    def reached(self, is_root: Callable[[complex], bool]) -> set[Line]:
        """The arcs that an aircraft gets to from a root."""
        waiting = [(node, other) for node in self.graph if is_root(node) for other in self.graph[node]]
        reached = set(waiting)
        for arc in waiting:
            waiting += (new := [each for each in self._onward(arc) if each not in reached])
            reached.update(new)
        return reached

    def tips(self) -> list[tuple[complex, complex]]:
        """Each loose end, and the direction in which its line runs into it."""
        return [(node, self._aim(node)) for node, degree in self.graph.degree if degree == 1]

    def prune(self, roots: Iterable[complex], kept: Callable[[complex], bool]) -> None:
        """Takes away what no line joins to the roots, and dead ends as far back as a point that is `kept`."""
        graph, roots = self.graph, set(roots)
        for part in list(nx.connected_components(graph)):
            if not part & roots:
                graph.remove_nodes_from(part)
        loose = list(graph)
        for node in loose:
            if node in graph and graph.degree(node) < 2 and node not in roots and not kept(node):
                loose += graph[node]
                graph.remove_node(node)

    def _split(self, lines: list[Line], points: Iterable[complex]) -> None:
        new = [each for each in dict.fromkeys(points) if each not in self.graph]
        for (begin, end), stops in _stops(lines, new, 0.01):
            if stops:
                start = self.graph.edges[begin, end]["only_from"]
                self.graph.remove_edge(begin, end)
                for a, b in pairwise([begin, *stops, end]):
                    self.graph.add_edge(
                        a, b, only_from=start if start is None else a if start == begin else b
                    )

    def _aim(self, end: complex) -> complex:
        path = [end, next(iter(self.graph[end]))]
        while abs(path[-1] - end) < AIM_M and self.graph.degree(path[-1]) == 2:
            path.append(next(node for node in self.graph[path[-1]] if node != path[-2]))
        return (end - path[-1]) / abs(end - path[-1])

    def _onward(self, arc: Line) -> list[Line]:
        """As the router does, it passes over lines that are too short to have a direction."""
        (begin, end), found, reached = arc, [], [arc[1]]
        for here in reached:
            for there in self.graph[here]:
                if there != begin and there not in reached:
                    if abs(there - here) < SHORT_ARC_M and self.graph.degree(there) > 1:
                        reached.append(there)
                    elif turn(end - begin, there - here) <= MAX_TURN:
                        found.append((here, there))
        return found

    def _placed(self, points: list[complex], old: list[Line]) -> dict[complex, complex]:
        """Where each new point goes: to a node that is there, onto a line, or to an earlier new point."""
        places = np.array(points, complex)
        if old and points:
            ends = np.array(old, complex)
            near, line = shapely.STRtree(segments(*ends.T)).query_nearest(
                dots(places), TOUCH_M, all_matches=False
            )
            places[near] = nearest_on_segments(places[near], *ends[line].T)
        every = np.append(np.array(list(self.graph), complex), places)
        first, leaders = len(self.graph), list(range(len(every)))
        for earlier, later in sorted(cKDTree(xy(every)).query_pairs(TOUCH_M)):
            if later >= first and leaders[later] == later and leaders[earlier] == earlier:
                leaders[later] = earlier
        return dict(zip(points, every[leaders[first:]].tolist(), strict=True))


def _stops(
    lines: list[Line], points: Collection[complex], within_m: float
) -> list[tuple[Line, list[complex]]]:
    """For each line, the points that lie on it between its ends, in order."""
    found: list[list[tuple[float, complex]]] = [[] for _ in lines]
    if lines and points:
        ends, places = np.array(lines, complex), np.array(list(points), complex)
        point, line = shapely.STRtree(segments(*ends.T)).query(dots(places), "dwithin", within_m)
        shares = ((places[point] - ends[line, 0]) / (ends[line, 1] - ends[line, 0])).real
        for index, share, place in zip(line.tolist(), shares.tolist(), places[point].tolist(), strict=True):
            if 0.0 < share < 1.0 and place not in lines[index]:
                found[index].append((share, place))
    return [
        (line, [place for _, place in sorted(stops, key=lambda stop: stop[0])])
        for line, stops in zip(lines, found, strict=True)
    ]
