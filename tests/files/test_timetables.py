"""Reading AI/Traffic, and pairing its flights into visits."""

import random
import re
from collections import Counter
from datetime import UTC, datetime
from itertools import islice, takewhile

import pytest

from fgai.files.timetables import read_timetable
from fgai.files.types import load_types
from fgai.traffic.schedule.timetable import WEEK_S, Aircraft, Fleet, Timetable
from fgai.traffic.schedule.visit import Flight
from tests.support.paths import fg_root

B738 = load_types()["B738"]
MONDAY_S = datetime(2024, 1, 1, tzinfo=UTC).timestamp()
HOUR_S = 3600


def type_of(model, radius_m):
    return B738.model_copy(update={"model": model})


def aircraft(fleet="F", inside="", model="a.xml"):
    return (
        f"<aircraft><model>{model}</model><airline>ICE</airline><flighttype>cargo</flighttype>"
        f"<required-aircraft>{fleet}</required-aircraft>{inside}</aircraft>\n"
    )


def flight(callsign, time, way="in", fleet="F", repeat="WEEK", here="XMPL"):
    ends = ("arrival", "departure") if way == "in" else ("departure", "arrival")
    return (
        f"<flight><callsign>{callsign}</callsign><required-aircraft>{fleet}</required-aircraft>\n"
        f"<{ends[0]}><port>{here}</port><time>{time}</time></{ends[0]}>"
        f"<{ends[1]}><port>EGLL</port><time>00:00:00</time></{ends[1]}><repeat>{repeat}</repeat></flight>\n"
    )


def write(root, name, *parts, encoding="utf-8"):
    path = root / "AI" / "Traffic" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"<trafficlist>\n{''.join(parts)}</trafficlist>".encode(encoding))
    return path


def read(*roots):
    return read_timetable("xmpl", roots, type_of)


def callsigns(timetable):
    return sorted(f.callsign for visit in timetable.fleet() for f in (visit.arrival, visit.departure) if f)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_turnaround_on_the_right_day(tmp_path, encoding):
    flights = flight("Þ1", "1/10:00:00"), flight("Þ2", "1/11:30:00", "out"), flight("X", "?", here="EHAM")
    write(tmp_path, "I/ICE.XML", aircraft(), *flights, f"<!-- {flight('Y', '9:00')} -->", encoding=encoding)
    timetable = read(tmp_path)
    first, second = islice(timetable.visits(MONDAY_S), 2)
    assert first.arrival == Flight("Þ1", MONDAY_S + 10 * HOUR_S, "EGLL")
    assert first.departure == Flight("Þ2", MONDAY_S + 11.5 * HOUR_S, "EGLL")
    assert (first.type.model, first.airline, first.stand_type) == ("a.xml", "ICE", "cargo")
    assert second.begin_s == first.begin_s + WEEK_S
    parked = next(timetable.visits(MONDAY_S + 11 * HOUR_S))
    assert (parked.arrival, parked.since_s, parked.departure) == (
        None,
        MONDAY_S + 11 * HOUR_S,
        first.departure,
    )
    assert not timetable.problems


@pytest.mark.parametrize(("repeat", "times"), [("24Hr", 7), ("12Hr", 14), ("6Hr", 28), ("WEEK", 7)])
def test_repeats(tmp_path, repeat, times):
    write(tmp_path, "I/a.xml", aircraft(), flight("A", "03:00:00", repeat=repeat))
    starts = [visit.begin_s for visit in islice(read(tmp_path).visits(MONDAY_S), 30)]
    assert starts == [MONDAY_S + 3 * HOUR_S + i * WEEK_S / times for i in range(30)]


def test_old_format_includes_and_fleets_in_other_files(tmp_path):
    write(tmp_path, "A/old.xml", *(aircraft("", flight(n, "1/9:00", fleet=""), f"{n}.xml") for n in "AB"))
    write(tmp_path, "A/top.xml", '<x include="parts/c.xml"/><aircraft include="parts/body.xml"/>')
    write(tmp_path, "A/parts/c.xml", flight("C", "2/9:00", fleet="G"))
    write(tmp_path, "A/parts/body.xml", "<model>C.xml</model><required-aircraft>G</required-aircraft>")
    write(tmp_path, "A/d.xml", flight("D", "2/9:00", fleet="Far"))
    write(tmp_path, "Z/fleet.xml", aircraft("Far", model="D.xml"))
    timetable = read(tmp_path)
    assert {v.arrival.callsign: v.type.model for v in timetable.fleet()} == {n: f"{n}.xml" for n in "ABCD"}
    assert not timetable.problems


