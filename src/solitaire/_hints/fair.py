"""Hints for Spider and Pouchikha from the cards that the player can see."""

from functools import cache

from cardcore.spider.player.choice import plan
from cardcore.spider.player.network import Network
from cardcore.weights.files import load
from solitaire._hints.fair_reasons import reason_for
from solitaire._hints.hint import Hint
from solitaire._position.base import BasePosition
from solitaire._solving.verdict import Verdict

# Positions for a hint's search, and for the search after each card that might turn up.
BUDGETS = {
    "spider1": (3000, 50),
    "spider2": (5000, 100),
    "spider4": (10_000, 100),
    "pouchikha": (40_000, 1000),
    "childrens-pouchikha": (10_000, 300),
}


@cache
def network_for(name: str) -> Network:
    return Network(load(f"fair-{name}"))


def fair_hint(position: BasePosition) -> Hint:
    """The next move in a game of the Spider family that has not ended.

    It depends on the visible position and the rules alone: not on hidden cards, nor on history.
    """
    seen, tuning = position.masked()._layout(), position._ruleset.variant.tuning
    aim, steps = plan(position._rules, network_for(tuning), seen, *BUDGETS[tuning])
    if steps:
        verdict = Verdict.WINNABLE if aim == "win" else Verdict.UNKNOWN
        return Hint(steps[0][0], reason_for(seen, aim, steps), verdict)
    if position.status == "stuck":
        return Hint(None, "no progress is left: there is no legal move", Verdict.UNWINNABLE)
    return Hint(None, "no progress is left: no way was found to turn a card or improve the table")
