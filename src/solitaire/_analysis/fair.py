"""Weighing moves by the fair player's odds, from the visible cards alone."""

from dataclasses import replace

from cardcore import Card, Move
from cardcore.position import Status
from solitaire._analysis.budget import Budget
from solitaire._analysis.result import MoveValue
from solitaire._analysis.solved import Weighing
from solitaire._hints.fair import fair_player
from solitaire._hints.fair_odds import POSITIONS_A_SECOND, weigh_fairly
from solitaire._position.base import BasePosition
from solitaire._solving.verdict import Verdict

_FOR_THE_SOLVER = 0.5


def positions_for(budget: Budget) -> int:
    """What the whole call may spend on odds. Seconds count at a fixed rate, to be repeatable."""
    return int(min(budget.seconds * POSITIONS_A_SECOND, budget.max_positions, 1 << 62))


def fair_values(position: BasePosition, budget: Budget) -> list[MoveValue]:
    seen = position.masked()
    is_open = not seen.unseen()
    chances, spent = weigh_fairly(
        seen, int(positions_for(budget) * (1 - _FOR_THE_SOLVER * is_open))
    )
    budget.positions += spent
    if is_open:
        weighing = Weighing(seen, (0, 0), budget)
        weighing.run()
        values = weighing.values()
    else:
        values = [_unsolved(seen, move) for move in seen.legal_moves()]
    values = [
        replace(value, chance=0.0 if value.verdict is Verdict.UNWINNABLE else chances[value.move])
        for value in values
    ]
    if is_open:
        return values
    hinted = fair_player(seen)  # Many moves tie with it.
    return sorted(values, key=lambda value: (-(value.chance or 0), value.move != hinted))


def _unsolved(seen: BasePosition, move: Move) -> MoveValue:
    shows_a_card = any(Card.HIDDEN in event.cards for event in seen.events(move))
    is_stuck = not shows_a_card and seen.after(move).status is Status.STUCK
    return MoveValue(
        move, seen.describe(move), Verdict.UNWINNABLE if is_stuck else Verdict.UNKNOWN, []
    )
