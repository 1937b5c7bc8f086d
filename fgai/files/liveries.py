"""Finds the type of a livery that a timetable names.

So that FlightGear's fallback glider never shows, the first of these is used: the livery, if a type was
measured on the same 3D file; that type's own livery, if the airframe has been changed or tilted; a livery of
a like name in the same folder; the civil type whose span is nearest to twice the timetable's radius.
"""

import filecmp
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fgai.files.resources import PROPERTY_LISTS
from fgai.world.errors import FgaiError
from fgai.world.types import BodyPoint, VehicleType
from stg_tools.errors import FileError
from stg_tools.files import find_file
from stg_tools.property_list import Node, read_property_list

USUAL_RADIUS_M = 18.0  # of a narrow-body, for a timetable that gives none
CIVIL_MAX_KT = 560.0
TILT_TOLERANCE_DEG = 0.05  # moves a nose wheel by 3 cm at most
LIMIT_RELATIVES = 8  # files that are read in search of a stand-in


class _Livery(NamedTuple):
    name: str  # from the root that holds it
    model: str  # as `VehicleType.model`
    airframe: str  # the 3D file, from the root that holds it
    airframe_file: Path
    offset_m: tuple[float, ...]  # forward, right, up
    angles_deg: tuple[float, ...]


class Liveries:
    """`roots` are the folders that may hold `AI/`, in order. The last is FlightGear's data folder."""

    def __init__(self, types: Mapping[str, VehicleType], roots: Sequence[Path]) -> None:
        self._aircraft = [type_ for type_ in types.values() if type_.category == "aircraft"]
        if not self._aircraft:
            raise FgaiError("no aircraft type is known, so no livery can be shown. Add a type.")
        self._roots = [Path(os.path.abspath(root)) for root in roots]
        self._type_of = cache(self._choose)

    def type_of(self, model: str, radius_m: float = 0.0) -> VehicleType:
        """The type that shows `model`, a timetable's <model>, or else the best stand-in for it."""
        return self._type_of(_in_root(model), radius_m)

    def measured(self, model: str) -> VehicleType | None:
        """The type with this very livery; None if FlightGear cannot load it or no type fits it."""
        for root in self._roots:
            livery = self._read(root, _in_root(model))
            if livery and (type_ := self._fitted(livery)):
                return type_
        return None

    def _choose(self, name: str, radius_m: float) -> VehicleType:
        if type_ := self.measured(name):
            return type_
        for root in self._roots:  # a known airframe, but reshaped or tilted
            livery = self._read(root, name)
            if livery and livery.airframe in self._airframes:
                return self._airframes[livery.airframe][0]
        return next(filter(None, map(self.measured, self._relatives(name))), None) or self._nearest(radius_m)

    @cached_property
    def _airframes(self) -> dict[str, tuple[VehicleType, _Livery]]:
        """The types, and the liveries that they were measured on."""
        stock = ((t, self._read(root, t.model)) for root in self._roots[-1:] for t in self._aircraft)
        return {livery.airframe: (type_, livery) for type_, livery in stock if livery}

    def _fitted(self, livery: _Livery) -> VehicleType | None:
        if livery.airframe not in self._airframes:
            return None
        type_, stock = self._airframes[livery.airframe]
        if math.dist(livery.angles_deg, stock.angles_deg) > TILT_TOLERANCE_DEG:
            return None
        if not _same_file(livery.airframe_file, stock.airframe_file):
            return None
        origin = {
            axis: getattr(type_.model_origin, axis) + stock_m - own_m
            for axis, stock_m, own_m in zip(
                ("forward_m", "right_m", "up_m"), stock.offset_m, livery.offset_m, strict=True
            )
        }
        door = _painted_doors().get(livery.name.casefold(), type_.door)
        return type_.model_copy(
            update={"model": livery.model, "model_origin": BodyPoint(**origin), "door": door}
        )

    def _read(self, root: Path, name: str) -> _Livery | None:
        file = find_file(root, name)
        if file is None or file.suffix.lower() != ".xml":
            return None
        places = [root / "AI", root, *self._roots[-1:]]
        try:
            tree = read_property_list(file, places)
            aft_m, right_m, up_m, *angles_deg = (
                float(_text(tree, f"offsets/{leaf}") or 0)
                for leaf in ("x-m", "y-m", "z-m", "heading-deg", "pitch-deg", "roll-deg")
            )
        except (FileError, ValueError):
            return None
        # FlightGear shows its glider if it misses either, even by their letter case.
        shape, textures = (
            _exact(_text(tree, leaf), [file.parent, *places]) for leaf in ("path", "texture-path")
        )
        if not shape or not textures or not math.isfinite(sum([aft_m, right_m, up_m, *angles_deg])):
            return None
        home = next((place for place in (root, self._roots[-1]) if shape.is_relative_to(place)), None)
        if home is None:
            return None
        return _Livery(
            file.relative_to(root).as_posix(),
            (file.relative_to(root) if root == self._roots[-1] else file).as_posix(),
            shape.relative_to(home).as_posix().casefold(),
            shape,
            (-aft_m, right_m, up_m),
            tuple(angles_deg),
        )

    def _relatives(self, name: str) -> Iterator[str]:
        """Liveries beside `name` whose names start as it does. Plain paint comes before another airline's."""
        path = PurePosixPath(name)
        words = _words(path.stem)
        ranked = set()
        for root in self._roots:
            for file in _xml_files(root / path.parent):
                others = _words(file.stem)
                shared = sum(takewhile(bool, map(str.__eq__, words, others)))
                if shared and not {"main", "set"} & set(others):  # these have no paint
                    ranked.add((-shared, "default" not in others, file.name))
        for *_, file_name in sorted(ranked)[:LIMIT_RELATIVES]:
            yield str(path.with_name(file_name))

    def _nearest(self, radius_m: float) -> VehicleType:
        """Timetables give about half the span as the radius. Variants, with longer names, are passed over."""
        span_m = 2 * (radius_m if 0 < radius_m < math.inf else USUAL_RADIUS_M)
        civil = [
            type_
            for type_ in self._aircraft
            if type_.model.startswith("AI/") and type_.max_speed_kt <= CIVIL_MAX_KT and len(type_.name) <= 4
        ]
        return min(civil or self._aircraft, key=lambda type_: abs(type_.span_m - span_m))


