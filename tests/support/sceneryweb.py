"""SceneryWeb's rules for a submission. It imports nothing from the product, so that it can judge it."""

import re
import struct
import xml.etree.ElementTree as ElementTree

NUMBER = r"[-+]?(\d*\.\d+|\d+)"


def check_import(file, known_models):
    """The lines of a mass import, as (model, lon, lat, heading, offset)."""
    lines, rows = file.read_text("ascii").splitlines(), []
    assert 1 <= len(lines) <= 100 and len(set(lines)) == len(lines)
    for line in lines:
        token, model, *numbers = line.split(" ")
        assert token == "OBJECT_SHARED" and re.fullmatch(r"[\w/.-]+", model)
        assert model.rpartition("/")[2] in known_models
        assert len(numbers) in (4, 5) and all(
            re.fullmatch(NUMBER, each) and len(each) <= 20 for each in numbers
        )
        lon, lat, _, heading, offset = [*map(float, numbers), 0.0][:5]
        assert abs(lon) <= 180 and abs(lat) <= 90 and 0 <= round(heading, 1) < 360 and abs(offset) < 1000
        rows.append((model, lon, lat, heading, offset))
    return rows


def check_model(folder):
    files = {file.name: file.read_bytes() for file in folder.iterdir()}
    assert all(
        re.fullmatch(r"[A-Za-z0-9_.-]+", name) and len(data) < 2_000_000 for name, data in files.items()
    )
    (ac,), (xml,), (jpeg,), pngs = (
        [name for name in files if name.endswith(suffix)] for suffix in (".ac", ".xml", ".jpg", ".png")
    )
    assert len(files) == 3 + len(pngs) and len(pngs) <= 12 and ac[:-3] == xml[:-4]
    assert re.match(rb'<\?xml +version="1\.0" +encoding="UTF-8" *\?>', files[xml])
    assert ElementTree.fromstring(files[xml]).findtext("path") == ac
    assert files[ac].startswith(b"AC3D")
    for line in files[ac].decode("latin-1").splitlines():
        assert not line.startswith("texture") or line in [f'texture "{name}"' for name in pngs]
    for name in pngs:
        assert files[name].startswith(b"\x89PNG\r\n\x1a\n")
        assert set(struct.unpack(">II", files[name][16:24])) <= {2**power for power in range(14)}
    data, at = files[jpeg], 2
    assert data.startswith(b"\xff\xd8")
    while data[at + 1] not in (0xC0, 0xC2):  # the frame header
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    assert struct.unpack(">HH", data[at + 5 : at + 9]) == (240, 320)
