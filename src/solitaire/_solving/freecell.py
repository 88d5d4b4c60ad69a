"""Which searches solve FreeCell, and in what order."""

from functools import cache, partial

from cardcore import Move
from cardcore.rules import Rules
from cardcore.search.base import Search
from cardcore.search.best_first import BestFirst
from cardcore.search.freecell_space import FreeCellSpace
from cardcore.search.memory import Allowance
from solitaire._freecell import FreeCell
from solitaire._game import Game
from solitaire._scoring import MOVE_BONUS, MOVE_CHARGE
from solitaire._solving.deciding import WinPlan
from solitaire._solving.freecell_weights import weights
from solitaire._solving.improving import BestPlan

# The first attempts: each a set of weights, tuned on the deals that those before it leave, and its
# positions. Later attempts take the same sets in turn, each round with more positions.
CLASSIC_ATTEMPTS = (("win-1", 130), ("win-2", 150), ("win-3", 250), ("win-4", 600))
GOLD_ATTEMPTS = (("gold-1", 150), ("gold-2", 300))
_GROWTH = 4


@cache
def _space(rules: Rules, goal: str, tuning: str, complete: bool = False) -> FreeCellSpace:
    return FreeCellSpace(rules, goal, weights(tuning), complete)


def _attempt(
    attempts: tuple[tuple[str, int], ...], game: Game, allowance: Allowance, number: int
) -> tuple[Search, float]:
    tuning, quota = attempts[number % len(attempts)]
    if number >= len(attempts):
        quota = attempts[-1][1] * _GROWTH ** min(number // len(attempts), 16)
    space = _space(game._rules, "win", tuning)
    return BestFirst(space, game, allowance, weights(tuning)["cost"], lazy=True), quota


def _prover(game: Game, allowance: Allowance) -> Search:
    return BestFirst(_space(game._rules, "win", "win-2", True), game, allowance)


_CLASSIC = WinPlan(partial(_attempt, CLASSIC_ATTEMPTS), _prover, len(CLASSIC_ATTEMPTS), 8)
_GOLD = WinPlan(partial(_attempt, GOLD_ATTEMPTS), _prover, len(GOLD_ATTEMPTS), 1)


def estimate(game: Game) -> int:
    """How far a position looks from a win."""
    return _space(game._rules, "win", "win-1").estimate_of(game)


def win_plan(game: Game) -> WinPlan:
    return _GOLD if isinstance(game, FreeCell) else _CLASSIC


def best_plan(game: Game, goal: str) -> BestPlan:
    if goal == "score":
        return _score_plan(game)
    if isinstance(game, FreeCell):
        tuning = "few-gold"
    else:
        tuning = "few-safe" if game.options["auto_home"] == "safe" else "shortest"
    space = _space(game._rules, goal, tuning)
    return BestPlan(
        price=partial(space.cost_of, game),
        beam_spaces=(space,),
        proof_spaces=((_space(game._rules, goal, tuning, True), 0),),
        proof_quota=_strong_proof_quota if tuning == "shortest" else _weak_proof_quota,
    )


def _score_plan(game: Game) -> BestPlan:
    """The price is in hundreds of points lost. Moves past the end of the move bonus lose none."""
    by_moves = _space(game._rules, "score", "score", True)
    by_gold = _space(game._rules, "gold", "gold-1", True)
    charged, _ = game._gold_account
    bonus_left = max(0, MOVE_BONUS // MOVE_CHARGE - charged)

    def price(moves: list[Move]) -> int:
        return min(by_moves.cost_of(game, moves), bonus_left + by_gold.cost_of(game, moves))

    return BestPlan(
        price=price,
        beam_spaces=(_space(game._rules, "score", "score"),),
        proof_spaces=((by_gold, bonus_left), (by_moves, 0)),
        proof_quota=_weak_proof_quota,
    )


def _strong_proof_quota(beam_positions: int) -> int:
    return beam_positions // 8 if beam_positions < 50_000 else 2 * beam_positions


def _weak_proof_quota(beam_positions: int) -> int:
    """Where the bound is weak, only a late position can be proved, and that is quick."""
    return 64 + beam_positions // 32
