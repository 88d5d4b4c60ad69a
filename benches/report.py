"""How a benchmark is started, finds its data and reports its figures."""

import argparse
import json
import os
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# Names the file to which each figure is added, as a line of JSON, for run_all.py.
FIGURES_VARIABLE = "BENCH_FIGURES"


def data(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def _report(kind, cells):
    cells = list(map(str, cells))
    print(" | ".join(filter(None, cells)), flush=True)
    if path := os.environ.get(FIGURES_VARIABLE):
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps([kind, cells]), file=file)


def table(*headings):
    """Start a small table. Give each column one quantity, and name its unit here."""
    _report("table", headings)


def row(*cells):
    _report("row", cells)


def judged(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def figure(measure, ours, peer="", target="", met=None):
    """Report a figure that stands alone. `met` says whether its target, if any, was reached."""
    _report("figure", [measure, ours, peer, judged(target, met) if target else ""])


def speed_up(measure, our_seconds, peer, peer_seconds, target):
    ratio = peer_seconds / our_seconds
    ours = f"{our_seconds:,.2f} s, {ratio:.2f}×"
    figure(measure, ours, f"{peer}: {peer_seconds:,.2f} s", f"{target}×", ratio >= target)


def run_jobs(question, *jobs):
    """Run the functions that the command line names, or all."""
    by_name = {job.__name__: job for job in jobs}
    parser = argparse.ArgumentParser(description=question)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(by_name)}")
    chosen = parser.parse_args().jobs or by_name
    if unknown := set(chosen) - set(by_name):
        parser.error(f"no such job: {', '.join(unknown)}")
    for name in chosen:
        by_name[name]()
