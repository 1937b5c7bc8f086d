import os
import pickle

import pytest

from stg_tools.errors import FileError
from stg_tools.files import decode, decode_exactly, find_file, find_nearby, read_bytes, write_atomically


def link(path, target):
    try:
        path.symlink_to(target, target_is_directory=target.is_dir())
    except OSError:
        pytest.skip("this account cannot make links")


def test_an_error_names_its_place():
    assert str(FileError("a.stg", 3, "bad")) == "a.stg:3: bad"
    assert str(pickle.loads(pickle.dumps(FileError("a.stg", None, "bad")))) == "a.stg: bad"


@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1", "cp1252"]
)
def test_decode(codec):
    data = "Keflavík\n".encode(codec)
    assert decode(data) == "Keflavík\n" and decode("".encode(codec)) == ""
    text, found, mark = decode_exactly(data)
    assert mark + text.encode(found) == data


def test_read_bytes_refuses_what_it_should_not_read(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    assert read_bytes(tmp_path / "a", 5) == b"12345"
    for name, cause in [
        ("a", "over the limit"),
        ("b", "no such file"),
        (".", "not a file"),
        ("\0", "cannot"),
    ]:
        with pytest.raises(FileError, match=cause):
            read_bytes(tmp_path / name, 4)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    file = tmp_path / "new" / "a.stg"
    write_atomically(file, b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="No space"):
        write_atomically(file, b"new")
    assert file.read_bytes() == b"old"
    assert os.listdir(file.parent) == ["a.stg"]


def test_writing_over_a_link_leaves_its_target_alone(tmp_path):
    (tmp_path / "original").write_bytes(b"old")
    link(tmp_path / "overlay", tmp_path / "original")
    write_atomically(tmp_path / "overlay", b"new")
    assert (tmp_path / "original").read_bytes() == b"old"
    assert (tmp_path / "overlay").read_bytes() == b"new"


def test_find_file_tolerates_case_and_backslashes(tmp_path):
    write_atomically(tmp_path / "Models" / "Gate 4.xml", b"")
    for name in ["Models/Gate 4.xml", "MODELS\\gate 4.XML", "./Models//x/../Gate 4.xml"]:
        assert find_file(tmp_path, name).samefile(tmp_path / "Models" / "Gate 4.xml")
    for name in ["", "Models", "Models/other.xml", "Models/Gate 4.xml/x", "a\0b", "x" * 5000]:
        assert find_file(tmp_path, name) is None


def test_find_file_follows_links_but_never_climbs_out(tmp_path):
    write_atomically(tmp_path / "outside.xml", b"")
    write_atomically(tmp_path / "shared" / "a.xml", b"")
    root = tmp_path / "root"
    root.mkdir()
    link(root / "Models", tmp_path / "shared")
    assert find_file(root, "Models/a.xml") == root / "Models" / "a.xml"
    for name in ["../outside.xml", "..\\outside.xml", "Models/../outside.xml", str(tmp_path / "outside.xml")]:
        assert find_file(root, name) is None
        assert find_nearby(root / "Models", f"../{name}", [root]) is None
    assert find_nearby(root, "../outside.xml", [tmp_path]) == tmp_path / "outside.xml"
