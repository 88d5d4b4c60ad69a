"""Which searches solve Spider and Pouchikha, and in what order."""

from functools import cache, partial

from cardcore.rules import Rules
from cardcore.search.base import Search
from cardcore.search.beam import Beam
from cardcore.search.best_first import BestFirst
from cardcore.search.memory import Allowance
from cardcore.search.spider_space import SpiderSpace
from solitaire._game import Game
from solitaire._solving.deciding import WinPlan
from solitaire._solving.improving import BestPlan
from solitaire._solving.spider_weights import weights

_LAYERS = 300


@cache
def _space(rules: Rules, tuning: str, complete: bool = False) -> SpiderSpace:
    return SpiderSpace(rules, weights(tuning, 5 if rules.column_count == 10 else 4), complete)


def _attempt(game: Game, allowance: Allowance, number: int) -> tuple[Search, float]:
    space = _space(game._rules, game.name)
    width = max(1, min(16 << min(number, 20), Beam.widest(space, allowance.left, _LAYERS)))
    return Beam(space, game, allowance, width), width * _LAYERS * 6


def _prover(game: Game, allowance: Allowance) -> Search:
    return BestFirst(_space(game._rules, game.name, True), game, allowance)


def win_plan(game: Game) -> WinPlan:
    return WinPlan(_attempt, _prover, 2, 0.1, 0.5)


def best_plan(game: Game, goal: str) -> BestPlan:
    space = _space(game._rules, game.name)
    return BestPlan(
        price=partial(space.cost_of, game),
        beam_spaces=(space,),
        proof_spaces=((_space(game._rules, game.name, True), 0),),
        proof_quota=lambda positions: 64 + positions // 64,
        proof_memory=0.1,
    )
