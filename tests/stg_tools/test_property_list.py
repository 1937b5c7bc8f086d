import contextlib
import random
from xml.etree import ElementTree

import pytest

from stg_tools.errors import FileError
from stg_tools.property_list import guess_type, read_property_list, write_property_list
from tests.support.paths import corpus, fg_root


@pytest.fixture
def save(tmp_path):
    def save(name, body, attributes=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"<PropertyList {attributes}>\n{body}\n</PropertyList>")
        return path

    return save


def test_indices_count_on_from_the_highest(save):
    root = read_property_list(save("a.xml", '<a>x</a>\n<a n="5">y</a><a n="2">z</a><a><b> w </b></a>'))
    assert root.leaves() == {"a": "x", "a[5]": "y", "a[2]": "z", "a[6]/b": "w"}
    assert [node.index for node in root.all("a")] == [0, 2, 5, 6]
    assert root.to_data() == {"a": ["x", "z", "y", {"b": "w"}]}
    assert (root.get("a[5]").line, root.get("a[6]/b[0]").value, root.get("a[1]")) == (3, "w", None)


@pytest.mark.parametrize(
    ("type_", "text", "value"),
    [
        ("bool", "true", True),
        ("bool", "0", False),
        ("bool", "2", True),
        ("int", " -7.9 ", -7),
        ("long", "", 0),
        ("double", "1e2", 100.0),
        ("float", "0.5f", 0.5),
        ("string", " 12 ", " 12 "),
        ("unspecified", "12", "12"),
    ],
)
def test_types(save, type_, text, value):
    read = read_property_list(save("a.xml", f'<a type="{type_}">{text}</a>')).get("a").value
    assert (read, type(read)) == (value, type(value))


def test_a_file_overrides_what_it_includes(save):
    base = save("parts/base.xml", '<a type="int">1</a><a>2</a><b include="more.xml"><d>own</d></b>')
    save("parts/more.xml", "<c>3</c><d>4</d>")
    root = read_property_list(save("a.xml", "<a>9</a>", 'include="Parts\\base.xml"'))
    assert root.leaves() == {"a": 9, "a[1]": "2", "b/c": "3", "b/d": "own"}
    assert root.get("a[1]").file.samefile(base)


def test_omit_node_appends_to_the_parent(save):
    save("more.xml", "<a>2</a><a><b>3</b></a>")
    root = read_property_list(save("a.xml", '<a>1</a><x include="more.xml" omit-node="y"/><a>4</a>'))
    assert root.leaves() == {"a": "1", "a[1]": "2", "a[2]/b": "3", "a[3]": "4"}


def test_aliases(save):
    body = '<a><b alias="../../c"/></a><c alias="/d[1]"/><d/><d type="double">2.5</d>'
    assert read_property_list(save("a.xml", body)).leaves() == {"a/b": 2.5, "c": 2.5, "d": "", "d[1]": 2.5}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<a n="-1"/>', "not an index"),
        ('<a type="double">1,5</a>', "Write a number"),
        ('<a type="double">nan</a>', "Write a number"),
        ('<a type="bool">yes</a>', "true or false"),
        ('<a type="text"/>', "unknown"),
        ('<a omit-node="true"/>', "not understood"),
        ("<höhe/>", "cannot name"),
        ('<a alias="../b"/>', "no value"),
        ('<a alias="../../b"/>', "above the root"),
        ('<a alias="../b"/><b alias="../a"/>', "loop"),
        ('<a include="A.xml"/>', "loop"),
        ('<a include="none.xml"/>', "not inside"),
    ],
)
def test_faults_give_the_line(save, body, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read_property_list(save("a.xml", body))
    assert caught.value.line == 2


def test_includes_stay_inside_the_roots(save, tmp_path):
    outside = save("outside.xml", "<b>1</b>")
    for name in ("../outside.xml", outside):
        with pytest.raises(FileError, match="not inside"):
            read_property_list(save("in/a.xml", "", f'include="{name}"'))
    for name in ("../outside.xml", "outside.xml"):
        assert read_property_list(save("in/a.xml", "", f'include="{name}"'), [tmp_path]).to_data() == {
            "b": "1"
        }


@pytest.mark.parametrize(("fan", "files", "cause"), [(10, 12, "1000 includes"), (1, 120, "nested")])
def test_include_bombs_are_refused(save, fan, files, cause):
    save("0.xml", "<a>1</a>")
    for level in range(1, files):
        path = save(f"{level}.xml", f'<a include="{level - 1}.xml"/>' * fan)
    with pytest.raises(FileError, match=cause):
        read_property_list(path)


def test_what_is_written_reads_back(tmp_path):
    data = {"name": "Hlið <4> & 5", "gate": "007", "on": False, "a": [{"b": 1}, {"b": 0.1}], "pad": " x"}
    (tmp_path / "a.xml").write_bytes(write_property_list({**data, "none": None}))
    assert repr(read_property_list(tmp_path / "a.xml").to_data()) == repr(data)


def test_guess_type():
    texts = ["True", "-3", "2.50", "A4", "nan", "1e999", "1_0", ""]
    assert repr([guess_type(text) for text in texts]) == repr([True, -3, 2.5, *texts[3:]])


def test_damaged_files_raise_only_file_error(save):
    save("b.xml", "<c>1</c>")
    path = save("a.xml", '<a n="1" type="int">1</a><b include="b.xml" omit-node="y"/><d alias="../a[1]"/>')
    sound, chance, read = path.read_bytes(), random.Random(1), 0
    for _ in range(1500):
        data, at = bytearray(sound), chance.randrange(len(sound))
        data[at : at + chance.randrange(3)] = chance.choices(b'\0\xff./[]"<>&9ae', k=chance.randrange(3))
        path.write_bytes(data)
        with contextlib.suppress(FileError):
            read += bool(read_property_list(path).leaves())
    assert 100 < read < 1400


def test_real_jetway_files_agree_with_a_plain_xml_reader():
    files = list(corpus().rglob("*.jetways.xml"))
    assert len(files) >= 10
    for file in files:
        # Of two jetways with one `n`, FlightGear keeps the later.
        jetways = {element.get("n", "0"): element for element in ElementTree.parse(file).iter("jetway")}
        expected = [element.findtext("latitude-deg") for element in jetways.values()]
        read = [node.get("latitude-deg").value for node in read_property_list(file).all("jetway")]
        assert sorted(map(float, read)) == sorted(map(float, expected))


def test_a_stock_model():
    root = read_property_list(fg_root() / "Models/Airport/Jetway/generic.xml", [fg_root()])
    assert root.get("path").value.endswith(".ac")
    assert len(root.all("animation")) > 5
