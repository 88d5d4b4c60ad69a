"""Which searches solve FreeCell, and in what order."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from cardcore import Move, points
from cardcore.freecell.prover import Prover
from cardcore.freecell.shifts import ShiftSpace, holds_gold
from cardcore.freecell.space import FreeCellSpace
from cardcore.rules import Rules
from cardcore.search.base import Search
from cardcore.search.best_first import BestFirst
from cardcore.search.memory import Allowance
from cardcore.search.sweep import Sweep
from solitaire._position.base import BasePosition
from solitaire._solving.deciding import WinPlan
from solitaire._solving.freecell_weights import weights
from solitaire._solving.improving import BestPlan


class Attempt(NamedTuple):
    """A greedy search. A hasty one leaves out moves that seldom help."""

    tuning: str
    positions: int
    hasty: bool = False


# Each set of weights suits deals that those before it leave.
CLASSIC_ATTEMPTS = (
    Attempt("win-1", 170, hasty=True),
    Attempt("win-2", 250),
    Attempt("win-3", 250),
    Attempt("win-5", 300),
    Attempt("win-4", 300),
    Attempt("win-6", 700),
)
# With gold on the table, only a hasty search is quick.
GOLD_ATTEMPTS = (
    Attempt("gold", 150, hasty=True),
    Attempt("win-2", 200, hasty=True),
    Attempt("win-4", 300, hasty=True),
    Attempt("win-1", 300, hasty=True),
    Attempt("win-5", 600, hasty=True),
)
# Then these take turns, after one round with twice the positions each time. A deal that is still
# open has a vast dead end, so some weigh the moves made twice over, which backs them out of it
# sooner.
_LATER = (("win-2", 1), ("win-4", 2), ("win-4", 1), ("win-2", 2), ("win-5", 1))
_LATER_POSITIONS = 1400


@cache
def _space(rules: Rules, goal: str, tuning: str, complete: bool = False) -> FreeCellSpace:
    return FreeCellSpace(rules, goal, weights(tuning), complete)


def _attempt(
    first: tuple[Attempt, ...], root: BasePosition, allowance: Allowance, number: int
) -> tuple[Search, float]:
    if number < len(first):
        tuning, positions, hasty = first[number]
        caution = 1
    else:
        turn = number - len(first)
        tuning, caution = _LATER[turn % len(_LATER)]
        positions = _LATER_POSITIONS << max(0, min(turn + 1 - len(_LATER), 30))
        hasty = first is GOLD_ATTEMPTS and turn % 2 == 0
    space = _space(root._rules, "win", tuning, not hasty)
    cost_weight = caution * weights(tuning)["cost"]
    return BestFirst(space, root, allowance, cost_weight, lazy=True), positions


def _prover(root: BasePosition, allowance: Allowance) -> Search:
    if holds_gold(root):
        return Sweep(_space(root._rules, "verdict", "win-1", True), root, allowance)
    return Prover(ShiftSpace(root._rules), root, allowance)


_CLASSIC = WinPlan(partial(_attempt, CLASSIC_ATTEMPTS), _prover, len(CLASSIC_ATTEMPTS) + 4, 4)
# With four cells hardly a deal is lost, so the prover waits longer.
_ROOMY = replace(_CLASSIC, opening=_CLASSIC.opening + 3)
_GOLD = WinPlan(partial(_attempt, GOLD_ATTEMPTS), _prover, len(GOLD_ATTEMPTS) + 2, 1)


def estimate(root: BasePosition) -> int:
    """How far a position looks from a win."""
    return _space(root._rules, "win", "win-1").estimate_of(root)


def win_plan(root: BasePosition) -> WinPlan:
    if root._rules.has_gold:
        return _GOLD
    return _ROOMY if root._rules.cell_count >= 4 else _CLASSIC


def best_plan(root: BasePosition, goal: str, charged: int = 0) -> BestPlan:
    if goal == "score":
        return _score_plan(root, charged)
    if root._rules.has_gold:
        tuning = "few-gold"
    else:
        tuning = "few-safe" if root.options["auto_home"] == "safe" else "shortest"
    space = _space(root._rules, goal, tuning)
    return BestPlan(
        price=partial(space.cost_of, root),
        beam_spaces=(space,),
        proof_spaces=((_space(root._rules, goal, tuning, True), 0),),
        proof_quota=_strong_proof_quota if tuning == "shortest" else _weak_proof_quota,
    )


def _score_plan(root: BasePosition, charged: int) -> BestPlan:
    """The price is in hundreds of points lost. Moves past the end of the move bonus lose none."""
    by_moves = _space(root._rules, "score", "score", True)
    by_gold = _space(root._rules, "gold", "gold", True)
    bonus_left = points.move_bonus(charged) // points.CHARGE

    def price(moves: list[Move]) -> int:
        return min(by_moves.cost_of(root, moves), bonus_left + by_gold.cost_of(root, moves))

    return BestPlan(
        price=price,
        beam_spaces=(_space(root._rules, "score", "score"),),
        proof_spaces=((by_gold, bonus_left), (by_moves, 0)),
        proof_quota=_weak_proof_quota,
    )


def _strong_proof_quota(beam_positions: int) -> int:
    return beam_positions // 8 if beam_positions < 50_000 else 2 * beam_positions


def _weak_proof_quota(beam_positions: int) -> int:
    """Where the bound is weak, only a late position can be proved, and that is quick."""
    return 64 + beam_positions // 32
