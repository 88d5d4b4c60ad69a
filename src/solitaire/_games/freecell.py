"""The two FreeCells."""

from __future__ import annotations

import time

from cardcore.position import Status
from solitaire._games.game import Game
from solitaire._variants.games import variant_named

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cardcore import Move
    from solitaire._games.game import Clock
    from solitaire._games.scoring import GoldScore
    from solitaire._variants.types import AutoHome, Build

_CLASSIC, _GOLD = variant_named("classic-freecell"), variant_named("freecell")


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
