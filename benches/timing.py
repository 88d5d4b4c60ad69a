"""What the engine's benchmarks share."""

import argparse
import platform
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


def verdict(met):
    return "met" if met else "MISSED"


def heading(title):
    print(f"{title} (Python {platform.python_version()}, {platform.machine()})")


def run_jobs(title, jobs):
    """Run the jobs that the command line names, or all."""
    parser = argparse.ArgumentParser(description=title)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(jobs)}; default all")
    chosen = parser.parse_args().jobs or jobs
    if unknown := set(chosen) - set(jobs):
        parser.error(f"no such job: {', '.join(unknown)}")
    heading(title)
    for name in chosen:
        jobs[name]()
