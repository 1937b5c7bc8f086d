"""Which runways the traffic takes, and how it flies to and from them."""

import shutil

import pytest

from fgai.files.resources import EXAMPLES
from fgai.layout.active_runway import active_runway
from fgai.world.geodesy import LatLon
from tests.support.home import write
from tests.support.paths import fg_root
from tests.support.traffic_day import Day


def level(point):
    return 40.0


def in_use(day):
    status = day.send("traffic").data
    return status["landing-runway"], status["take-off-runway"]


def test_in_a_light_wind_it_keeps_to_the_atis(tmp_path):
    day = Day(tmp_path, "BIKF", "movements-per-hour=6", fg_root=fg_root(), ground=level)
    for from_deg in range(0, 360, 20):
        day.properties = {"/fgai/traffic/wind": f"{from_deg} 3"}
        assert set(in_use(day.run(12))) == {active_runway(day.simulation.airports["BIKF"], from_deg).name}


@pytest.mark.parametrize(("named", "used"), [("19,28", ("19", "28")), ("02", ("01", "01"))])
def test_the_runways_may_be_named(tmp_path, named, used):
    day = Day(tmp_path, "BIKF", f"movements-per-hour=20 runways={named}", fg_root=fg_root(), ground=level)
    assert in_use(day) == used
    assert (day.until_event("landed")["runway"], day.until_event("took-off")["runway"]) == used


@pytest.mark.audit
def test_arrivals_at_honolulu_bend_round_the_ridge(tmp_path):
    day = Day(tmp_path, "PHNL", "movements-per-hour=20 wind=220/15", fg_root=fg_root(), terrain=True)
    assert day.world.ground.oracle(LatLon(21.36, -157.80)) > 300  # the ridge is there
    report = day.run(1800).audit(terrain=True)
    assert not report.faults and len(day.said("landed")) >= 3 and len(day.said("took-off")) >= 2, report


def test_a_direction_whose_final_is_walled_off_is_not_used(tmp_path):
    def wall(point):
        return 40.0 + 1500.0 * (0.70 < point.lon_deg < 0.715)

    day = Day(tmp_path, "XMPL", "movements-per-hour=12 wind=090/12", ground=wall).run(1800)
    assert not day.said("landed", runway="09") and not day.audit(terrain=True).terrain
    assert "can be flown" in " ".join(each["reason"] for each in day.said("waiting") + day.said("diverted"))


def test_jets_keep_off_the_grass(tmp_path):
    """The grass runway is the longer one, and the ATIS names it."""
    row = "100 45 {} 0 0.25 0 2 1 {} {} {} 0 0 3 0 0 0 {} {} {} 0 0 3 0 0 0\n"
    paved, grass = (1, "09", 52.55, 0.7333, "27", 52.55, 0.7667), (3, "18", 52.54, 0.78, "36", 52.51, 0.78)
    apt = f"I\n1000\n1 131 0 0 XMPL Example\n{row.format(*paved)}{row.format(*grass)}99\n"
    scenery = write(tmp_path / "scenery", {"NavData/apt/a.dat": apt})
    shutil.copytree(EXAMPLES / "scenery" / "Airports", scenery / "Airports")
    day = Day(tmp_path, "XMPL", "movements-per-hour=20 wind=180/8", [scenery]).run(1500)
    assert active_runway(day.simulation.airports["XMPL"], 180).name == "18"
    assert {each["runway"] for each in day.said("landed") + day.said("took-off")} in ({"09"}, {"27"})
    day.send("park XMPL name=Jet")
    assert "not paved" in day.run(60).registry.execute("task Jet take-off runway=18").text
