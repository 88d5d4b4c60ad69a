"""Spider and Pouchikha."""

from __future__ import annotations

import time

from cardcore.arguments import flag, number_among
from solitaire._games.game import Game
from solitaire._variants.games import variants_by

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire._games.game import Clock
    from solitaire._games.scoring import WindowsScore

_SPIDERS, _POUCHIKHAS = variants_by("Spider", "suits"), variants_by("Pouchikha", "children")
_SUIT_COUNTS = tuple(map(int, _SPIDERS))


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
