"""The games' public classes, and `new_game`, which picks one by the game's name."""

from __future__ import annotations

import time

from cardcore.arguments import flag, number_among
from cardcore.position import Status
from solitaire._games.game import Game, open_game
from solitaire._variants.games import variant_named, variants_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, Unpack, overload

    from cardcore import Move
    from solitaire._games.game import Clock
    from solitaire._games.scoring import GoldScore, WindowsScore
    from solitaire._variants import types
    from solitaire._variants.types import AutoHome, Build
else:
    globals()["overload"] = lambda function: function  # `typing` is slow to import.

_CLASSIC, _GOLD = variant_named("classic-freecell"), variant_named("freecell")
_SPIDERS, _POUCHIKHAS = variants_by("Spider", "suits"), variants_by("Pouchikha", "children")
_SUIT_COUNTS = tuple(map(int, _SPIDERS))


class ClassicFreeCell(Game):
    """FreeCell as in Windows, with the same deal numbers.

    `cells` is 0 to 6, and `columns` 4 to 10. `auto_home` is "safe", "low" or "off".
    `build="suit"` is Baker's Game, and `run_limit=False` is Relaxed FreeCell.

    >>> ClassicFreeCell(11982, cells=2).options
    {'cells': 2, 'auto_home': 'safe'}
    """

    __module__ = "solitaire"

    def __init__(
        self,
        deal: int | None = None,
        *,
        cells: int = 4,
        auto_home: AutoHome = "safe",
        columns: int = 8,
        build: Build = "alternate",
        run_limit: bool = True,
        clock: Clock = time.monotonic,
    ) -> None:
        options = {
            "cells": cells,
            "auto_home": auto_home,
            "columns": columns,
            "build": build,
            "run_limit": run_limit,
        }
        self._open(_CLASSIC.ruleset(options), deal, None, clock)


class FreeCell(Game):
    """King.com's FreeCell: four gold cards, ten minutes, and points.

    `time_limit` is in whole seconds, from 1 to 86,400.

    >>> game = FreeCell(1, clock=None)
    >>> game.play("7g"); game.play("gh")
    >>> game.score.gold
    400
    """

    __module__ = "solitaire"

    def __init__(
        self, deal: int | None = None, *, time_limit: int = 600, clock: Clock = time.monotonic
    ) -> None:
        self._open(_GOLD.ruleset({"time_limit": time_limit}), deal, None, clock)

    def lit(self) -> dict[tuple[int, int], Move]:
        """The `Move` for each (column, depth) that the active gold card can extract."""
        return {
            (move.source, move.depth): move
            for move in self.legal_moves()
            if move.source is not None and move.depth is not None
        }

    @property
    def time_left(self) -> float | None:
        """Seconds until the game times out, or None without a clock."""
        seconds, _ = self._elapsed()
        return self._ruleset.time_limit_ms / 1000 - seconds if self._timed else None

    @property
    def achievement_points(self) -> int:
        """1 for a won game, else 0."""
        return int(self.status is Status.WON)

    if TYPE_CHECKING:

        @property
        def score(self) -> GoldScore: ...


class _SpiderFamily(Game):
    if TYPE_CHECKING:

        @property
        def score(self) -> WindowsScore: ...


class Spider(_SpiderFamily):
    """Two-deck Spider in 1, 2 or 4 `suits`, with PySolFC's deal numbers.

    `deal_over_empty` allows a deal from the stock while a column is empty. With `mixed_runs`, a
    descending sequence moves as one whatever its suits: Relaxed Spider.

    >>> Spider(1, suits=2).name
    'spider2'
    """

    __module__ = "solitaire"

    def __init__(
        self,
        deal: int | None = None,
        *,
        suits: int = 4,
        deal_over_empty: bool = False,
        mixed_runs: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        variant = _SPIDERS[number_among("suits", suits, _SUIT_COUNTS)]
        options = {"deal_over_empty": deal_over_empty, "mixed_runs": mixed_runs}
        self._open(variant.ruleset(options), deal, None, clock)


class Pouchikha(_SpiderFamily):
    """One-deck Spider. With `children`, a descending sequence of mixed suits moves as one.

    >>> len(Pouchikha(1).stock)
    24
    """

    __module__ = "solitaire"

    def __init__(
        self,
        deal: int | None = None,
        *,
        children: bool = False,
        deal_over_empty: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        variant = _POUCHIKHAS[flag("children", children)]
        self._open(variant.ruleset({"deal_over_empty": deal_over_empty}), deal, None, clock)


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
    name: types.PouchikhaName | Literal["spiderette"],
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
    """Deal the game of that name, one of `GAME_NAMES`. "spiderette" stands for "pouchikha".

    Without a number, the deal is a random one below 2**31. `clock` gives seconds, and None is a
    game without time. `options` are those of the game's class.

    >>> new_game("spider2", 7)
    <spider2, deal 7, 0 moves in, playing>
    """
    return open_game(variant_named(name).ruleset(options), deal, None, clock)
