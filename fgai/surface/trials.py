"""Tries each stand with the traffic's own planner, at an empty airport."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from fgai.layout.model import Stand
from fgai.layout.runways import RunwayDirection
from fgai.layout.stands import fits
from fgai.surface.graph import Tree
from fgai.surface.router import NoRoute, Starts
from fgai.surface.stand_book import Booking, StandBook, StandNeeds
from fgai.surface.surface import Surface
from fgai.world.types import VehicleType

# One of each size, widest first.
SIZES = ("A388", "B744", "A332", "B763", "B738", "E190", "AT72", "SF34", "DHC6", "BN2P", "C172")
RUNWAYS_TRIED = 2  # of those from which lines lead to the stand


class Refusal(NamedTuple):
    type: VehicleType
    step: str  # size, parking, in, push or out
    reason: str = ""


class Trial(NamedTuple):
    stand: Stand
    fitting: VehicleType | None  # the largest that its radius allows
    booking: Booking | None  # of the largest that gets in and out
    refusals: tuple[Refusal, ...]  # of those that are larger than that

    @property
    def type(self) -> VehicleType | None:
        return self.booking.type if self.booking else None


class Trials:
    def __init__(
        self,
        surface: Surface,
        types: Mapping[str, VehicleType],
        in_use: Callable[[VehicleType, bool], Sequence[RunwayDirection]] = lambda type_, lands: (),
    ) -> None:
        """The runways `in_use`, for landing or not, are tried first."""
        self._router, self._endpoints, self._in_use = surface.router, surface.endpoints, in_use
        self._stands = StandBook(surface, lambda *_: None, random.Random(0))
        self.sizes = [types[name] for name in SIZES]
        self._landing = cache(self._search)

    def of(self, stand: Stand) -> Trial:
        fitting = [type_ for type_ in self.sizes if fits(stand, type_)]
        if not fitting:
            return Trial(stand, None, None, (Refusal(self.sizes[-1], "size"),))
        refusals: list[Refusal] = []
        for type_ in fitting:
            if isinstance(result := self.turn_round(stand, type_), Booking):
                return Trial(stand, fitting[0], result, tuple(refusals))
            refusals.append(result)
        return Trial(stand, fitting[0], None, tuple(refusals))

    def reaches(self, strip: RunwayDirection, stand: Stand, type_: VehicleType) -> bool:
        """Do lines lead from a runway to a stand, whether or not the type can follow them?"""
        tree = self._landing(strip, type_)[1]
        return any(tree.costs_m[arc] < math.inf for arc in self._endpoints.stand_costs_m(stand))

    def turn_round(self, stand: Stand, type_: VehicleType) -> Booking | Refusal:
        step = "parking"
        try:
            booking = self._stands.book("", type_, StandNeeds(), only=stand)
            step = "in"
            self._arrive(booking)
            step = "push"
            starts = self._endpoints.from_stand(stand, type_, booking.place)
            step = "out"
            self._depart(booking, starts)
        except NoRoute as error:
            return Refusal(type_, step, str(error))
        return booking

    def _arrive(self, booking: Booking) -> None:
        stand, type_, trouble = booking.stand, booking.type, NoRoute("")
        reaching = (strip for strip in self._strips(type_, True) if self.reaches(strip, stand, type_))
        for _, strip in zip(range(RUNWAYS_TRIED), reaching, strict=False):
            starts, tree = self._landing(strip, type_)
            try:
                ends = self._endpoints.to_stand(stand, type_, booking.stop_m)
                booking.route_in = self._router.route(type_, starts, ends, tree=tree)
                return
            except NoRoute as error:
                trouble = error
        raise trouble

    def _depart(self, booking: Booking, starts: Starts) -> None:
        router, type_ = self._router, booking.type
        tree = router.graph.search(starts.costs_m, router.costs_m(type_))
        reached = [
            strip
            for strip in self._strips(type_, False)
            if any(tree.costs_m[arc] < math.inf for arc in self._endpoints.to_runway(strip, type_).costs_m)
        ]
        trouble = NoRoute("")
        for strip in reached[:RUNWAYS_TRIED]:
            try:
                booking.route_out = router.route(
                    type_, starts, self._endpoints.to_runway(strip, type_), tree=tree
                )
                return
            except NoRoute as error:
                trouble = error
        raise trouble

    def _strips(self, type_: VehicleType, lands: bool) -> Iterator[RunwayDirection]:
        return iter(dict.fromkeys([*self._in_use(type_, lands), *self._router.junctions]))

    def _search(self, strip: RunwayDirection, type_: VehicleType) -> tuple[Starts, Tree]:
        starts = self._endpoints.from_runway(strip, type_)
        return starts, self._router.graph.search(starts.costs_m, self._router.costs_m(type_))
