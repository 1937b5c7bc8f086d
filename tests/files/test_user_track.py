import pytest

from fgai.files.user_track import read_user_track
from stg_tools.errors import FileError

HEAD = "time_s,lat_deg,lon_deg,alt_ft\n"


def read(folder, text, encoding="utf-8"):
    (folder / "my track.csv").write_bytes(text.encode(encoding))
    return read_user_track(folder / "my track.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_what_the_file_leaves_out_is_worked_out(tmp_path, encoding):
    text = "Time_s, Lat_deg, Lon_deg, Alt_ft, note\r\n0,0,0,0,café\r\n10,0,0,0\r\n\r\n110,0,0.09,3000\r\n"
    track = read(tmp_path, text, encoding)
    parked, flying, after = (track.at(time_s, lambda _: 0.0) for time_s in (5, 60, 500))
    assert parked.on_ground and parked.speed_mps == 0 and parked.heading_deg == pytest.approx(90)
    assert not flying.on_ground and flying.speed_mps == pytest.approx(100.2, abs=0.1)
    assert (flying.lon_deg, flying.alt_m) == pytest.approx((0.045, 457.2))
    assert (after.lon_deg, after.speed_mps) == (0.09, 0)


def test_of_a_whole_run_it_takes_the_users_rows(tmp_path):
    track = read(tmp_path, f"id,type,{HEAD}A,F16,0,1,1,0\nuser,A320,0,2,2,0\nA,F16,1,1,1,0\n")
    assert track.type_name == "A320" and track.at(0, lambda _: 0.0).lat_deg == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "no column time_s"),
        (HEAD, 1, "no rows"),
        (HEAD + "0,91,0,0\n", 2, "from -90 to 90"),
        (HEAD + "0,0,0,0\n1,0,0\n", 3, "alt_ft"),
        (HEAD + "0,0,0,nan\n", 2, "alt_ft"),
        (HEAD + "5,0,0,0\n5,0,0,0\n", 3, "does not rise"),
    ],
)
def test_a_fault_has_its_line(tmp_path, text, line, words):
    with pytest.raises(FileError, match=f"my track.csv:{line}: .*{words}"):
        read(tmp_path, text)
