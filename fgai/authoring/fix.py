"""Makes a folder's jetways reach: by the moves that `check` suggests, and by stands in its ground network."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from fgai.authoring.exports.groundnet import groundnet_path, with_additions
from fgai.authoring.object_set import AiObject, ObjectSet
from fgai.authoring.reach import Reach
from fgai.jetways.fitting.fitter import Given
from fgai.jetways.jetway import Jetway
from stg_tools import edit
from stg_tools.files import find_file
from stg_tools.stg import read_stg


class Fix(NamedTuple):
    name: str  # the jetway's
    action: str  # move, add-stand or none
    stand: str | None
    detail: str


def fix(source: Path, roots: Sequence[Path], fg_root: Path | None, stands: bool, dry_run: bool) -> list[Fix]:
    """One for each jetway that needs it. Raises FgaiError or FileError, with the steps so far made whole."""
    found = ObjectSet(source, roots, fg_root)
    jetways, reach = _jetways(found), Reach([found.root, *roots], fg_root)
    fixes: dict[str, Fix] = {}
    moves = []
    for item, judged in zip(jetways, reach.judge([each.placement for each in jetways]), strict=True):
        if not judged.fitted.stand:
            fixes[item.name] = Fix(item.name, "none", None, str(judged.fitted.reason))
            if move := reach.move(judged):
                fixes[item.name] = Fix(item.name, "move", move.stand, f"by {move.shift_m:.0f} m")
                edit.check_writable(item.stg)
                moves.append((item, move.pose))
    for item, pose in () if dry_run else moves:  # a move to another tile shifts the lines below it
        line = next(each.line for each in read_stg(item.stg).records if each[1:] == item.record[1:])
        edit.apply(edit.move(item.stg, line, pose.lon_deg, pose.lat_deg, None, -pose.heading_deg % 360))
    if stands:
        moved = [item for item, _ in moves if dry_run]
        jetways = (
            [each for each in jetways if each not in moved]
            if dry_run
            else _jetways(ObjectSet(source, roots, fg_root))
        )
        fixes |= {each.name: each for each in _add_stands(found.root, jetways, reach, dry_run)}
    return list(fixes.values())


def _jetways(found: ObjectSet) -> list[AiObject]:
    return [each for each in found.objects if isinstance(each.built, Jetway)]


def _add_stands(root: Path, jetways: Sequence[AiObject], reach: Reach, dry_run: bool) -> Iterator[Fix]:
    placements = [each.placement for each in jetways]
    judged = reach.judge(placements)
    for icao in dict.fromkeys(each.airport.icao for each in judged if each.airport):
        own = [
            p
            for p, each in zip(placements, judged, strict=True)
            if each.airport and each.airport.icao == icao
        ]
        airport = reach.airports.with_jetways(icao, list(map(Given, own)), on_trust=True)
        file = groundnet_path(root, icao)
        file = find_file(root, file.relative_to(root).as_posix()) or file
        verdicts = filter(None, (airport.jetway_at(each.pose) for each in own))
        new = [
            each for each in verdicts if each.stand and airport.stand(each.stand).node not in airport.lines
        ]
        if new:
            edit.check_writable(file)
            change = edit.put(file, with_additions(airport))
            edit.apply([] if dry_run else [change])
        for each in new:
            is_joined = not airport.stand(each.stand or "").is_stranded
            yield Fix(
                each.name, "add-stand", each.stand, f"in {file}" + ", with no taxi line" * (not is_joined)
            )
