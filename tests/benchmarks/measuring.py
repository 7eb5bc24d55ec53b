"""Timing and memory, for all the benchmarks."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

import psutil

# A child that is started from a large process inherits its peak, so a small one stands between.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)"""


def cpu_seconds(function, *arguments, turns=3):
    """The best of several turns."""
    times = []
    for _ in range(turns):
        start = time.process_time()
        function(*arguments)
        times.append(time.process_time() - start)
    return min(times)


def race(pages, runners, turns=3):
    """Each runner's CPU seconds over all pages. They take turns on each page, so a drift in speed hits all alike."""
    totals = dict.fromkeys(runners, 0.0)
    for url, html in pages:
        for name, run in runners.items():
            totals[name] += cpu_seconds(run, html, url, turns=turns)
    return totals


def npm_install(folder, *packages):
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *packages], check=True)


def wall_seconds(*command):
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def command_cost(*arguments):
    """The CPU time and the peak memory of an md2rdf command with one worker, with its start-up."""
    command = [sys.executable, "-m", "md2rdf", *map(str, arguments), "--jobs", "1", "-q"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1000)


def peak_megabytes(*command):
    """Of the largest single process."""
    return float(subprocess.check_output([sys.executable, "-c", _PEAK, *map(str, command)]))


def family_megabytes(process):
    total = 0
    for each in [process, *process.children(recursive=True)]:
        try:
            total += each.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6
