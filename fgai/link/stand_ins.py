"""Files that let the add-on hide the scenery's static jetways, while a bridge shows moving ones there.

FlightGear loads NAME.osg in place of NAME.ac, and looks for it in every data folder, under the model's whole
path. Ours loads a copy of the model, which a property switches. So no tile is copied, and none is changed.
No folder on Windows can have a drive's name. There the files lie side by side, and OpenSceneGraph finds them
by their bare names, in a folder that OSG_FILE_PATH names.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from fgai.files.cache import cache_file
from fgai.files.static_jetways import STOCK_FOLDER, shapes
from fgai.link import places
from fgai.link.installation import Installation
from stg_tools.errors import FileError
from stg_tools.files import read_bytes, write_atomically
from stg_tools.property_list import write_property_list

ROOT = "/fgai/static-jetways"
HIDDEN, FOLDER = f"{ROOT}/hidden", f"{ROOT}/folder"
OWN = "fgai-static-jetways"  # in the data folder; nasal/StaticJetways.nas looks for it
SEARCH_PATH = "OSG_FILE_PATH"
LIMIT_BYTES = 5_000_000  # of a model, or a texture
_TEXTURE = re.compile(rb'^texture "([\w-][\w.-]*)"', re.MULTILINE)
_EMPTY_MODEL = b"AC3Db\nOBJECT world\nkids 0\n"


def by_name() -> bool:
    return places.SYSTEM == "win32"


def stand_in_files(data: Path, installation: Installation, scenery: Sequence[Path] = ()) -> dict[Path, bytes]:
    """For the data folder `data`. TerraSync's models are covered before they come."""
    return dict(_files(data, installation, scenery)) if installation.fg_root else {}


def write_stand_ins(installation: Installation, scenery: Sequence[Path]) -> Path | None:
    """Into the cache, in a folder of their own for each set of models. None if that fails."""
    with suppress(FileError):
        if content := stand_in_files(Path("/"), installation, scenery):
            data = cache_file("static-jetways", sorted(content.items()), "")
            for file, wanted in stand_in_files(data, installation, scenery).items():
                if not file.is_file():
                    write_atomically(file, wanted)
            return data
    return None


def environment(data: Path | None) -> dict[str, str]:
    """What FlightGear needs besides `--data`."""
    if not (data and by_name()):
        return {}
    return {SEARCH_PATH: os.pathsep.join(filter(None, (str(data / OWN), os.environ.get(SEARCH_PATH))))}


def covers(data: Path, models: Path) -> bool:
    """Whether the stand-ins in `data` replace the models of that folder."""
    return by_name() or _twin(data, models.resolve()).is_dir()


def _files(data: Path, installation: Installation, scenery: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
    assert installation.fg_root
    stock, synced = installation.fg_root.absolute() / STOCK_FOLDER, installation.terrasync_folders()
    roots = [*installation.scenery(scenery), *synced, installation.fg_root]
    own, probe = data / OWN, data / OWN / "probe" / "fgai-probe.ac"
    for root, name in ((root, name) for root in dict.fromkeys(roots[::-1]) for name in shapes()):
        folder = root.absolute() / STOCK_FOLDER
        if not (folder.is_dir() or root in synced):
            continue
        model, usual = _content(folder / name), _content(stock / name)
        model, source = (usual, stock) if model in (None, usual) else (model, folder)
        if model:
            copy = own / hashlib.sha256(os.fsencode(source)).hexdigest()[:8] / f"still-{name}"
            yield copy, model
            yield copy.with_suffix(".xml"), _selected(copy.name, {"not": {"property": HIDDEN}})
            for texture in map(os.fsdecode, set(_TEXTURE.findall(model))):
                if picture := _content(source / texture):
                    yield copy.with_name(texture), picture
            folders = [folder, folder.resolve(), *[Path(STOCK_FOLDER)] * (root == installation.fg_root)]
            if not by_name() or root == installation.fg_root:
                yield from _replacing(data, folders, name, copy.with_suffix(".xml"))
    # The add-on loads this, to see whether FlightGear can load an .osg file, and finds ours.
    yield probe, _EMPTY_MODEL
    yield own / "empty.ac", _EMPTY_MODEL
    yield probe.with_name("probe.xml"), _selected(probe.name, {"property": f"{ROOT}/probe/read"})
    yield own / "replaced.xml", _selected("empty.ac", {"property": f"{ROOT}/probe/replaced"})
    yield from _replacing(data, [probe.parent, probe.parent.resolve()], probe.name, own / "replaced.xml")


def _content(file: Path) -> bytes | None:
    with suppress(FileError):
        return read_bytes(file, LIMIT_BYTES)
    return None


def _selected(model: str, condition: object) -> bytes:
    return write_property_list({"path": model, "animation": {"type": "select", "condition": condition}})


def _replacing(data: Path, folders: Iterable[Path], name: str, by: Path) -> Iterator[tuple[Path, bytes]]:
    quoted = os.fsencode(by.as_posix()).replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    node = b'ProxyNode {\n ExtRefMode LOAD_IMMEDIATELY\n FileNameList 1 {\n  "%s"\n }\n num_children 0\n}\n'
    for folder in [data / OWN] if by_name() else (_twin(data, each) for each in folders):
        yield (folder / name).with_suffix(".osg"), node % quoted


def _twin(data: Path, folder: Path) -> Path:
    return data / PurePosixPath(folder.as_posix().lstrip("/"))