@cache
def _painted_doors() -> dict[str, BodyPoint]:
    """The front doors of the liveries that paint theirs elsewhere than their type's does."""
    groups = read_property_list(PROPERTY_LISTS / "types" / "liveries" / "doors.xml").all("group")
    return {
        str(model.value).casefold(): BodyPoint.model_validate(door.to_data())
        for group in groups
        for door in group.all("door")
        for model in group.all("model")
    }


def _in_root(model: str) -> str:
    """Timetables count from the `AI` folder, and types from the folder above it."""
    name = model.strip().replace("\\", "/").lstrip("/")
    return name if name.upper().startswith("AI/") else f"AI/{name}"


def _text(tree: Node, path: str) -> str:
    node = tree.get(path)
    return "" if node is None or node.value is None else str(node.value)


def _exact(name: str, places: list[Path]) -> Path | None:
    return next(
        (Path(os.path.abspath(place / name)) for place in places if os.path.exists(place / name)), None
    )


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one == other or filecmp.cmp(one, other, shallow=False)  # it remembers its answers
    except OSError:
        return False


def _words(stem: str) -> list[str]:
    return re.split("[-_ ]", stem.casefold())


def _xml_files(folder: Path) -> list[Path]:
    try:
        return [file for file in folder.iterdir() if file.suffix.lower() == ".xml"]
    except (OSError, ValueError):
        return []
