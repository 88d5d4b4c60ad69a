"""The games by name."""

from __future__ import annotations

import time

from cardcore.arguments import one_of, quoted
from cardcore.errors import SolitaireError
from solitaire._freecell import ClassicFreeCell, FreeCell
from solitaire._spider import Pouchikha, Spider

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from cardcore.layout import Layout
    from solitaire._game import Clock, Game

# Each name's class, and the arguments that the name settles.
_GAMES: dict[str, tuple[type[Game], dict[str, Any]]] = {
    "freecell": (FreeCell, {}),
    "classic-freecell": (ClassicFreeCell, {}),
    "spider1": (Spider, {"suits": 1}),
    "spider2": (Spider, {"suits": 2}),
    "spider4": (Spider, {"suits": 4}),
    "pouchikha": (Pouchikha, {"children": False}),
    "childrens-pouchikha": (Pouchikha, {"children": True}),
}
GAME_NAMES = tuple(_GAMES)


def new_game(
    name: str, deal: int | None = None, *, clock: Clock = time.monotonic, **options: Any
) -> Game:
    """Deal the game of that name. Without a number, the deal is a random one below 2**31."""
    game_class, settled = _GAMES[one_of("the game", name, GAME_NAMES)]
    for option in options:
        if option not in settled and option not in game_class._DEFAULT_OPTIONS:
            known = " and ".join(game_class._DEFAULT_OPTIONS) or "none"
            raise SolitaireError(f"{name} has no option {quoted(option)}; it has {known}")
    construct: Callable[..., Game] = game_class
    game = construct(deal, clock=clock, **(settled | options))
    if game.name != name:
        [(option, value)] = settled.items()
        raise SolitaireError(f"{name} always has {option}={value}")
    return game


def game_from_layout(
    name: str, layout: Layout, *, clock: Clock = time.monotonic, **options: Any
) -> Game:
    """A game that starts from a typed position, once automatic play has run."""
    game = new_game(name, 1, clock=None, **options)
    game._open(game.name, game._rules, game.options, None, clock, layout)
    return game
