"""What FlightGear is given to draw."""

from tests.support.traffic_day import Day, standing


def kinds(day, moving):
    placed = ((each, day.pose(each.id)) for each in day.simulation.traffic.dispatch.aircraft)
    return {each.look and each.look.kind for each, pose in placed if pose and bool(pose.speed_mps) == moving}


def test_parked_aircraft_are_static_and_far_ones_not_shown(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=12", ground=lambda point: 40.0)
    assert "static" in kinds(day.run(10), moving=False)
    assert set().union(*(kinds(day.run(10), moving=True) for _ in range(150))) == {"aircraft"}
    here = day.simulation.airports["XMPL"].position
    day.user = standing(here.lat_deg + 1.5, here.lon_deg)
    assert kinds(day.run(600), moving=False) == {None}
    day.user = standing(here.lat_deg + 0.2, here.lon_deg)
    assert None not in kinds(day.run(12), moving=False)


def test_an_aircraft_across_a_slope_keeps_its_roll(tmp_path):
    day = Day(tmp_path, "XMPL", "movements-per-hour=12", ground=lambda point: 5000.0 * (point.lon_deg % 1))
    placed = [each for each in day.run(10).simulation.traffic.dispatch.aircraft if each.parked]
    tilted = [each.look.kind for each in placed if abs(day.pose(each.id).roll_deg) > 2]
    assert set(tilted) == {"aircraft"}
