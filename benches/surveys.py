"""What do surveys find, and how fast? Name jobs to run only those."""

import tempfile
import time
from pathlib import Path
from statistics import fmean, quantiles

from report import judged, note, row, run_jobs, sized, span, table
from solve_freecell import against_one, against_range_solver, in_turns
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
    "childrens-pouchikha": (300, 10**6),
}


def first(count):
    """That many deals from 1."""
    return range(1, 1 + sized(max(3, count // 1000), count))


def cpu_seconds():
    """Of this process and of the workers that have ended."""
    return time.process_time() + children_cpu()


COLUMNS = "deals", "won", "95% interval", "lost", "unknown"


def findings(summary, places):
    low, high = summary.interval
    return (
        f"{summary.deals:,}",
        f"{summary.share:.{places}%}",
        f"{low:.{places}%}–{high:.{places}%}",
        f"{summary.unwinnable:,}",
        summary.unknown,
    )


def million():
    ours, theirs, every = 0, 0, first(1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "results.db")
        for start in range(0, len(every), 100_000):
            deals, started = every[start : start + 100_000], cpu_seconds()
            survey(CLASSIC, deals, db=db, max_positions=10**8)
            ours += cpu_seconds() - started
            theirs += range_solver_seconds(deals)
        summary = survey(CLASSIC, every, db=db, max_positions=10**8)
        size = db.stat().st_size / summary.deals
    right = summary.unwinnable_deals == IMPOSSIBLE and not summary.unknown
    against_range_solver("a survey into a database", every, ours, theirs, 3)
    table("game", *COLUMNS)
    row(f"`{CLASSIC}`", *findings(summary, 4))
    note(judged("The target is that just the 8 deals known to be impossible are lost", right) + ".")
    note(f"The database takes {size:.1f} bytes a deal. {judged('The target is 20', size <= 20)}.")


def cores():
    """Wall-clock time, so it needs two idle cores."""
    deals = first(200_000)

    def seconds(workers):
        started = time.perf_counter()
        survey(CLASSIC, deals, workers=workers)
        return time.perf_counter() - started

    against_one("worker", f"a survey of classic {span(deals)}", *in_turns(seconds), 1.8)


def cells():
    table("cells", *COLUMNS, "published")
    for count, (share, deals) in PUBLISHED.items():
        summary = survey(CLASSIC, first(deals), cells=count, max_positions=2 * 10**6)
        inside = summary.interval[0] <= share <= summary.interval[1]
        row(count, *findings(summary, 3), f"{share:.4%}" + ("" if inside else ", **outside**"))


def games():
    table("game", *COLUMNS)
    for name, (deals, positions) in GAMES.items():
        summary = survey(name, first(deals), max_positions=positions)
        places = 4 if deals > 10_000 else 1
        row(f"`{name}`", *findings(summary, places))


def scores():
    summary = survey("freecell", first(sized(0, 200, 500)), goal="score", max_positions=100_000)
    values = [score for score, count in summary.scores.items() for _ in range(count)]
    cuts = quantiles(values, n=20)
    table("deals", "mean", "least", "5%", "25%", "median", "75%", "95%", "most")
    points = fmean(values), values[0], *(cuts[n - 1] for n in (1, 5, 10, 15, 19)), values[-1]
    row(len(values), *(f"{each:,.0f}" for each in points))


if __name__ == "__main__":
    run_jobs(__doc__, million, cores, cells, games, scores)
