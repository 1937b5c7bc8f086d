"""What runways carry, and how they are shared. `python -m benchmarks.survey` has the real hubs."""

from collections import Counter

import pytest

from tests.support.audit import runway_use
from tests.support.made_up_field import FILES, Field, apt_dat, paving, runway, timetable

EXITS_M = (0, 1150, 1450, 1750, 2050, 2376)
APRONS = paving(200 + 168j, 2200 + 420j)


def links(south_m, north_m):
    return [row for east_m in EXITS_M for row in paving(east_m + south_m * 1j, east_m + 24 + north_m * 1j)]


ONE = [*runway(), *paving(168j, 2400 + 192j), *links(0, 180), *APRONS]
TWO = [
    *runway(("09R", "27L")), *paving(168j, 2400 + 192j), *links(0, 180), *APRONS,
    *runway(("09L", "27R"), 1100j, 2400 + 1100j), *paving(908j, 2400 + 932j), *links(920, 1100),
    *paving(150 + 180j, 174 + 920j), *paving(2226 + 180j, 2250 + 920j),
]  # fmt: skip
RWYUSE = """<rwyuse>
  <com><wind tail="7" cross="20"/><time start="00:00" end="24:00" schedule="all"/></com>
  <schedule name="all"><takeoff>27R,09R</takeoff><landing>27L,09L</landing></schedule>
</rwyuse>"""


def used(day):
    return {kind: Counter(each["runway"] for each in day.said(kind)) for kind in ("landed", "took-off")}


@pytest.mark.parametrize(("rows", "rate", "least"), [(ONE, 55, 48), (TWO, 75, 68)])
@pytest.mark.audit
def test_runways_carry_their_real_rate_with_a_fair_share_for_each_kind(tmp_path, rows, rate, least):
    field = Field(tmp_path, apt_dat(rows) | timetable(60, 2))
    day = field.day(f"movements-per-hour={rate} wind=090/10").run(4800)
    report, counts = field.audit(day), used(day)
    assert not report.faults and report.completed_share == 1, report
    assert runway_use.per_hour([each.record() for each in day.events], 1200, 4800) >= least
    assert 0.75 < counts["landed"].total() / counts["took-off"].total() < 1.33
    assert len(counts["landed"] + counts["took-off"]) == len(field.layout.runways)


@pytest.mark.parametrize(
    ("wind", "landing", "take_off"), [("090/10", "09L", "09R"), ("270/10", "27L", "27R")]
)
def test_the_airports_own_choice_holds_where_it_suits_the_wind(tmp_path, wind, landing, take_off):
    field = Field(tmp_path, apt_dat(TWO) | timetable(10) | {f"{FILES}.rwyuse.xml": RWYUSE})
    counts = used(field.day(f"movements-per-hour=16 wind={wind}").run(1500))
    assert (set(counts["landed"]), set(counts["took-off"])) == ({landing}, {take_off})


def test_a_choice_with_a_fault_is_listed_and_left_out(tmp_path):
    field = Field(tmp_path, apt_dat(TWO) | {f"{FILES}.rwyuse.xml": RWYUSE.replace("00:00", "dawn")})
    (fault,) = (each for each in field.layout.faults if each.code == "left-out")
    assert fault.line == 2 and '"dawn" is not a time' in fault.cause and not field.layout.runway_uses
