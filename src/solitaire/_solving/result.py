"""What `solve` returns."""

from dataclasses import dataclass

from cardcore import Move
from solitaire._solving.verdict import Verdict


@dataclass(slots=True)
class SolveResult:
    """A verdict, and the best win found.

    `score` is the gold game's points at that win, before the time bonus; otherwise None. `optimal`
    says that no win is shorter, or scores more, as the goal asked. `positions` counts those that
    were expanded.
    """

    verdict: Verdict
    moves: list[Move]
    score: int | None
    optimal: bool
    positions: int
    seconds: float
