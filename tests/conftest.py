import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import home, wheel

# Nothing may go by the wall clock.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_configure(config):
    """No test sees the developer's own settings, or FlightGear's."""
    folder, patch = tempfile.TemporaryDirectory(prefix="fgai-home-"), pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    home.move_to(Path(folder.name), patch)
    # Shared by all runs, so that a real airport is worked out once, and matplotlib lists the fonts once.
    for name in "XDG_CACHE_HOME", "MPLCONFIGDIR":
        patch.setenv(name, str(config.rootpath / ".pytest_cache" / "shared"))


@pytest.fixture(scope="session")
def fgai_program(tmp_path_factory):
    return wheel.install(tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="session")
def fgai(fgai_program, tmp_path_factory):
    """Runs the installed program to its end, outside the checkout."""
    elsewhere = tmp_path_factory.mktemp("elsewhere")

    def run(*arguments, env=None):
        command = [fgai_program, *map(str, arguments)]
        result = subprocess.run(
            command, env=env, cwd=elsewhere, capture_output=True, text=True, stdin=subprocess.DEVNULL
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
