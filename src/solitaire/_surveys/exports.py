"""A row for each deal, as CSV or JSON Lines."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from solitaire._notation.files import FilePath, replacing
from solitaire._surveys.chunks import Chunk
from solitaire._surveys.records import OPTIMAL, RECORD, VERDICTS, WINNABLE
from solitaire._surveys.store import Store
from solitaire._surveys.work import Question

# JavaScript, and whatever reads JSON through floating point, rounds the integers past this.
LAST_EXACT_NUMBER = 2**53 - 1

Row = dict[str, object]


def rows(question: Question, chunk: Chunk, store: Store | None) -> Iterator[Row]:
    records = RECORD.iter_unpack(chunk.records)
    for deal, (verdict, flags, moves, score, ms, positions) in zip(
        chunk.deals, records, strict=True
    ):
        won = verdict == WINNABLE
        row: Row = {
            "game": question.game,
            **question.options,
            "goal": question.goal,
            "deal": deal,
            "verdict": VERDICTS[verdict],
            "moves": moves if won else None,
            "score": score if won and question.game == "freecell" else None,
            "optimal": bool(flags & OPTIMAL),
            "positions": positions,
            "milliseconds": ms,
        }
        if question.solutions:
            row["solution"] = chunk.solutions.get(deal) or (store and store.solution(deal))
        yield row


@contextmanager
def csv_writer(path: FilePath) -> Iterator[Callable[[Row], None]]:
    with replacing(path) as write:
        writer = csv.writer(_Lines(write), lineterminator="\n")
        started = False

        def add(row: Row) -> None:
            nonlocal started
            if not started:
                writer.writerow(row)
                started = True
            writer.writerow(row.values())

        yield add


@contextmanager
def jsonl_writer(path: FilePath, last_deal: int) -> Iterator[Callable[[Row], None]]:
    """Long deal numbers are text, after a # since pandas would read bare digits as a float."""
    with replacing(path) as write:

        def add(row: Row) -> None:
            if last_deal > LAST_EXACT_NUMBER:
                row = row | {"deal": f"#{row['deal']}"}
            write(json.dumps(row).encode() + b"\n")

        yield add


class _Lines:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write

    def write(self, line: str) -> None:
        self._write(line.encode())
