import pytest

from tests.support.play import Play, group, metres, point


def test_a_waypoints_orbit_goes_round_it_even_where_the_turn_is_led(tmp_path):
    corner = point(20, 0, speed_kt=250, action=[{"type": "orbit", "radius-m": 4000}])
    play = Play(tmp_path, group(point(0, 0), corner, point(20, 30, speed_kt=250))).run(500)
    radii_m = [metres(play.run(30).pose(), corner) for _ in range(8)]
    assert radii_m == pytest.approx([4000] * 8, rel=0.02)


def test_a_vehicle_that_first_waits_appears_at_rest(tmp_path):
    start = point(0, 0, action=[{"type": "set-flag", "flag": "here"}, {"type": "wait", "seconds": 30}])
    trip = {"name": "Viper", "type": "FIRETRUCK", "waypoint": [start, point(0.3, 0, speed_kt=20)]}
    play = Play(tmp_path, trip).run(29)
    assert max(metres(pose, start) for pose in play.samples["Viper"].values()) < 0.01
    assert play.seen("task-complete", task="set-flag", flag="here")
    assert play.run(90).passed() == [0, 1]
