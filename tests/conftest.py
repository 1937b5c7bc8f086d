import subprocess

import pytest
from hypothesis import settings

from tests.support import wheel

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
