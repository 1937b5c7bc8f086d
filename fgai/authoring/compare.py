"""Compares two sets of AI objects, object by object."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fgai.authoring.folder import file_digest
from fgai.authoring.object_set import AiObject, ObjectSet
from fgai.files.new_jetways import SAME_ROTUNDA_M
from fgai.geometry.index import SpatialIndex
from fgai.world.geodesy import at_sea_level, wrap_deg

SAME_M, SAME_DEG = 0.005, 0.005
NAMESAKE_M = 3000.0  # further apart, two of one name are at different airports


@dataclass(frozen=True)
class Difference:
    old: AiObject | None
    new: AiObject | None
    moves: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        item = self.new or self.old
        assert item
        return item.name

    @property
    def names(self) -> set[str]:
        return {item.name.casefold() for item in (self.old, self.new) if item}

    @property
    def kind(self) -> str:
        """An object that has moved and changed too is `changed`."""
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        return "changed" if self.changes else "moved" if self.moves else "same"


def compare(a: ObjectSet, b: ObjectSet) -> list[Difference]:
    """One for each object, also for those that are the same."""
    pairs = _pairs(a.objects, b.objects)
    taken, digests = set(pairs.values()), _Digests()
    found = []
    for old in a.objects:
        if new := pairs.get(old):
            before, after = digests.facts(old, a), digests.facts(new, b)
            changes = (
                f"{name}: {before.get(name, 'none')} -> {after.get(name, 'none')}"
                for name in before | after
                if before.get(name) != after.get(name)
            )
            found.append(Difference(old, new, _moves(old, new), tuple(changes)))
        else:
            found.append(Difference(old, None))
    return found + [Difference(None, new) for new in b.objects if new not in taken]


def _pairs(olds: list[AiObject], news: list[AiObject]) -> dict[AiObject, AiObject]:
    """The place counts before the name, since jetways with no stand are only numbered."""
    centres = {each: at_sea_level(each.placement.pose.position) for each in (*olds, *news)}
    rules: list[tuple[float, Callable[[AiObject], object]]] = [
        (SAME_ROTUNDA_M, lambda each: each.name.casefold()),
        (0.05, lambda each: each.placement.definition.type),
        # In widening steps, so that each of many namesakes is not tried against all the others.
        *((NAMESAKE_M / share, lambda each: each.name.casefold()) for share in (64, 16, 4, 1)),
        (SAME_ROTUNDA_M, lambda each: each.placement.definition.type),
    ]
    pairs: dict[AiObject, AiObject] = {}
    taken: set[AiObject] = set()
    for within_m, key in rules:
        indexes: dict[object, SpatialIndex[AiObject]] = {}
        for new in (each for each in news if each not in taken):
            indexes.setdefault(key(new), SpatialIndex()).add(new, centres[new], within_m)
        options = [
            (math.dist(centres[old], centres[new]), old, new)
            for old in olds
            if old not in pairs and key(old) in indexes
            for new in indexes[key(old)].within(centres[old])
        ]
        for _, old, new in sorted(options, key=lambda option: option[0]):
            if old not in pairs and new not in taken:
                pairs[old] = new
                taken.add(new)
    return pairs


def _moves(old: AiObject, new: AiObject) -> tuple[str, ...]:
    a, b = old.placement.pose, new.placement.pose
    amounts = (
        (math.dist(a.point, b._replace(alt_m=a.alt_m).point), SAME_M, "m away"),
        (abs(b.alt_m - a.alt_m), SAME_M, "m higher" if b.alt_m > a.alt_m else "m lower"),
        (abs(wrap_deg(b.heading_deg - a.heading_deg)), SAME_DEG, "degrees turned"),
        (math.dist(a[4:6], b[4:6]), SAME_DEG, "degrees tilted"),
    )
    return tuple(f"{amount:.2f} {words}" for amount, least, words in amounts if amount > least)


class _Digests:
    def __init__(self) -> None:
        self._known: dict[str, str] = {}

    def facts(self, item: AiObject, within: ObjectSet) -> dict[str, object]:
        """What its property file means, however it is written. A model counts with its parts and textures."""
        definition = item.placement.definition
        facts: dict[str, object] = {
            "name": definition.name,
            "type": definition.type,
            "range-m": definition.range_m,
        }
        for name, model in (
            ("animated-model", definition.animated_model),
            ("static-model", definition.static_model),
        ):
            if model:
                if model not in self._known:
                    digest = hashlib.sha256()
                    for file in within.files.needs(Path(model)):
                        digest.update(file_digest(file).encode())
                    self._known[model] = f"{Path(model).name} ({digest.hexdigest()[:8]})"
                facts[name] = self._known[model]
        if definition.mechanism:
            facts["mechanism"] = hashlib.sha256(repr(definition.mechanism).encode()).hexdigest()[:8]
        return facts | dict(definition.properties)
