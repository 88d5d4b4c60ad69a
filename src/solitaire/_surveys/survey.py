"""The public `survey`."""

import os
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from cardcore.arguments import flag, whole_number
from cardcore.errors import SolitaireError
from solitaire._asking import solve
from solitaire._games.catalog import new_game
from solitaire._notation.files import FilePath
from solitaire._solving.solve import DEFAULT_SECONDS
from solitaire._surveys.chunks import solved_chunks
from solitaire._surveys.exports import csv_writer, jsonl_writer, rows
from solitaire._surveys.store import Store
from solitaire._surveys.summary import SurveySummary, Totals
from solitaire._surveys.work import Question
from solitaire._surveys.workers import cluster_workers, local_workers
from solitaire._variants.types import GameName, Goal


def survey(
    name: GameName,
    deals: range,
    *,
    goal: Goal = "win",
    seconds: float | None = None,
    max_positions: int | None = None,
    memory_mb: int = 512,
    workers: int | None = None,
    scheduler: str | None = None,
    db: FilePath | None = None,
    solutions: bool = False,
    csv: FilePath | None = None,
    jsonl: FilePath | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> SurveySummary:
    """Solve a range of deals, on all cores or on the Dask cluster at `scheduler`.

    The goal and limits are `solve`'s, for each deal. `db` keeps the results, so that a survey can
    be resumed or given larger limits. `csv` and `jsonl` get a row for each deal. `solutions` adds
    the winning moves to all three. `progress` gets the deals done so far, and how many of those had
    to be solved.
    """
    if not isinstance(deals, range):
        raise TypeError(f"deals must be a range, not {type(deals).__name__}")
    if not deals:
        raise SolitaireError("the range of deals is empty")
    deals = deals if deals.step > 0 else deals[::-1]
    first = new_game(name, deals[0], clock=None, **options)
    new_game(name, deals[-1], clock=None, **options)
    if seconds is None and max_positions is None:
        seconds = DEFAULT_SECONDS
    # Searches that end at once, so that a bad limit is refused here and not in a worker.
    solve(first, goal, seconds, 0, 1, memory_mb)
    solve(first, goal, 0, max_positions, 1, memory_mb)
    _check_arguments(workers, scheduler, progress, [db, csv, jsonl])
    question = Question(
        first.name,
        first.options,
        goal,
        seconds,
        max_positions,
        memory_mb,
        flag("solutions", solutions),
    )
    totals = Totals(question)
    with ExitStack() as stack:
        store = None if db is None else stack.enter_context(closing(Store(db, question)))
        writers = [] if csv is None else [stack.enter_context(csv_writer(csv))]
        writers += [] if jsonl is None else [stack.enter_context(jsonl_writer(jsonl, deals[-1]))]
        pool = stack.enter_context(
            local_workers(question, workers)
            if scheduler is None
            else cluster_workers(question, scheduler)
        )
        for chunk in solved_chunks(question, deals, pool, store):
            totals.add(chunk)
            for row in rows(question, chunk, store) if writers else ():
                for write in writers:
                    write(row)
            if progress is not None:
                progress(totals.deals, totals.solved)
    return totals.summary()


def require_distinct(paths: list[Any]) -> None:
    """One output must not replace another, least of all the database."""
    files = [os.path.realpath(os.fsdecode(path).replace("\0", "")) for path in paths if path]
    if len(set(files)) < len(files):
        raise SolitaireError("the database and each output need a file of their own")


def _check_arguments(
    workers: object, scheduler: object, progress: object, paths: list[Any]
) -> None:
    if workers is not None:
        whole_number("workers", workers, 1, 1024)
    if not isinstance(scheduler, str | None):
        raise TypeError(f"scheduler must be an address, not {type(scheduler).__name__}")
    if workers is not None and scheduler is not None:
        raise SolitaireError("a scheduler has workers of its own: give one or the other")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a callable or None, not {type(progress).__name__}")
    require_distinct(paths)
