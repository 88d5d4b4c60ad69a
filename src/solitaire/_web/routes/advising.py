"""Hints, verdicts, replays and the solver's line."""

from collections.abc import Callable
from typing import Any

from solitaire import Game, Verdict
from solitaire._web import advice
from solitaire._web.games import OPEN, Sitting
from solitaire._web.pools import Pool
from solitaire._web.refusal import Refusal
from solitaire._web.routes.call import Call, route
from solitaire._web.views import frames, game_view

_SOLUTIONS_KEPT = 100


async def hint(call: Call) -> dict[str, Any]:
    sitting = _in_progress(call)
    call.site.hint_limit.spend(call.player, call.address)
    return await _counted(call, sitting, call.site.hints, advice.hint)


async def outlook(call: Call) -> dict[str, Any]:
    sitting, seconds = _in_progress(call), call.site.settings.solver_seconds
    call.site.search_limit.spend(call.player, call.address)
    return await _counted(call, sitting, call.site.searches, lambda g: advice.outlook(g, seconds))


def _in_progress(call: Call) -> Sitting:
    sitting = call.sitting()
    if sitting.game.status not in OPEN:
        raise Refusal(409, "the game is over", state=game_view(sitting))
    return sitting


async def _counted(
    call: Call, sitting: Sitting, pool: Pool, ask: Callable[[Game], dict[str, Any]]
) -> dict[str, Any]:
    """Advice is given only once it is in the stored tally, and counted only if it is given."""
    hints = sitting.game.tally.hints
    answer = await pool.run(lambda: ask(sitting.game), call.player)
    now = _in_progress(call)
    if (now.revision, now.game.tally.hints) != (sitting.revision, hints):
        raise Refusal(409, "the game moved on during the search", state=game_view(now))
    return answer | {"state": game_view(call.site.games.save(sitting))}


async def replay(call: Call) -> dict[str, Any]:
    game = call.sitting().game
    start, moves = _opening(game), game.history
    return {"frames": await call.site.reports.run(lambda: frames(start, moves), call.player)}


async def solution(call: Call) -> dict[str, Any]:
    """The line turns every card, so it waits until the player has left the deal."""
    site, game, player = call.site, call.sitting().game, call.player
    assert player is not None
    if game.status in OPEN or (game.deal and site.games.open_on_deal(player, game.name, game.deal)):
        raise Refusal(409, "the solver's line is shown once your game on this deal is over")
    start = _opening(game)
    key = f"{start.options}\n{start.to_text(reveal=True)}"
    if (found := site.solutions.get(key)) is None:
        site.search_limit.spend(player, call.address)
        found = await site.searches.run(
            lambda: advice.solution(start, site.settings.solver_seconds)
        )
        if found["verdict"] is not Verdict.UNKNOWN:
            site.solutions[key] = found
        if len(site.solutions) > _SOLUTIONS_KEPT:
            site.solutions.popitem(last=False)
    if found["frames"]:
        site.games.record_help(call.sitting())
    return found


def _opening(game: Game) -> Game:
    """The game's first position, without a clock."""
    start = game._untimed_copy()
    start.restart()
    return start


ROUTES = [
    route("POST", "/games/{id}/hint", hint),
    route("POST", "/games/{id}/outlook", outlook),
    route("GET", "/games/{id}/replay", replay),
    route("POST", "/games/{id}/solution", solution),
]