def test_folders_add_up_and_a_file_about_another_airport_hides_nothing(tmp_path):
    own, terrasync, data = (tmp_path / name for name in ("own", "downloads", "data"))
    for name in "ab":
        write(data, f"A/{name}.xml", aircraft(name), flight(name, "1/9:00", fleet=name))
    for root in (own, terrasync):
        stray = write(root, "A/a.xml", aircraft(), flight("stray", "1/9:00", here="EHAM"))
    stray.with_name(".dirindex").touch()
    assert callsigns(read(own, terrasync, data)) == ["a", "b"]
    write(own, "O/own.xml", flight("own", "1/9:00", fleet="b"))
    assert callsigns(read(own, terrasync, data)) == ["a", "b", "own"]
    write(own, "A/a.xml", aircraft(), flight("edited", "1/9:00"))
    assert callsigns(read(own, terrasync, data)) == ["b", "edited", "own"]
    write(terrasync, "A/c.xml", aircraft(), flight("newer", "1/9:00"))
    assert callsigns(read(own, terrasync, data)) == ["edited", "newer", "own"]
    nothing = read(tmp_path / "a")
    assert list(nothing.visits(0)) == [] and "no timetables" in nothing.problems[0]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (flight("B", "1/99:00:00"), "is not a time"),
        (flight("B", "1/9:00", repeat="0Hr"), "is not a <repeat>"),
        (flight("", "1/9:00"), "has no <callsign>"),
        (flight("B", "1/9:00", fleet="Gone"), 'has the <required-aircraft> "Gone"'),
        (flight("B", "1/9:00", fleet=""), "has no <required-aircraft>"),
        (aircraft(model="") + "<!-- XMPL -->", "has no <model>"),
        ("<XMPL></flight>", "broken XML"),
        ('<x include="b.xml"/>', "ring"),
        ('<x include="../../../../b.xml"/>', "is missing"),
    ],
)
def test_a_fault_takes_out_only_itself(tmp_path, bad, cause):
    write(tmp_path, "A/a.xml", aircraft(), flight("A", "1/9:00"))
    path = write(tmp_path, "A/b.xml", flight("X", "1/9:00", here="EHAM"), bad)
    timetable = read(tmp_path)
    (problem,) = timetable.problems
    assert problem.startswith(f"{path}:4: ") and cause in problem
    assert callsigns(timetable) == ["A"]


@pytest.mark.parametrize("seed", range(40))
def test_each_movement_is_in_one_visit_and_no_aircraft_is_spare(seed):
    rng = random.Random(seed)
    sizes = rng.choice([(9, 9), (9, 9), (12, 7), (5, 8), (0, 3), (1, 1)])
    ins, outs = (
        [Flight(f"{way}{i}", rng.randrange(0, WEEK_S, 1800)) for i in range(size)]
        for way, size in zip("ad", sizes, strict=True)
    )
    timetable = Timetable([Fleet([Aircraft(B738)], ins, outs)])
    from_s = rng.choice([*ins, *outs]).time_s + rng.choice([0, 1, -600]) + 2800 * WEEK_S
    until_s = from_s + 3 * WEEK_S
    visits = list(takewhile(lambda visit: visit.begin_s < until_s, timetable.visits(from_s)))
    starts = [visit.begin_s for visit in visits]
    assert starts == sorted(starts) and starts[0] >= from_s
    flown = [f for v in visits for f in (v.arrival, v.departure) if f and f.time_s < until_s]
    assert len(set(flown)) == len(flown)
    assert Counter(Flight(f.callsign, f.time_s % WEEK_S) for f in flown) == dict.fromkeys([*ins, *outs], 3)
    stays = [(v.arrival.time_s, v.departure.time_s) for v in timetable.fleet() if v.arrival and v.departure]
    assert len(stays) == min(sizes)
    assert all(off - on >= 1200 for on, off in stays)
    # At some moment of the week no aircraft stands ready; else one of them would never be needed.
    moments = range(0, WEEK_S, 300)
    assert any(all((now - on - 1200) % WEEK_S >= off - on - 1200 for on, off in stays) for now in moments)


def test_keflavik_has_the_movements_that_a_search_of_the_text_finds():
    expected = set()
    for path in (fg_root() / "AI" / "Traffic").glob("*/*.xml"):
        if b"<port>BIKF" in (data := path.read_bytes()):
            for text in re.sub(r"(?s)<!--.*?-->", "", data.decode("latin-1")).split("<flight>"):
                for day, clock in re.findall(r"BIKF</port>\s*<time>(?:(\d)/)?([\d:]+)", text):
                    callsign = re.search("<callsign>(.*)<", text)[1]
                    expected |= {(callsign, f"{int(each) % 7} {clock}") for each in day or range(7)}
    timetable = read_timetable("BIKF", [fg_root()], type_of)
    flights = [f for visit in timetable.fleet() for f in (visit.arrival, visit.departure) if f]
    assert {(f.callsign, f"{datetime.fromtimestamp(f.time_s, UTC):%w %H:%M:%S}") for f in flights} == expected
    assert len(expected) > 100
