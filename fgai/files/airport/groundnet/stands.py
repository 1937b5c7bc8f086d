"""Gives each stand of a ground network a name of its own, and its pushback route."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count

import networkx as nx

from fgai.files.airport.groundnet.draft import Draft
from fgai.layout.model import Stand

MOST_LOOKS = 500  # at lines, in the search for one pushback route


def finish_stands(draft: Draft) -> None:
    graph = nx.Graph()
    graph.add_nodes_from(draft.nodes)
    for (begin, end), pushback in sorted(draft.arcs.items(), key=lambda item: item[1]):
        metres = abs(draft.nodes[begin].point - draft.nodes[end].point)
        at_stand = draft.nodes[begin].is_stand or draft.nodes[end].is_stand
        graph.add_edge(begin, end, weight=metres * (1 if pushback else 3) + 1000 * at_stand)
    given = {stand.name.casefold() for stand in draft.stands}
    counts: Counter[str] = Counter()
    for number, stand in enumerate(draft.stands):
        name, key = stand.name, stand.name.casefold()
        counts[key] += 1
        if counts[key] > 1:
            while (name := f"{stand.name}-{counts[key]}").casefold() in given:
                counts[key] += 1
            given.add(name.casefold())
            draft.report(
                "stand-name", stand.node, f'a second stand "{stand.name}" is called "{name}". Rename it.'
            )
        draft.stands[number] = replace(stand, name=name, pushback_route=_pushback_route(draft, graph, stand))


def _pushback_route(draft: Draft, graph: nx.Graph, stand: Stand) -> tuple[int, ...]:
    if stand.node not in draft.pushback_points:
        return ()
    looks = count()

    def weight(begin: int, end: int, line: dict[str, float]) -> float:
        if next(looks) >= MOST_LOOKS:
            raise nx.NetworkXNoPath
        return line["weight"]

    if (point := draft.pushback_points[stand.node]) is not None and point in draft.same_as:
        with suppress(nx.NetworkXNoPath):
            route = nx.bidirectional_dijkstra(graph, stand.node, draft.same_as[point], weight)[1]
            if len(route) > 1 and not any(draft.nodes[index].is_stand for index in route[1:]):
                return tuple(route)
    message = f'no arcs lead from stand "{stand.name}" to its pushBackRoute. Correct it.'
    draft.report("pushback-route", stand.node, message)
    return ()
