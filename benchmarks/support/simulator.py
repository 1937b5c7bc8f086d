"""A bridge beside the simulator, and a count of its frames."""

import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import pairwise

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


def frame_ms(simulator, seconds):
    """CPU time a frame: the median over the seconds, in each of which all periodic work comes round."""
    readings = [frames_and_cpu_ms(simulator)]
    for _ in range(seconds):
        time.sleep(1)
        readings.append(frames_and_cpu_ms(simulator))
    return statistics.median((b_ms - a_ms) / (b - a) for (a, a_ms), (b, b_ms) in pairwise(readings))
