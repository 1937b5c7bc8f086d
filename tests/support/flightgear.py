"""Runs the real FlightGear on a screen of its own."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from tests.support.paths import fg_root, fgfs, missing
from tests.support.ports import unused_port
from tests.support.telnet import Telnet, wait_until

DRAW_MASKS = [f"/sim/rendering/draw-mask/{part}" for part in ("terrain", "models", "aircraft", "clouds")]
NASAL_ERROR = re.compile(
    r"Nasal (runtime|parse) error|ERROR:.*\.nas|called from: |Failed loading addon", re.I
)


def program(name):
    return shutil.which(name) or missing(name)


@contextmanager
def screen(folder=None):
    """Gives the value for DISPLAY. The screen's pixels are in a file in `folder`, if one is given."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    command += ["-fbdir", folder] if folder else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class FlightGear:
    """One simulator, which may be stopped and started again on the same ports."""

    def __init__(self, display, addon, *options, drawn=False):
        self.addon, self.drawn, self.has_sound = addon, drawn, False
        self.telnet_port, self.command_port = unused_port(), unused_port()
        self.udp_port = unused_port(socket.SOCK_DGRAM)
        self.extra_options = list(options)
        self.process = self.telnet = None
        # Kept between runs, for its navigation cache, which holds for one data folder.
        self.home = Path(tempfile.gettempdir(), f"fgai-tests-fg-home-{crc32(bytes(fg_root())):08x}")
        self.home.mkdir(exist_ok=True)
        self.environment = os.environ | {
            "DISPLAY": display,
            "DBUS_FATAL_WARNINGS": "0",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "FG_HOME": str(self.home),
            "FG_ROOT": str(fg_root()),
            "FGFS": str(fgfs()),
            "FGAI_PORT": str(self.udp_port),
            "FGAI_COMMAND_PORT": str(self.command_port),
        }

    @property
    def options(self):
        """For a test's FlightGear, whoever starts it."""
        disabled = "terrasync real-weather-fetch splash-screen clouds clouds3d random-objects"
        disabled += " random-vegetation random-buildings ai-traffic save-on-exit" + " sound" * (
            not self.has_sound
        )
        return [
            *self.extra_options,  # of two alike, the first counts
            *(f"--disable-{name}" for name in disabled.split()),
            *(f"--prop:bool:{mask}=false" for mask in ([] if self.drawn else DRAW_MASKS)),
            f"--telnet=socket,bi,100,127.0.0.1,{self.telnet_port},tcp",
            "--allow-nasal-from-sockets",
            "--aircraft=ufo",
            f"--geometry={'800x500' if self.drawn else '320x200'}",  # even an empty picture takes time
            "--start-date-gmt=2024:06:21:13:00:00",
            "--prop:/sim/rendering/shaders/quality-level=0",
            "--texture-filtering=1",  # anisotropic filtering in software takes minutes for some frames
            "--prop:/sim/rendering/multithreading-mode=SingleThreaded",
            "--prop:/sim/frame-rate-throttle-hz=60",
        ]

    def start(self, command=None, **popen):
        """`command` is a program that starts FlightGear in its turn."""
        for stale in [*self.home.glob("fgfs*.pid"), *self.home.glob("fgfs*.log")]:
            stale.unlink()
        own = [self.environment["FGFS"], f"--addon={self.addon}", f"--prop:/fgai/port={self.udp_port}"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": self.home}
        self.process = subprocess.Popen(
            [*(command or own), *self.options], env=self.environment, start_new_session=True, **quiet | popen
        )
        try:
            self.connect()
        except BaseException:
            self.stop()
            raise
        return self

    def connect(self):
        def ready():
            assert self.process.poll() is None, f"FlightGear ended:\n{self.log()[-2000:]}"
            try:
                self.telnet = self.telnet or Telnet(self.telnet_port)
                return self.telnet.get_all("/sim/sceneryloaded", "/fgai/ready") == ["true", "true"]
            except OSError:
                self._hang_up()

        wait_until(ready, 300, "FlightGear and the add-on")

    def reset(self):
        with suppress(OSError):
            self.telnet.nasal('settimer(func fgcommand("reset"), 0.1, 1); return "";')
            wait_until(lambda: self.telnet.get("/sim/sceneryloaded") is None, 60, "the reset")
        self._hang_up()
        self.connect()

    def stop(self):
        self._hang_up()
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, 9)
        self.process.wait()

    def log(self):
        file = self.home / "fgfs.log"
        return file.read_text(errors="replace") if file.exists() else ""

    def nasal_errors(self):
        return [line for line in self.log().splitlines() if NASAL_ERROR.search(line)]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def _hang_up(self):
        if self.telnet:
            with suppress(OSError):
                self.telnet.close()
        self.telnet = None
