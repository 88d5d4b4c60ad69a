"""`new_game`: a game by its name."""

from __future__ import annotations

import time

from solitaire._games.game import Game, open_game
from solitaire._variants.games import variant_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, Unpack, overload

    from solitaire._games.freecell import ClassicFreeCell, FreeCell
    from solitaire._games.game import Clock
    from solitaire._games.spider import Pouchikha, Spider
    from solitaire._variants import types
else:
    globals()["overload"] = lambda function: function  # `typing` is slow to import.


@overload
def new_game(
    name: Literal["freecell"],
    deal: int | None = None,
    *,
    clock: Clock = ...,
    **options: Unpack[types.FreeCellOptions],
) -> FreeCell: ...
@overload
def new_game(
    name: Literal["classic-freecell"],
    deal: int | None = None,
    *,
    clock: Clock = ...,
    **options: Unpack[types.ClassicOptions],
) -> ClassicFreeCell: ...
@overload
def new_game(
    name: types.SpiderName,
    deal: int | None = None,
    *,
    clock: Clock = ...,
    **options: Unpack[types.SpiderOptions],
) -> Spider: ...
@overload
def new_game(
    name: types.PouchikhaName,
    deal: int | None = None,
    *,
    clock: Clock = ...,
    **options: Unpack[types.PouchikhaOptions],
) -> Pouchikha: ...
@overload
def new_game(
    name: types.GameName,
    deal: int | None = None,
    *,
    clock: Clock = ...,
    **options: Unpack[types.Options],
) -> Game: ...
def new_game(
    name: str, deal: int | None = None, *, clock: Clock = time.monotonic, **options: Any
) -> Game:
    """Deal the game of that name, one of `GAME_NAMES`.

    Without a number, the deal is a random one below 2**31. `clock` gives seconds, and None is a
    game without time. `options` are those of the game's class.

    >>> new_game("spider2", 7)
    <spider2, deal 7, 0 moves in, playing>
    """
    return open_game(variant_named(name).ruleset(options), deal, None, clock)
