"""Cutting a range into chunks, having them solved, and giving back every result in order."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

from solitaire._surveys.records import RECORD, record_at, supersedes
from solitaire._surveys.store import BLOCK, Store
from solitaire._surveys.work import Answers, Question
from solitaire._surveys.workers import Workers

# Long enough to hide the cost of sending a chunk; short enough that a kill wastes little.
_SECONDS_A_CHUNK = 0.25
# Chunks that may wait behind a slow one, for each that is under way. This bounds the memory.
_BACKLOG = 64


@dataclass(slots=True)
class Chunk:
    """Deals of one block, with a packed record for each. `open` indexes those to be solved."""

    deals: range
    records: bytearray
    open: list[int]
    solutions: dict[int, str]
    done: bool = False

    @property
    def open_deals(self) -> Sequence[int]:
        return (
            self.deals if len(self.open) == len(self.deals) else [self.deals[i] for i in self.open]
        )

    def take(self, answers: Answers) -> None:
        if not any(self.records):
            self.records[:], self.solutions = answers.records, answers.solutions
            return
        for place, index in enumerate(self.open):
            new = record_at(answers.records, place)
            if supersedes(new, record_at(self.records, index)):
                RECORD.pack_into(self.records, index * RECORD.size, *new)
        self.solutions = answers.solutions


def solved_chunks(
    question: Question, deals: range, workers: Workers, store: Store | None
) -> Iterator[Chunk]:
    """`deals` must ascend. Each chunk is stored as soon as it is solved, whatever its place."""
    line: deque[Chunk] = deque()
    running: dict[Future[Answers], Chunk] = {}
    size, solved, seconds = 1, 0, 0.0
    while deals or line:
        appetite = workers.appetite()
        if deals and len(running) < appetite and len(line) < _BACKLOG * appetite:
            chunk = _next_chunk(question, deals, size, store)
            deals = deals[len(chunk.deals) :]
            line.append(chunk)
            if chunk.open:
                running[workers.submit(chunk.open_deals)] = chunk
            else:
                chunk.done = True
        else:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                chunk, answers = running.pop(future), future.result()
                if store is not None:
                    store.add(chunk.open_deals, answers)
                chunk.take(answers)
                chunk.done = True
                solved, seconds = solved + len(chunk.open), seconds + answers.seconds
                size = max(1, min(2 * size, BLOCK, int(_SECONDS_A_CHUNK * solved / seconds)))
        while line and line[0].done:
            yield line.popleft()


def _next_chunk(question: Question, deals: range, size: int, store: Store | None) -> Chunk:
    """The first of `deals`, to the end of their block or until `size` of them are open."""
    block = deals.start // BLOCK
    deals = range(deals.start, min(deals.stop, (block + 1) * BLOCK), deals.step)
    if store is None:
        deals = deals[:size]
        return Chunk(deals, bytearray(len(deals) * RECORD.size), list(range(len(deals))), {})
    stored, records, still_open = store.block(block), bytearray(), []
    for index, deal in enumerate(deals):
        record = record_at(stored, deal % BLOCK)
        records += RECORD.pack(*record)
        if question.is_open(record):
            still_open.append(index)
            if len(still_open) == size:
                break
    return Chunk(deals[: index + 1], records, still_open, {})
