"""Small scenery folders with OBJECT_AI lines, and `fgai stg` on them."""

import json

from PIL import Image
from typer.testing import CliRunner

from fgai.cli.main import app
from stg_tools.tiles import tile_index, tile_path

BOARD = """AC3Db
MATERIAL "m" rgb 1 1 1 amb 1 1 1 emis 0 0 0 spec 0 0 0 shi 0 trans 0
OBJECT world
kids 1
OBJECT poly
name "Arm"
texture "paint/red paint.jpg"
numvert 3
0 0 0
9 0 0
0 4 0
numsurf 1
SURF 0x20
mat 0
refs 3
0 0 0
1 1 0
2 0 1
kids 0
"""


def run(*words):
    return CliRunner().invoke(app, ["stg", *map(str, words)], catch_exceptions=False)


def report(*words):
    return json.loads(run(*words, "--json").stdout)


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(root, name, lat=50.9, lon=7.1, heading=0, text="", file=None, include="jetways/generic-jetway.xml"):
    """Adds an object, and gives its STG file."""
    stg, file = tile_path(root, "Objects", tile_index(lat, lon)), file or f"{name.replace(' ', '-')}.xml"
    stg.parent.mkdir(parents=True, exist_ok=True)
    head = f'<PropertyList include="{include}">' if include else "<PropertyList>"
    (stg.parent / file).write_text(f"{head}<name>{name}</name>{text}</PropertyList>")
    with stg.open("a") as stream:
        stream.write(f"#!OBJECT_AI {file} 0 {lon} {lat} 60 {heading}\n")
    return stg


def put_board(root, name, lat=50.9, lon=7.1, heading=0, colour="red"):
    """An object with a model of its own, which a property turns by 2 * 15 + 5 degrees."""
    (root / "Models" / "paint").mkdir(parents=True, exist_ok=True)
    (root / "Models" / "board.ac").write_text(BOARD)
    Image.new("RGB", (100, 30), colour).save(root / "Models" / "paint" / "red paint.jpg")
    (root / "Models" / "board.xml").write_text(
        "<PropertyList><path>board.ac</path><animation><type>rotate</type><object-name>Arm</object-name>"
        "<property>arm-deg</property><factor>2</factor><offset-deg>5</offset-deg><axis><z>1</z></axis>"
        "</animation></PropertyList>"
    )
    text = "<animated-model>Models/board.xml</animated-model><arm-deg>15</arm-deg>"
    return put(root, name, lat, lon, heading, text, include=None)
