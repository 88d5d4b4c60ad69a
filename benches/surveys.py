"""What do surveys find, and how fast? Name jobs to run only those."""

import resource
import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles

from solve_freecell import peer, ratio
from timing import run_jobs, verdict

from solitaire import survey

CLASSIC = "classic-freecell"
IMPOSSIBLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]
# By cells: Blake and Gent's winnable share, and the deals that we try.
PUBLISHED = {
    0: (0.002137, 200_000),
    1: (0.19348, 20_000),
    2: (0.79544, 5000),
    3: (0.993583, 20_000),
}
# The deals tried, and the positions allowed for each.
GAMES = {
    "freecell": (200_000, 10**7),
    "spider1": (500, 10**6),
    "spider2": (300, 10**6),
    "spider4": (100, 10**6),
    "pouchikha": (300, 10**6),
    "childrens-pouchikha": (300, 10**6),
}


def cpu_seconds():
    """Of this process and of the workers that have ended."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def told(summary):
    low, high = summary.interval
    return (
        f"{summary.winnable} / {summary.unwinnable} / {summary.unknown} (won / lost / unknown): "
        f"{summary.share:.4%}, {low:.4%} to {high:.4%}"
    )


def million():
    ours = theirs = 0
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "results.db")
        for first in range(1, 1_000_000, 100_000):
            deals, started = range(first, first + 100_000), cpu_seconds()
            survey(CLASSIC, deals, db=db, max_positions=10**8)
            ours += cpu_seconds() - started
            theirs += peer(
                f"freecell-solver-range-parallel-solve {first} {deals[-1]} {10**6} -l lg"
            )[1]
        summary = survey(CLASSIC, range(1, 1_000_001), db=db, max_positions=10**8)
        size = db.stat().st_size / summary.deals
    right = summary.unwinnable_deals == IMPOSSIBLE and not summary.unknown
    print(f"A million deals: {told(summary)}; just the eight known: {verdict(right)}")
    print(f"  CPU: ours {ours:.0f} s, Freecell Solver's {theirs:.0f} s: {ratio(theirs / ours, 2)}")
    print(f"  {size:.1f} bytes a deal ({verdict(size <= 20)})")


def cores():
    """Wall-clock time, so it needs two idle cores."""

    def seconds(workers):
        started = time.perf_counter()
        survey(CLASSIC, range(1, 100_001), workers=workers)
        return time.perf_counter() - started

    print("Two cores against one:", ratio(seconds(1) / seconds(2), 1.8))


def cells():
    for count, (share, deals) in PUBLISHED.items():
        summary = survey(CLASSIC, range(1, deals + 1), cells=count, max_positions=10**8)
        inside = summary.interval[0] <= share <= summary.interval[1]
        print(f"{count} cells: {told(summary)}; holds {share:.4%}: {verdict(inside)}", flush=True)


def games():
    for name, (deals, positions) in GAMES.items():
        summary = survey(name, range(1, deals + 1), max_positions=positions)
        print(f"{name}: {told(summary)}; lost: {summary.unwinnable_deals[:10]}", flush=True)


def scores():
    summary = survey("freecell", range(1, 501), goal="score", max_positions=100_000)
    values = [score for score, count in summary.scores.items() for _ in range(count)]
    cuts = quantiles(values, n=20)
    print(
        f"Best gold scores of {len(values)} deals: mean {fmean(values):.0f}; least {values[0]}, "
        f"5% {cuts[0]}, quartiles {cuts[4]} {cuts[9]} {cuts[14]}, 95% {cuts[18]}, most {values[-1]}"
    )


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (million, cores, cells, games, scores)}
    run_jobs("Surveys", jobs)
