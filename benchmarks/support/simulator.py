"""A bridge beside the simulator, and a count of its frames."""

import subprocess
import sys
from contextlib import contextmanager

from benchmarks.support.processes import main_thread_ms

FRAMES = "/test/frames"


@contextmanager
def bridge(simulator, *options):
    command = [sys.executable, "-m", "fgai", "run", *options]
    with subprocess.Popen(command, env=simulator.environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def count_frames(simulator):
    simulator.telnet.nasal(f"""
        var frames = props.globals.initNode("{FRAMES}", 0, "INT");
        globals.frame_counter = maketimer(0, func frames.increment());
        frame_counter.start();
        return "";
    """)


def frames_and_cpu_ms(simulator):
    """Both so far."""
    return simulator.telnet.number(FRAMES), main_thread_ms(simulator.process.pid)
