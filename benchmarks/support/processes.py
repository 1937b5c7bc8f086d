"""A process's CPU time and memory, from Linux's /proc."""

import re
from pathlib import Path


def main_thread_ms(pid):
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def family(pid):
    """The process and its children."""
    children = (file.read_text().split() for file in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(child for some in children for child in some)]


def family_cpu_s(pid):
    files = (file for each in family(pid) for file in Path(f"/proc/{each}/task").glob("*/schedstat"))
    return sum(int(file.read_text().split()[0]) for file in files) / 1e9


def resident_mb(pid, peak=False):
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(re.search(rf"{'VmHWM' if peak else 'VmRSS'}:\s*(\d+)", status)[1]) / 1024)
