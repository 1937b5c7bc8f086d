"""A newcomer's slips on the command line."""

import pytest

from fgai.files.resources import EXAMPLES


@pytest.mark.parametrize(
    ("words", "code", "cure"),
    [
        (["fly", "--airport=BIKF"], 2, "fgai fly -- --airport=BIKF"),
        (["fly", "--trafic", "on"], 2, "--traffic"),
        (["adopt", "BIKF"], 2, "`fgai stg adopt`"),
        (["stg", "adopt", "Keflavik"], 1, "Give its ICAO code"),
        (["airport", "check", "XMPL", "--scenery", EXAMPLES / "scenery/Airports"], 1, "one level too deep"),
    ],
)
def test_a_slip_is_told_its_cure(words, code, cure, cli):
    assert cure in cli(*words, code=code)


def test_a_scenery_folder_may_be_named_airports(home, data, cli):
    (home / "Airports/Objects").mkdir(parents=True)
    assert "too deep" not in cli("doctor", "--scenery", home / "Airports")
