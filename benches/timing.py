"""Timing our code and other programs."""

import resource
import subprocess
from statistics import median
from time import process_time


def rates(jobs, rounds):
    """The median rate of each job, in units of work to a second of CPU time.

    A job returns how much work it did. Jobs take turns, so that a slow spell hits them all.
    """
    samples = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            start = process_time()
            work = job()
            samples[name].append(work / (process_time() - start))
    return {name: median(values) for name, values in samples.items()}


def children_cpu():
    """The CPU seconds of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_peer(command, text="", timeout=None):
    """A program's output, or None if it did not finish, and the CPU time that it took."""
    before = children_cpu()
    try:
        output = subprocess.run(
            command.split(), input=text, capture_output=True, text=True, timeout=timeout
        ).stdout
    except subprocess.TimeoutExpired:
        output = None
    return output, children_cpu() - before


def range_solver_seconds(deals):
    """The CPU time in which Freecell Solver's range solver gets through some classic deals."""
    first, last = deals[0], deals[-1]
    return run_peer(f"freecell-solver-range-parallel-solve {first} {last} {last} -l lg")[1]
