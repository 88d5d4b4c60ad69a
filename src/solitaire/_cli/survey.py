"""Solve a range of deals, on all cores.

With --db, a survey that was stopped goes on where it left off.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from time import monotonic

from cardcore.arguments import quoted
from solitaire import GAME_NAMES, SolitaireError, SurveySummary, survey
from solitaire._cli.arguments import add_json_flag, add_option_flags, deal_number, game_options
from solitaire._cli.output import say, say_json
from solitaire._cli.solve import add_search_flags
from solitaire._notation.files import replacing
from solitaire._surveys.exports import LAST_EXACT_NUMBER
from solitaire._surveys.plots import plot, plot_format
from solitaire._surveys.survey import require_distinct

_MOST_SHOWN = 20
_SECONDS_BETWEEN_LOG_LINES = 10


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="GAME", choices=GAME_NAMES, help=", ".join(GAME_NAMES))
    add("deals", metavar="FIRST-LAST", help="such as 1-32000")
    add_search_flags(parser)
    add("--workers", metavar="N", type=int, help="processes (default: one for each core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add("--db", metavar="FILE", help="keep the results in this SQLite file, and reuse those in it")
    add("--solutions", action="store_true", help="keep and export the winning moves too")
    add("--csv", metavar="FILE", help="write a row for each deal")
    add("--jsonl", metavar="FILE", help="write a JSON line for each deal")
    add("--plot", metavar="FILE", help="draw lengths or scores, and effort (.png, .svg or .pdf)")
    add_json_flag(parser)
    add_option_flags(parser)


def run(arguments: Namespace) -> int:
    deals = _deal_range(arguments.deals)
    require_distinct([arguments.db, arguments.csv, arguments.jsonl, arguments.plot])
    with ExitStack() as stack:
        if arguments.plot is not None:  # Whatever can go wrong with it, before the long wait.
            file_format = plot_format(arguments.plot)
            write_plot = stack.enter_context(replacing(arguments.plot))
        with _progress(deals.stop - deals.start) as progress:
            summary = survey(
                arguments.name,
                deals,
                goal=arguments.goal,
                seconds=arguments.seconds,
                max_positions=arguments.max_positions,
                memory_mb=arguments.memory_mb,
                workers=arguments.workers,
                scheduler=arguments.scheduler,
                db=arguments.db,
                solutions=arguments.solutions,
                csv=arguments.csv,
                jsonl=arguments.jsonl,
                progress=progress,
                **game_options(arguments),
            )
        if arguments.json:
            say_json(_report(summary, deals))
        else:
            _tell(summary)
        if arguments.plot is not None:
            write_plot(plot(summary, file_format))
    return 0


def _deal_range(text: str) -> range:
    first, dash, last = text.partition("-")
    if dash and not (first and last):
        raise SolitaireError(f"{quoted(text)} is not a range of deals: write one such as 1-1000")
    deals = range(deal_number(first), deal_number(last or first) + 1)
    if not deals:
        raise SolitaireError(f"{quoted(text)} runs backwards: write the lower number first")
    return deals


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; a line now and then into a log. The rate leaves out stored deals."""
    started = monotonic()

    def pace(done: int, solved: int) -> str:
        rate = solved / max(monotonic() - started, 1e-3)
        counts = f"{done:,} of {total:,}, {rate:,.{0 if rate >= 100 else 1}f} a second"
        return f"{counts}, {_duration((total - done) / rate)} left" if rate else counts

    if not sys.stderr.isatty():
        due = started + _SECONDS_BETWEEN_LOG_LINES

        def log(done: int, solved: int) -> None:
            nonlocal due
            if monotonic() >= due:
                due = monotonic() + _SECONDS_BETWEEN_LOG_LINES
                print(pace(done, solved), file=sys.stderr)

        yield log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = BarColumn(30), "{task.description}"
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(pace(0, 0), total=total)
        yield lambda done, solved: bar.update(task, completed=done, description=pace(done, solved))


def _duration(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s"


def _report(summary: SurveySummary, deals: range) -> dict[str, object]:
    report = asdict(summary)
    if deals[-1] > LAST_EXACT_NUMBER:
        for name in ("unwinnable_deals", "unknown_deals", "hardest_deals"):
            report[name] = [str(deal) for deal in report[name]]
    return report


def _tell(summary: SurveySummary) -> None:
    low, high = summary.interval
    say(
        f"{summary.deals:,} deals of {summary.game}: {summary.winnable:,} winnable, "
        f"{summary.unwinnable:,} unwinnable, {summary.unknown:,} unknown.",
        "bold",
    )
    doubt = ", with the unknown deals counted either way" if summary.unknown else ""
    say(f"Winnable: {summary.share:.4%}. 95% interval: {low:.4%} to {high:.4%}{doubt}.")
    if summary.winnable and summary.goal != "win":
        counts, what = (
            (summary.scores, "score") if summary.goal == "score" else (summary.lengths, "length")
        )
        mean = sum(value * count for value, count in counts.items()) / summary.winnable
        say(
            f"Mean {what}: {mean:,.1f}, from {min(counts):,} to {max(counts):,}. "
            f"Proven best: {summary.optimal:,}."
        )
    _list("Unwinnable", summary.unwinnable_deals, summary.unwinnable)
    _list("Unknown", summary.unknown_deals, summary.unknown)
    if summary.goal == "win":
        _list("Hardest for the solver", summary.hardest_deals, len(summary.hardest_deals))
    stored = summary.deals - summary.solved
    reused = f"; {stored:,} were in the database" if stored else ""
    say(f"Solved {summary.solved:,} in {summary.seconds:.1f} s{reused}.", "dim")


def _list(label: str, deals: list[int], count: int) -> None:
    if deals:
        more = f" and {count - _MOST_SHOWN:,} more" if count > _MOST_SHOWN else ""
        say(f"{label}: {' '.join(map(str, deals[:_MOST_SHOWN]))}{more}")
