"""Runs a function in a child process that has only so much memory and CPU time."""

import gc
import multiprocessing
import os
import signal
import sys
import traceback
from pathlib import Path

import pytest

MEMORY_BYTES = 1_500_000_000  # on top of what the imports take
CPU_S = 60  # ten times what the slowest case needs: this stops what runs away, and times nothing

needs_caps = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def capped(function, *arguments):
    """What the function returns. The test fails if it raises, or runs into a cap."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.limits.test_files", "tests.limits.test_connections"])
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(theirs, dict(os.environ), function, arguments))
    child.start()
    theirs.close()
    try:
        returned, result = ours.recv()
    except EOFError:
        child.join()
        cause = f"over {CPU_S} s of CPU" if child.exitcode == -signal.SIGXCPU else f"status {child.exitcode}"
        returned, result = False, f"the child ended with {cause}"
    finally:
        child.kill()
        child.join()
        ours.close()
    assert returned, result
    return result


def _run(pipe, environment, function, arguments):
    import resource

    gc.freeze()  # a pass over the imports would copy all their pages
    os.environ.clear()
    os.environ.update(environment)
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for kind, most in (
        (resource.RLIMIT_AS, in_use + MEMORY_BYTES),
        (resource.RLIMIT_CPU, CPU_S),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (most, resource.getrlimit(kind)[1]))
    try:
        outcome = True, function(*arguments)
    except BaseException:
        outcome = False, traceback.format_exc()
    pipe.send(outcome)
