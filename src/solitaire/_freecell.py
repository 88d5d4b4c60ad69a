"""The two FreeCells."""

from __future__ import annotations

import time

from cardcore.arguments import one_of, whole_number
from cardcore.freecell import AUTO_HOME_CHOICES, FreeCellRules
from cardcore.session import Status
from solitaire._game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from cardcore import Move
    from solitaire._game import Clock
    from solitaire._scoring import GoldScore

_GOLD_RULES = FreeCellRules(True, 4, "low")
_classic_rules: dict[tuple[int, str], FreeCellRules] = {}


class ClassicFreeCell(Game):
    """FreeCell as in Windows. `cells` is 0 to 4; `auto_home` is "safe", "low" or "off"."""

    __module__ = "solitaire"

    _DEFAULT_OPTIONS: ClassVar[dict[str, Any]] = {"cells": 4, "auto_home": "safe"}

    def __init__(
        self,
        deal: int | None = None,
        *,
        cells: int = 4,
        auto_home: str = "safe",
        clock: Clock = time.monotonic,
    ) -> None:
        cells = whole_number("cells", cells, 0, 4)
        auto_home = one_of("auto_home", auto_home, AUTO_HOME_CHOICES)
        rules = _classic_rules.get((cells, auto_home))
        if rules is None:
            rules = _classic_rules[cells, auto_home] = FreeCellRules(False, cells, auto_home)
        self._open("classic-freecell", rules, {"cells": cells, "auto_home": auto_home}, deal, clock)


class FreeCell(Game):
    """King.com's FreeCell: four gold cards, ten minutes, and points."""

    __module__ = "solitaire"

    _TIME_LIMIT_MS: ClassVar[int] = 600_000

    def __init__(self, deal: int | None = None, *, clock: Clock = time.monotonic) -> None:
        self._open("freecell", _GOLD_RULES, {}, deal, clock)

    @property
    def gold_active(self) -> bool:
        """Whether a gold card waits to be cashed or to extract a card."""
        return self._layout().gold_active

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
        return self._TIME_LIMIT_MS / 1000 - seconds if self._timed else None

    @property
    def achievement_points(self) -> int:
        """1 for a won game, else 0."""
        return int(self.status is Status.WON)

    @property
    def score(self) -> GoldScore:
        """The points if the game ended now: `total`, and its parts."""
        from solitaire._scoring import gold_score

        _, milliseconds = self._elapsed()
        charged, cashed = self._gold_account
        return gold_score(
            cards_home=sum(self._layout().home.values()),
            cashed=cashed,
            charged=charged,
            milliseconds_left=self._TIME_LIMIT_MS - milliseconds if self._timed else 0,
            time_limit=self._TIME_LIMIT_MS,
        )

    @property
    def ranked(self) -> bool:
        """Whether the game counts for rankings. Here an undo or a hint unranks it."""
        _, hints, undos = self._counts
        return super().ranked and not hints and not undos
