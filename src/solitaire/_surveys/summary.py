"""A survey's totals, gathered in a fixed amount of memory."""

import heapq
from collections import Counter
from dataclasses import dataclass
from math import sqrt
from time import monotonic
from typing import Any

from solitaire._surveys.chunks import Chunk
from solitaire._surveys.records import OPTIMAL, RECORD, UNWINNABLE, WINNABLE
from solitaire._surveys.work import Question

MOST_LISTED = 100_000
_HARDEST = 10
_Z = 1.959964


@dataclass(frozen=True, slots=True)
class SurveySummary:
    """What a survey found.

    `share` is the part of the deals that was won. Its 95% `interval` counts the unknown deals as
    lost for its lower end, and as won for its upper. The lists of unwinnable and unknown deals stop
    at 100,000 each. `hardest_deals` are the winnable ones that took the most positions. `lengths`
    and `scores` count the wins by those; `effort` counts all deals by their positions, rounded up
    to a power of two. `solved` is the number of deals that this run did not find in its database.
    """

    game: str
    options: dict[str, Any]
    goal: str
    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    optimal: int
    share: float
    interval: tuple[float, float]
    unwinnable_deals: list[int]
    unknown_deals: list[int]
    hardest_deals: list[int]
    lengths: dict[int, int]
    scores: dict[int, int]
    effort: dict[int, int]
    solved: int
    seconds: float


class Totals:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._started = monotonic()
        self.deals = self.solved = self._optimal = self._unwinnable = 0
        self._unwinnable_deals: list[int] = []
        self._unknown_deals: list[int] = []
        self._hardest = [(-1, 0)] * _HARDEST
        self._lengths: Counter[int] = Counter()
        self._scores: Counter[int] = Counter()
        self._effort: Counter[int] = Counter()

    def add(self, chunk: Chunk) -> None:
        self.deals += len(chunk.deals)
        self.solved += len(chunk.open)
        records = RECORD.iter_unpack(chunk.records)
        for deal, (verdict, flags, moves, score, _, positions) in zip(
            chunk.deals, records, strict=True
        ):
            self._effort[1 << max(0, positions - 1).bit_length()] += 1
            if verdict == WINNABLE:
                self._optimal += flags & OPTIMAL
                self._lengths[moves] += 1
                self._scores[score] += 1
                if positions > self._hardest[0][0]:
                    heapq.heapreplace(self._hardest, (positions, deal))
                continue
            self._unwinnable += verdict == UNWINNABLE
            listed = self._unwinnable_deals if verdict == UNWINNABLE else self._unknown_deals
            if len(listed) < MOST_LISTED:
                listed.append(deal)

    def summary(self) -> SurveySummary:
        question, won = self._question, self._lengths.total()
        return SurveySummary(
            game=question.game,
            options=question.options,
            goal=question.goal,
            deals=self.deals,
            winnable=won,
            unwinnable=self._unwinnable,
            unknown=self.deals - won - self._unwinnable,
            optimal=self._optimal,
            share=won / self.deals,
            interval=(
                wilson_interval(won, self.deals)[0],
                wilson_interval(self.deals - self._unwinnable, self.deals)[1],
            ),
            unwinnable_deals=self._unwinnable_deals,
            unknown_deals=self._unknown_deals,
            hardest_deals=[deal for _, deal in sorted(self._hardest, reverse=True) if deal],
            lengths=dict(sorted(self._lengths.items())),
            scores=dict(sorted(self._scores.items())) if question.game == "freecell" else {},
            effort=dict(sorted(self._effort.items())),
            solved=self.solved,
            seconds=monotonic() - self._started,
        )


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual formula it holds near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0
