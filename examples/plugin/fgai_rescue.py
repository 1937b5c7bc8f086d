"""A type of objective, added through an entry point: search and rescue."""

from collections.abc import Iterator
from dataclasses import dataclass

from fgai.plugin import (
    Context,
    LatLon,
    MoveTo,
    Objective,
    ObjectiveType,
    Orbit,
    Post,
    Situation,
    Steps,
    Task,
    Vehicle,
    distance_m,
    is_destroyed,
    offset,
)  # fmt: skip

DRIFT_M = 1500.0  # the furthest that a raft is from where the call was made
SIGHT_M = 600.0
ALONGSIDE_M, ALONGSIDE_MPS = 100.0, 0.5
DESPERATE_S = 3600.0


@dataclass
class Raft:
    called_s: float
    datum: LatLon  # all that the searchers know
    position: LatLon
    state: str = "missing"  # then "sighted", then "rescued"


class Search(Task):
    """Go round a place in widening circles."""

    type_name = "search"
    performers = (Vehicle,)

    datum: LatLon

    def run(self, context: Context) -> Steps:
        radius_m = max(SIGHT_M * 0.9, 1.5 * context.entity.type.turn_radius_m)
        lat_deg, lon_deg = self.datum
        yield from context.do(MoveTo(latitude_deg=lat_deg, longitude_deg=lon_deg))
        while True:
            yield from context.do(
                Orbit(latitude_deg=lat_deg, longitude_deg=lon_deg, radius_m=radius_m, laps=1)
            )
            radius_m += SIGHT_M


class SearchAndRescue(ObjectiveType):
    """Pick up the crew of each ship that sinks, and those that the mission gives a place for."""

    type_name = "search_and_rescue"

    def __init__(self) -> None:
        self.rafts: dict[str, Raft] = {}
        self.afloat: dict[Vehicle, LatLon] = {}

    def find(self, situation: Situation) -> Iterator[Objective]:
        world = situation.world
        calls = {plan.target: plan.position for plan in situation.declared(self.type_name) if plan.position}
        calls |= {ship.id: position for ship, position in self.afloat.items() if is_destroyed(ship)}
        self.afloat = situation.ships
        for name, datum in calls.items():
            if name not in self.rafts:
                position = offset(datum, world.random.uniform(0, 360), world.random.uniform(0, DRIFT_M))
                self.rafts[name] = Raft(world.now_s, datum, position)
        for name, raft in self.rafts.items():
            self.look_out(situation, name, raft)
            if raft.state != "rescued":
                adrift_s = world.now_s - raft.called_s
                basis = f"{raft.state}, {adrift_s / 60:.0f} min adrift"
                yield Objective(name, raft.datum, 0.5 + 0.5 * adrift_s / DESPERATE_S, basis, subject=raft)

    def look_out(self, situation: Situation, name: str, raft: Raft) -> None:
        for force in situation.forces:
            if force.country == situation.country and (ship := force.units[0]) in situation.ships:
                away_m = distance_m(force.position, raft.position)
                is_stopped = ship.track.at(situation.world.now_s).speed_mps < ALONGSIDE_MPS
                if raft.state == "missing" and away_m < SIGHT_M:
                    raft.state = "sighted"
                elif raft.state == "sighted" and away_m < ALONGSIDE_M and is_stopped:
                    raft.state = "rescued"
                else:
                    continue
                situation.world.emit(ship, raft.state, crew_of=name, **raft.position._asdict())

    def orders(self, objective: Objective, post: Post, situation: Situation) -> Task:
        raft = objective.subject
        if raft.state == "missing":
            return Search(datum=raft.datum)
        return MoveTo(latitude_deg=raft.position.lat_deg, longitude_deg=raft.position.lon_deg)
