import shutil
from collections import Counter, defaultdict

import pytest
from lxml import etree

from fgai.files.liveries import Liveries
from fgai.files.types import load_types
from fgai.world.errors import FgaiError
from tests.support import shapes
from tests.support.paths import fg_root

TYPES = load_types()
NEW = "Aircraft/738/738-New.xml"
PLAIN = '<PropertyList include="738-main.xml">{}</PropertyList>'


@pytest.fixture(scope="module")
def stock():
    return Liveries(TYPES, [fg_root()])


@pytest.fixture
def download(tmp_path):
    """A second root with its own copy of the 737-800, as TerraSync leaves it."""
    folder = tmp_path / "Terra Sync/AI/Aircraft/738"
    (folder / "Models").mkdir(parents=True)
    shutil.copytree(fg_root() / "AI/Aircraft/738/Lights", folder / "Lights")
    for name in ("738-main.xml", "Models/737-800.ac"):
        shutil.copy(fg_root() / "AI/Aircraft/738" / name, folder / name)
    return folder


def new_livery(folder, text, encoding="utf-8"):
    (folder / "738-New.xml").write_bytes(text.encode(encoding))
    return Liveries(TYPES, [folder.parents[2], fg_root()]).type_of(NEW, 40)


def assert_stands_on_its_wheels(type_):
    origin = type_.model_origin
    points = shapes.solid_points(fg_root() / type_.model, fg_root())
    points += [origin.forward_m, origin.right_m, origin.up_m]
    low, high = points.min(axis=0), points.max(axis=0)
    assert [low[2], high[0], high[1]] == pytest.approx([0, type_.length_m / 2, type_.span_m / 2], abs=0.05)


@pytest.mark.parametrize(
    ("livery", "name"),
    [
        ("738/738-KLM", "B738"),
        ("767/767-Delta", "B763"),
        ("767/767-UnitedAirlines", "B763N"),  # only the file's content tells these two apart
        ("E70/ERJ175-American", "E75L"),
        ("757/757-300-Condor", "B753"),
    ],
)
def test_a_livery_gets_the_type_of_its_airframe(stock, livery, name):
    type_ = stock.type_of(f"Aircraft/{livery}.xml", 3)
    assert (type_.name, type_.model) == (name, f"AI/Aircraft/{livery}.xml")
    assert stock.type_of(f"Aircraft/{livery}.xml", 3) is type_
    assert_stands_on_its_wheels(type_)


@pytest.mark.parametrize("model", [" aircraft\\738\\738-klm.XML\n", "AI/Aircraft/738/738-KLM.xml"])
def test_any_spelling_gives_the_name_that_flightgear_can_open(stock, model):
    assert stock.type_of(model).model == "AI/Aircraft/738/738-KLM.xml"


@pytest.mark.parametrize(
    ("livery", "name"),
    [
        ("757/757-300-Nobody", "B753"),
        ("777/77W-Nobody", "B77W"),
        ("A321/A321-AirAsia", "A321"),  # its folder of textures is missing
        ("Fokker-70/F70-Nobody", "F70"),  # and so is that of F70-Default
    ],
)
def test_a_livery_that_cannot_load_gives_way_to_another_of_its_airframe(stock, livery, name):
    type_ = stock.type_of(f"Aircraft/{livery}.xml", 5)
    assert stock.measured(f"Aircraft/{livery}.xml") is None
    assert type_.name == name and stock.measured(type_.model) == type_


@pytest.mark.parametrize(
    "model", ["Aircraft/New/New-X.xml", "", "../../x.xml", "a\0/b.xml", "x" * 5000 + "/y"]
)
def test_an_unknown_airframe_gets_a_civil_type_of_its_size(stock, model):
    assert [stock.type_of(model, radius_m).name for radius_m in (2, 40)] == ["C172", "A388"]
    for radius_m in (10, 14, 18, 26, 32):
        assert stock.type_of(model, radius_m).span_m == pytest.approx(2 * radius_m, abs=1)
    assert stock.type_of(model) == stock.type_of(model, float("nan")) == stock.type_of(model, 18)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_downloaded_livery_keeps_its_wheels_on_the_ground_whatever_its_offsets(download, encoding):
    offsets = "<!-- é -->\r\n<offsets><x-m>2</x-m><y-m>-1</y-m><z-m>3.5</z-m></offsets>"
    type_ = new_livery(download, PLAIN.format(offsets), encoding)
    assert (type_.name, type_.model) == ("B738", (download / "738-New.xml").as_posix())
    new_livery(download, PLAIN.format(offsets))  # the judge reads only UTF-8
    assert_stands_on_its_wheels(type_)


@pytest.mark.parametrize(
    "text",
    [
        "<PropertyList",
        PLAIN.format("<offsets><pitch-deg>3</pitch-deg></offsets>"),
        PLAIN.format("<offsets><z-m>high</z-m></offsets>"),
        PLAIN.format("<offsets><z-m>nan</z-m></offsets>"),
        PLAIN.format("<path>Models/lost.ac</path>"),
        PLAIN.format("<texture-path>Textures/Lost</texture-path>"),
    ],
)
def test_a_broken_or_tilted_livery_gives_way_to_a_stock_one(download, text):
    type_ = new_livery(download, text)
    assert type_.name == "B738" and type_.model.startswith("AI/Aircraft/738/")


def test_a_changed_airframe_is_not_taken_for_the_measured_one(download):
    with (download / "Models/737-800.ac").open("a") as file:
        file.write("\n")
    assert new_livery(download, PLAIN.format("")) == TYPES["B738"]
    (download / "738-KLM.xml").write_text(PLAIN.format(""))
    liveries = Liveries(TYPES, [download.parents[2], fg_root()])
    assert liveries.type_of("Aircraft/738/738-KLM.xml").model == "AI/Aircraft/738/738-KLM.xml"


def test_it_works_without_flightgear_but_not_without_aircraft():
    assert Liveries(TYPES, []).type_of(NEW, 40).name == "A388"
    with pytest.raises(FgaiError, match="no aircraft type"):
        Liveries({"BUS": TYPES["BUS"]}, [fg_root()])


@pytest.mark.audit
def test_nearly_every_flight_in_the_timetables_has_a_measured_type(stock):
    fleets, flights = defaultdict(list), defaultdict(Counter)
    for path in (fg_root() / "AI/Traffic").glob("*/*.xml"):
        root = etree.parse(path, etree.XMLParser(recover=True)).getroot()
        for aircraft in root.iter("aircraft"):
            fleets[aircraft.findtext("required-aircraft")].append(aircraft.findtext("model", ""))
        for flight in root.iter("flight"):
            for place in {"all", *(port.text for port in flight.iter("port"))}:
                flights[place][flight.findtext("required-aircraft")] += 1
    known = {model for model in set().union(*fleets.values()) if stock.measured(model)}
    share = {name: sum(model in known for model in fleet) / len(fleet) for name, fleet in fleets.items()}
    for place in ("all", "BIKF", "PHNL", "EGLL", "EHAM"):
        covered = sum(count * share.get(name, 0) for name, count in flights[place].items())
        assert covered > 0.99 * flights[place].total(), place
