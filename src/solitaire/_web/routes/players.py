"""Accounts and rankings."""

from typing import Any

from cardcore.arguments import one_of
from solitaire._web import standings
from solitaire._web.accounts import folded
from solitaire._web.refusal import Refusal
from solitaire._web.routes.call import Call, route

_MOST_TYPED = 1000


async def me(call: Call) -> dict[str, Any]:
    player = call.site.accounts.player_of(call.token)
    player_id = None if player is None else player.id
    record = await call.site.report(lambda db: standings.record_of(db, player_id))
    if call.player is not None:
        call.site.accounts.renew(call.token)
        call.new_token = call.token
    return {"name": player and player.name, **record}


async def register(call: Call) -> dict[str, Any]:
    name, password = _credentials(call)
    call.site.log_in_limit.spend(None, call.address)
    player, call.new_token = await call.site.accounts.register(call.token, name, password)
    return {"name": player.name}


async def log_in(call: Call) -> dict[str, Any]:
    name, password = _credentials(call)
    call.site.log_in_limit.spend(hash(folded(name)), call.address)
    player, call.new_token = await call.site.accounts.log_in(call.token, name, password)
    return {"name": player.name}


def _credentials(call: Call) -> tuple[str, str]:
    name, password = call.required("name"), call.required("password")
    # Unicode normalization takes quadratic time on a long run of accents.
    if len(name) + len(password) > _MOST_TYPED:
        raise Refusal(400, "the name or the password is too long")
    return name, password


async def log_out(call: Call) -> dict[str, Any]:
    player = call.site.accounts.player_of(call.token)
    if player is not None and player.name is None:
        raise Refusal(409, "a guest cannot log out: the guest's games would be lost")
    call.site.accounts.log_out(call.token)
    call.new_token = ""
    return {"name": None}


async def ranking(call: Call) -> dict[str, Any]:
    name, number, you = call.game_name(), call.deal(), call.player
    measures = standings.measures(name)
    by = one_of('"by"', call.optional("by") or measures[0], measures)
    deal = None if number is None else str(number)
    places = await call.site.report(lambda db: standings.ranking(db, name, by, deal, you))
    return {"game": name, "deal": deal, "by": by, "measures": measures, "places": places}


async def deals(call: Call) -> dict[str, Any]:
    name = call.game_name()
    return await call.site.report(lambda db: standings.notable_deals(db, name))


ROUTES = [
    route("GET", "/me", me),
    route("POST", "/register", register, "name", "password"),
    route("POST", "/login", log_in, "name", "password"),
    route("POST", "/logout", log_out),
    route("GET", "/rankings/{game}", ranking, "deal", "by"),
    route("GET", "/deals/{game}", deals),
]
