"""What do surveys find, and how fast? Name jobs to run only those."""

import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles

from report import figure, run_jobs, speed_up
from timing import children_cpu, range_solver_seconds

from solitaire import survey

CLASSIC = "classic-freecell"
IMPOSSIBLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]
# By cells: Blake and Gent's winnable share, and the deals that we try.
PUBLISHED = {
    0: (0.002137, 100_000),
    1: (0.19348, 5000),
    2: (0.79544, 3000),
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
    return time.process_time() + children_cpu()


def told(summary, places=2):
    low, high = summary.interval
    return (
        f"{summary.share:.{places}%} ({low:.{places}%}–{high:.{places}%}); "
        f"{summary.unwinnable:,} lost, {summary.unknown} unknown"
    )


def million():
    ours = theirs = 0
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "results.db")
        for first in range(1, 1_000_000, 100_000):
            deals, started = range(first, first + 100_000), cpu_seconds()
            survey(CLASSIC, deals, db=db, max_positions=10**8)
            ours += cpu_seconds() - started
            theirs += range_solver_seconds(deals)
        summary = survey(CLASSIC, range(1, 1_000_001), db=db, max_positions=10**8)
        size = db.stat().st_size / summary.deals
    right = summary.unwinnable_deals == IMPOSSIBLE and not summary.unknown
    figure("winnable: classic 1–1,000,000", told(summary, 4), "8 known lost", "just those", right)
    speed_up("CPU time of that survey", ours, "Freecell Solver", theirs, 3)
    figure("its database, bytes a deal", f"{size:.1f}", target="at most 20", met=size <= 20)


def cores():
    """Wall-clock time, so it needs two idle cores."""

    def seconds(workers):
        started = time.perf_counter()
        survey(CLASSIC, range(1, 100_001), workers=workers)
        return time.perf_counter() - started

    speed_up("two workers on classic 1–100,000", seconds(2), "one worker", seconds(1), 1.8)


def cells():
    for count, (share, deals) in PUBLISHED.items():
        summary = survey(CLASSIC, range(1, deals + 1), cells=count, max_positions=2 * 10**6)
        inside = summary.interval[0] <= share <= summary.interval[1]
        figure(
            f"winnable: `cells={count}`, 1–{deals:,}",
            told(summary, 3),
            f"Blake and Gent: {share:.4%}",
            "in our interval",
            inside,
        )


def games():
    for name, (deals, positions) in GAMES.items():
        summary = survey(name, range(1, deals + 1), max_positions=positions)
        places = 4 if deals > 10_000 else 1
        figure(f"winnable: `{name}` 1–{deals:,}", told(summary, places))


def scores():
    summary = survey("freecell", range(1, 501), goal="score", max_positions=100_000)
    values = [score for score, count in summary.scores.items() for _ in range(count)]
    cuts = quantiles(values, n=20)
    figure(
        f"best score, gold 1–{len(values)}",
        f"mean {fmean(values):,.0f}; least {values[0]:,}; "
        + "; ".join(f"{5 * n}% {cuts[n - 1]:,.0f}" for n in (1, 5, 10, 15, 19))
        + f"; most {values[-1]:,}",
    )


if __name__ == "__main__":
    run_jobs(__doc__, million, cores, cells, games, scores)
