"""Plans a scenery folder that stands in for whole tiles, with some of their lines replaced.

FlightGear stops looking for a tile after the first folder that has its terrain. So the only way to take an
object away is to come first with the terrain, every other object of the tile, and all their files.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fgai.authoring.folder import shown_in
from fgai.world.errors import FgaiError
from stg_tools.files import decode_exactly
from stg_tools.stg import NAMES_NO_FILE, Record, StgFile, read_stg
from stg_tools.tiles import ALL_LAYERS, tile_files, tile_path


@dataclass(frozen=True)
class TileFile:
    stg: StgFile
    root: Path

    @property
    def name(self) -> str:
        """Its path within a scenery folder."""
        return self.stg.path.relative_to(self.root).as_posix()

    @property
    def folder(self) -> str:
        return self.name.rpartition("/")[0]


def read_tile(roots: Sequence[Path], index: int) -> list[TileFile]:
    """Every file that FlightGear would read, also in layers that are off or that only later versions know."""
    found = {path.name for root in roots if root.is_dir() for path in root.iterdir()}
    others = sorted(
        name for name in found - set(ALL_LAYERS) if any(_has(root, name, index) for root in roots)
    )
    return [
        TileFile(read_stg(path), path.parents[3]) for path in tile_files(roots, index, [*others, *ALL_LAYERS])
    ]


def _has(root: Path, layer: str, index: int) -> bool:
    # Where letter case is ignored, "objects" is the same layer as "Objects".
    return layer.capitalize() not in ALL_LAYERS and os.path.isfile(tile_path(root, layer, index))


class Overlay:
    def __init__(self) -> None:
        self.plan: dict[str, bytes | list[Path]] = {}
        self._holders: set[tuple[Path, Path]] = set()  # scenery folders, and the folders linked from them

    def add_tile(self, files: Sequence[TileFile], new_lines: Mapping[tuple[Path, int], str]) -> None:
        """`new_lines` is by file and line number. A layer's files from several folders become one."""
        if not any(record.token == "OBJECT_BASE" for file in files for record in file.stg.records):
            raise FgaiError(
                f"{files[0].stg.path}: no scenery folder has this tile's terrain (an OBJECT_BASE line), and "
                "without it an overlay cannot hide the static jetways. Add the folder that has the terrain."
            )
        for file in files:
            lines = _plain_lines(file.stg)
            prefix = self._link_neighbours(file)
            for record in file.stg.records:
                old = lines[record.line - 1]
                if (new := new_lines.get((file.stg.path, record.line))) is not None:
                    lines[record.line - 1] = new.encode() + old[len(old.rstrip(b"\r\n")) :]
                elif record.path and record.token not in NAMES_NO_FILE:
                    lines[record.line - 1] = self._keep(file, record, old, prefix)
            self._append(file.name, b"".join(lines))

    def add_line(self, stg_name: str, line: str) -> None:
        self._append(stg_name, line.encode() + b"\n")

    def _append(self, name: str, data: bytes) -> None:
        earlier = self.plan.get(name, b"")
        assert isinstance(earlier, bytes)
        self.plan[name] = earlier + (b"\n" if earlier[-1:] not in b"\n" else b"") + data

    def _link_neighbours(self, file: TileFile) -> str:
        """Models name their textures themselves, so all that lies beside the STG file comes along.

        If another scenery folder has taken one of the names, they go in a subfolder, which is returned.
        """
        named = {Path(record.path).name.partition(".")[0] for record in file.stg.records if record.path}
        neighbours = [
            path
            for path in shown_in(file.stg.path.parent)
            if ".btg" not in path.suffixes or path.name.partition(".")[0] in named  # not other tiles' terrain
        ]
        prefix, count = "", 1
        while any(
            self.plan.get(f"{file.folder}/{prefix}{path.name}", [path]) != [path] for path in neighbours
        ):
            count += 1
            prefix = f"source-{count}/"
        self.plan.update({f"{file.folder}/{prefix}{path.name}": [path] for path in neighbours})
        return prefix

    def _keep(self, file: TileFile, record: Record, line: bytes, prefix: str) -> bytes:
        """Link what the line needs from elsewhere in its scenery folder, and return the line to write."""
        path = (record.path or "").replace("\\", "/")
        if record.token.startswith(("OBJECT_SHARED", "OBJECT_INSTANCED")):
            # These are looked up from the folder that holds the STG file, not from all scenery folders.
            self._link_holder(file.root, file.root / path)
            if prefix and record.token == "OBJECT_INSTANCED":  # its list of places lies beside the STG file
                token, model, rest = line.split(None, 2)
                line = b" ".join([token, model, prefix.encode() + rest])
        elif path.startswith("../"):
            self._link_holder(file.root, file.stg.path.parent / path)
        elif prefix and any((file.stg.path.parent / (path + packed)).exists() for packed in ("", ".gz")):
            token, rest = line.split(None, 1)
            return token + b" " + prefix.encode() + rest
        self._link_holder(
            file.root, file.root / "Models" / "any"
        )  # models refer to it for parts and textures
        return line

    def _link_holder(self, root: Path, file: Path) -> None:
        folder = Path(os.path.normpath(file)).parent
        if (root, folder) in self._holders or not (folder.is_relative_to(root) and os.path.isdir(folder)):
            return
        self._holders.add((root, folder))
        parts = folder.relative_to(root).parts
        if parts and not any((root / parts[0]).glob("[ew][01]??[ns]??")):
            originals = [root / parts[0]]
        else:  # a link to a folder of tiles would bring their STG files too
            originals = [path for path in shown_in(folder) if path.is_file() or len(parts) >= 3]
        for original in originals:
            known = self.plan.setdefault(original.relative_to(root).as_posix(), [])
            if isinstance(known, list) and original not in known:
                known.append(original)


def _plain_lines(stg: StgFile) -> list[bytes]:
    """The lines as they are, unless they are in a form that FlightGear misreads."""
    data = b"".join(stg.lines)
    saved = decode_exactly(data)
    data = saved.text.encode() if saved.is_wide else data.removeprefix(saved.mark)
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    *whole, last = data.split(b"\n")
    return [*(line + b"\n" for line in whole), last]
