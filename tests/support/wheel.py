"""Installs the project from a wheel into an environment outside the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.paths import REPO


def install(folder):
    """Gives the path of the `fgai` program. The dependencies are this environment's."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=REPO, check=True
    )
    home = folder / "an environment"
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = Path(paths["scripts"], "python")
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "-q", "--no-deps", "--no-index", *folder.glob("*.whl")], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so an editable checkout stays hidden.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return python.with_name("fgai")
