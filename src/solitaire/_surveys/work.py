"""What a worker does: solve some deals. Only this runs in another process or on a cluster."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from solitaire._asking import solve
from solitaire._games.catalog import new_game
from solitaire._surveys.records import HAS_SOLUTION, UNKNOWN, UNTRIED, WINNABLE, Record, pack
from solitaire._variants.types import GameName, Goal


@dataclass(frozen=True, slots=True)
class Question:
    """What a survey asks of each deal. The limits are for one deal."""

    game: GameName
    options: dict[str, Any]
    goal: Goal
    seconds: float | None
    max_positions: int | None
    memory_mb: int
    solutions: bool

    def is_open(self, stored: Record) -> bool:
        """Whether solving a deal could add to its stored record."""
        if stored.verdict == UNKNOWN:
            return (self.seconds is None or stored.milliseconds < self.seconds * 1000) and (
                self.max_positions is None or stored.positions < self.max_positions
            )
        if stored.verdict == WINNABLE:
            return self.solutions and not stored.flags & HAS_SOLUTION
        return stored.verdict == UNTRIED


@dataclass(frozen=True, slots=True)
class Answers:
    """Packed records for some deals, the wins that were asked for, and the time it all took."""

    records: bytes
    solutions: dict[int, str]
    seconds: float


def answer(question: Question, deals: Sequence[int]) -> Answers:
    started = perf_counter()
    records, solutions = [], {}
    for deal in deals:
        game = new_game(question.game, deal, clock=None, **question.options)
        result = solve(
            game, question.goal, question.seconds, question.max_positions, 1, question.memory_mb
        )
        if question.solutions and result.moves:
            solutions[deal] = " ".join(map(str, result.moves))
        records.append(pack(result, deal in solutions))
    return Answers(b"".join(records), solutions, perf_counter() - started)
