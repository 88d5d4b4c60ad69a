"""Starting a game, and playing it."""

from typing import Any

from starlette.responses import Response

from cardcore.arguments import one_of, whole_number
from solitaire import Game, IllegalMoveError, new_game
from solitaire._web.games import OPEN
from solitaire._web.gestures import gesture, spoken, why_not
from solitaire._web.refusal import Refusal
from solitaire._web.routes.call import Call, route
from solitaire._web.views import game_view

_DIFFICULTIES = ("winnable", "easy", "medium", "hard", "random")
_SOURCES = ("deal", "difficulty", "daily", "text", "again")
_MOST_CARDS = 104


async def start(call: Call) -> dict[str, Any]:
    site = call.site
    if sum(call.members.get(source) not in (None, False) for source in _SOURCES) > 1:
        raise Refusal(400, f"give only one of {', '.join(_SOURCES)}")
    resume, replaces = call.optional("resume", bool), call.optional("replaces")
    if replaces is not None:
        site.games.get(call.player, replaces)
    site.game_limit.spend(call.player, call.address)
    game, origin = await _new_game(call)
    if (player := call.player) is None:
        guest, call.new_token = site.accounts.new_guest()
        player = guest.id
    if resume and game.deal and origin == "deal":
        sitting = site.games.resumable(player, game)
        if sitting is not None:
            return game_view(sitting)
    if replaces is not None and (old := site.games.get(player, replaces)).game.status in OPEN:
        site.games.act(old, "resign")
    return game_view(site.games.add(player, game, origin))


async def _new_game(call: Call) -> tuple[Game, str]:
    site = call.site
    if (earlier := call.optional("again")) is not None:
        sitting = site.games.get(call.player, earlier)
        sitting.game.restart()
        return sitting.game, sitting.origin
    if (text := call.optional("text")) is not None:
        return await site.dealer.read(text, call.game_name() if call.optional("game") else None)
    name, deal = call.game_name(), call.deal()
    difficulty = one_of("the difficulty", call.optional("difficulty") or "winnable", _DIFFICULTIES)
    if call.optional("daily", bool):
        deal = await site.dealer.daily(name)
    elif deal is None and difficulty != "random":
        site.search_limit.spend(call.player, call.address)
        deal = await site.dealer.winnable(name, None if difficulty == "winnable" else difficulty)
    return new_game(name, deal, clock=site.settings.clock), "deal"


async def show(call: Call) -> dict[str, Any]:
    return game_view(call.sitting())


async def act(call: Call) -> dict[str, Any]:
    """Nothing is awaited between the check of the revision and the commit."""
    action, revision = call.required("action"), call.required("revision", int)
    sitting = call.sitting()
    if (revision + 1, action) == (sitting.revision, sitting.last_action):
        return game_view(sitting)  # Sent twice: the first reply was lost.
    if revision != sitting.revision:
        raise Refusal(409, "this game has moved on in another tab", state=game_view(sitting))
    try:
        return game_view(call.site.games.act(sitting, action))
    except IllegalMoveError as error:
        raise Refusal(422, spoken(error), state=game_view(call.sitting())) from None


async def list_moves(call: Call) -> dict[str, Any]:
    game = call.sitting().game
    return {"moves": [gesture(m) | {"words": game.describe(m)} for m in game.legal_moves()]}


async def explain(call: Call) -> dict[str, Any]:
    count = whole_number("count", call.required("count", int), 1, _MOST_CARDS)
    source, target = call.required("from"), call.optional("to")
    return {"reason": why_not(call.sitting().game, source, count, target)}


async def download(call: Call) -> Response:
    """A saved game holds a deal's number or the player's own position, and no other card."""
    game = call.sitting().game
    text = game.dumps()
    disposition = f'attachment; filename="{game.name}-{game.deal or "position"}.json"'
    return Response(text, 200, {"Content-Disposition": disposition}, "application/json")


ROUTES = [
    route("POST", "/games", start, "game", *_SOURCES, "resume", "replaces"),
    route("GET", "/games/{id}", show),
    route("POST", "/games/{id}/actions", act, "action", "revision"),
    route("GET", "/games/{id}/moves", list_moves),
    route("POST", "/games/{id}/why-not", explain, "from", "count", "to"),
    route("GET", "/games/{id}/download", download),
]
