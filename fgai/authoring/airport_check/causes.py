"""Puts what the trials found into words: each fault with its cause and cure."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import networkx as nx

from fgai.atc.aerodrome import Aerodrome
from fgai.geometry.points import turn
from fgai.layout.model import AirportLayout, Fault, Stand
from fgai.layout.network import MAX_TURN
from fgai.layout.runways import why_unfit
from fgai.layout.stands import MAX_ENTRY_TURN
from fgai.surface.stand_book import LANE_M
from fgai.surface.surface import Surface
from fgai.surface.trials import Refusal, Trial
from fgai.world.types import VehicleType

NAMES_SHOWN = 8
HAIRPIN = f"a turn of over {math.degrees(MAX_TURN):.0f} degrees"


def why_refused(surface: Surface, stand: Stand, refusal: Refusal) -> tuple[str, str]:
    """The cause and the cure."""
    type_, step, reason = refusal
    if step == "size":
        least_m = math.ceil(type_.span_m / 2)
        return f"its radius is only {stand.radius_m:g} m", f"Make it at least {least_m} m."
    if stand.is_blocked:
        return "the scenery has a building or an aircraft on it", "Move one of them."
    if stand.is_stranded:
        return (
            "it is off the pavement, or has no room for a lane behind it",
            "Move it, or draw taxi lines to it.",
        )
    runways = surface.router.junctions
    if all(whys := [why_unfit(runway, type_, True) for runway in runways]):
        _, name, why = max(
            (runway.length_m, runway.name, why) for runway, why in zip(runways, whys, strict=True)
        )
        return f"runway {name} {why}", "It is for smaller types."
    if step == "parking":
        return f"a {type_.name} on it is on a runway or too near one", "Move it further from the runway."
    if step == "push":
        cure = "Draw a line behind it that joins a taxi line, or one out ahead."
        return f"a {type_.name} cannot be pushed back, as {reason}", cure
    if reason:
        return f"on the way {step} {reason}", "Widen the turns, and lengthen the straight onto the stand."
    junctions = surface.router.junctions.values()
    if not any(each.exit_costs_m(type_) if step == "in" else each.entry_costs_m(type_) for each in junctions):
        what = "exit" if step == "in" else "entry"
        cure = "Draw taxi lines to the centre line of a runway that is long enough."
        return f"no runway has the length and an {what} for a {type_.name}", cure
    if step == "out":
        return (
            f"every way out meets another stand, a one-way line or {HAIRPIN}",
            "Add arcs that lead to a runway.",
        )
    return _why_unreached(surface, stand, type_)


def _why_unreached(surface: Surface, stand: Stand, type_: VehicleType) -> tuple[str, str]:
    router = surface.router
    network, graph = router.airport.network, router.graph
    if not (entries := surface.endpoints.stand_costs_m(stand)):
        if not network.neighbours[stand.node]:
            return "no taxi line leads to it or passes behind it", "Add a lead-in line."
        if not any(arc.end == stand.node for arc in network.arcs):
            return "its arcs only lead away from it", "Add an arc that ends at it."
        cause = f"its line is over {math.degrees(MAX_ENTRY_TURN):.0f} degrees off its heading"
        return cause, "Correct the heading, or bring the line in from behind."
    exits = {
        graph.arcs[each.arc].begin for junctions in router.junctions.values() for each in junctions.exits
    }
    ends = {graph.arcs[arc].begin for arc in entries}
    if not any(part & exits and part & ends for part in network.parts):
        return "its lines are not joined to a runway's exit", "Join them up."
    through = nx.DiGraph([arc for arc in network.arcs if not network.nodes[arc.begin].is_stand])
    through.add_edges_from(("runway", node) for node in exits)
    if not ends & nx.descendants(through, "runway"):
        return "every way in is against a one-way line or across a stand", "Add arcs that lead towards it."
    paths = nx.single_source_shortest_path(through, "runway")
    route = [*min((paths[node][1:] for node in ends if node in paths), key=len), stand.node]
    for before, node, after in zip(route, route[1:], route[2:], strict=False):
        a, b, c = (network.nodes[index].point for index in (before, node, after))
        if turn(b - a, c - b) > MAX_TURN:
            return f"the way in has {HAIRPIN} at node {node}", "Add a curve there."
    return f"the exits that lead to it are of no use to a {type_.name}", "Add one further along the runway."


def stand_faults(aerodrome: Aerodrome, trials: Sequence[Trial]) -> Iterator[Fault]:
    airport = aerodrome.layout
    for stand, fitting, booking, refusals in trials:
        if refusals:
            cause, cure = why_refused(aerodrome.surface, stand, refusals[-1])
            if booking and fitting:
                what = f"has room for a {fitting.name}, but serves at most a {booking.type.name}"
                yield _at(airport, stand, "stand-limited", f"{what}: {cause}. {cure}")
            else:
                on_runway = refusals[-1].step == "parking" and not stand.is_blocked
                code = "stand-on-runway" if on_runway else "stand-unusable"
                yield _at(airport, stand, code, f"is not used: {cause}. {cure}")
        if booking:
            served = aerodrome.stands.served_past(booking.footprint)
            if aerodrome.stands.is_main_line(served):
                cause = (
                    f"a {booking.type.name} on it is within {LANE_M:.0f} m of the way to {served:.0f} stands"
                )
                cure = "Move it or the line."
                yield _at(airport, stand, "stand-on-taxi-line", f"is given out last: {cause}. {cure}")
    yield from _overlaps(airport, trials)


def _overlaps(airport: AirportLayout, trials: Sequence[Trial]) -> Iterator[Fault]:
    """One fault for each group of stands whose largest aircraft would touch."""
    bookings = [trial.booking for trial in trials if trial.booking]
    touching = nx.Graph(
        [(a.stand, b.stand) for a, b in combinations(bookings, 2) if a.footprint.touches(b.footprint)]
    )
    for group in nx.connected_components(touching):
        first, *others = sorted(group, key=lambda stand: stand.node)
        names = ", ".join(f'"{stand.name}"' for stand in others[:NAMES_SHOWN])
        names += f" and {len(others) - NAMES_SHOWN} more" * (len(others) > NAMES_SHOWN)
        cause = f"and {names} overlap, so they cannot all take their largest aircraft at once"
        yield _at(airport, first, "stands-overlap", f"{cause}. Unless that is meant, reduce their radii.")


def _at(airport: AirportLayout, stand: Stand, code: str, rest: str) -> Fault:
    message = f'stand "{stand.name}" {rest}'
    return Fault(code, message, airport.file, airport.lines.get(stand.node), stand.position)
