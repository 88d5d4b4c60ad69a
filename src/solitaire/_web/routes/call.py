"""One call of a JSON route: who makes it, and with what."""

import json
from collections.abc import Awaitable, Callable, Mapping
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cardcore.arguments import one_of, quoted
from solitaire import GAME_NAMES, GameName
from solitaire._web.accounts import SESSION_SECONDS
from solitaire._web.games import Sitting
from solitaire._web.refusal import Refusal
from solitaire._web.settings import MAX_BODY_BYTES
from solitaire._web.site import Site

COOKIE = "solitaire_session"
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false"}
_LONGEST_DEAL = 20


class Call:
    def __init__(self, request: Request, members: Mapping[str, Any]) -> None:
        self.request, self.members = request, members
        self.site: Site = request.app.state.site
        self.token = request.cookies.get(COOKIE, "")
        # To be set as the cookie; an empty one removes it.
        self.new_token: str | None = None

    @property
    def player(self) -> int | None:
        """Looked up each time, since a log-in elsewhere can end the session during a search."""
        player = self.site.accounts.player_of(self.token)
        return None if player is None else player.id

    @property
    def address(self) -> str:
        """The client's address; in IPv6 its /64, as one household has them all."""
        host = self.request.client.host if self.request.client else ""
        try:
            address = ip_address(host)
        except ValueError:
            return host
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return host

    def sitting(self) -> Sitting:
        return self.site.games.get(self.player, self.request.path_params["id"])

    def optional(self, name: str, kind: type = str) -> Any:
        value = self.members.get(name)
        if value is not None and type(value) is not kind:
            raise Refusal(400, f'"{name}" must be {_TYPE_NAMES[kind]}')
        return value

    def required(self, name: str, kind: type = str) -> Any:
        if (value := self.optional(name, kind)) is None:
            raise Refusal(400, f'"{name}" is missing')
        return value

    def game_name(self) -> GameName:
        name = self.request.path_params.get("game") or self.required("game")
        return one_of("the game", name, GAME_NAMES)

    def deal(self) -> int | None:
        """Deal numbers travel as text: JavaScript would round the long ones."""
        if (text := self.optional("deal")) is None:
            return None
        if not (text.isascii() and text.isdigit() and len(text) <= _LONGEST_DEAL):
            raise Refusal(400, f"{quoted(text)} is not a deal number")
        return int(text)


def route(method: str, path: str, handler: Callable[[Call], Awaitable[Any]], *known: str) -> Route:
    """`known` names the members that the body, or the query of a GET, may have."""

    async def endpoint(request: Request) -> Response:
        members = await _body(request) if method == "POST" else request.query_params
        if unknown := [name for name in members if name not in known]:
            raise Refusal(400, f"this route takes no {quoted(unknown[0])}")
        call = Call(request, members)
        reply = await handler(call)
        response = reply if isinstance(reply, Response) else JSONResponse(reply)
        if call.new_token is not None:
            response.set_cookie(
                COOKIE,
                call.new_token,
                max_age=SESSION_SECONDS if call.new_token else 0,
                secure=request.scope["scheme"] == "https",
                httponly=True,
                samesite="lax",
            )
        return response

    return Route(f"/api{path}", endpoint, methods=[method])


async def _body(request: Request) -> dict[str, Any]:
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > MAX_BODY_BYTES:
                limit = f"{MAX_BODY_BYTES // 1000} kB"
                raise Refusal(413, f"the request is too large: the limit is {limit}")
        members = json.loads(data or b"{}")
        json.dumps(members, ensure_ascii=False).encode()  # Half a surrogate pair is not text.
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refusal(400, "the body is not valid JSON") from None
    if not isinstance(members, dict):
        raise Refusal(400, "the body must be a JSON object")
    return members
