"""From the names that a flyable aircraft goes by to one of our types."""

import re
from collections.abc import Iterator, Mapping

from fgai.jetways.user.facts import Build
from fgai.world.types import VehicleType

# A pattern in a name that has only capitals, digits and single spaces; and the ICAO designator.
_RULES = (
    (r"737 ?MAX ?([789])", r"B3\1M"),
    (r"777 ?300 ?ER", "B77W"),
    (r"777 ?(200 ?LR|200 ?F|F)", "B77L"),
    (r"787 ?10", "B78X"),
    (r"717", "B712"),
    (r"7([0-8])7 ?([1-9])", r"B7\1\2"),
    (r"A ?350 ?(XWB ?)?1000", "A35K"),
    (r"A ?3([3-8])0 ?(?:XWB ?)?([2-9])", r"A3\1\2"),
    (r"A ?300", "A306"),
    (r"A ?380", "A388"),
    (r"A ?3(10|18|19|20|21)", r"A3\1"),
    (r"(?:A ?220|CS) ?([13])00", r"BCS\1"),
    (r"CRJ ?1000", "CRJX"),
    (r"CRJ ?([1279])", r"CRJ\1"),
    (r"(?:E|ERJ|EMB|EMBRAER) ?175", "E75L"),
    (r"(?:E|ERJ|EMB|EMBRAER) ?(1[3479][05])", r"E\1"),
    (r"(MD|DC) ?(1[01]|[89]\d)", r"\1\2"),
    (r"ATR ?([47])2", r"AT\g<1>2"),
    (r"Q ?400|(DASH|DHC) ?8 ?4", "DH8D"),
    (r"FOKKER ?(50|70|100)", r"F\1"),
    (r"SAAB ?340", "SF34"),
    (r"(?:C|CESSNA) ?172", "C172"),
    (r"PA ?28", "P28A"),
    (r"KC ?135", "K35R"),
    # Families, whose member the wheelbase chooses.
    (r"7([0-8])7", r"B7\1"),
    (r"A ?3([3-5])0", r"A3\1"),
    (r"(CRJ)", r"\1"),
)


def recognise(build: Build, types: Mapping[str, VehicleType]) -> tuple[VehicleType, bool] | None:
    """The type, and whether it is that very one rather than another of its family."""
    fitting = {name: type_ for name, type_ in types.items() if type_.flies and _fits(build, type_)}
    designators = list(_designators(build))
    for designator in designators:
        if designator in fitting:
            return fitting[designator], True
    for designator in designators:
        family = [type_ for name, type_ in fitting.items() if name[:3] == designator[:3]]
        if family and len(designator) <= 4:
            return min(family, key=lambda each: abs(each.wheelbase_m - (build.wheelbase_m or 0.0))), False
    return None


def _designators(build: Build) -> Iterator[str]:
    names = [re.sub(r"[^A-Z0-9]+", " ", name.upper()) for name in (build.aircraft, *build.descriptions)]
    for pattern, designator in _RULES:
        for name in names:
            if found := re.search(rf"\bB?(?:{pattern})", name):
                yield found.expand(designator)
    for name in names:
        yield from re.findall(r"\b[A-Z]+\d[A-Z\d]*", re.sub(r"\b([A-Z]{1,3}) (?=\d)", r"\1", name))
        yield from re.findall(r"\b[A-Z]+\d[A-Z\d]*", name)


def _fits(build: Build, type_: VehicleType) -> bool:
    return not build.wheelbase_m or 0.6 < build.wheelbase_m / type_.wheelbase_m < 1.6
