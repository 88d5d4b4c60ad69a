"""Spider and Pouchikha."""

from __future__ import annotations

import time

from cardcore import Card
from cardcore.arguments import flag, number_among
from cardcore.cards import RANK_LETTERS
from cardcore.spider import SpiderRules
from solitaire._game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

    from solitaire._game import Clock
    from solitaire._scoring import WindowsScore

_SPIDER_DECKS = {1: "SSSSSSSS", 2: "SSHHSSHH", 4: "CSHDCSHD"}
_rules: dict[tuple[str, bool, bool], SpiderRules] = {}


def _rules_for(deck: str, mixed_runs: bool, deal_over_empty: bool) -> SpiderRules:
    key = deck, mixed_runs, flag("deal_over_empty", deal_over_empty)
    if key not in _rules:
        _rules[key] = SpiderRules(*key)
    return _rules[key]


class SpiderFamily(Game):
    """Games in which runs leave the table, and a stock is dealt."""

    _DEFAULT_OPTIONS: ClassVar[dict[str, Any]] = {"deal_over_empty": False}

    @property
    def foundations(self) -> tuple[tuple[Card, ...], ...]:
        """The finished runs, by suit in the order H C D S, each from its king."""
        return tuple(
            tuple(Card(rank + suit) for rank in reversed(RANK_LETTERS))
            for suit, count in self._layout().home.items()
            for _ in range(count // len(RANK_LETTERS))
        )

    @property
    def score(self) -> WindowsScore:
        """Windows points: `total`, and its parts."""
        from solitaire._scoring import windows_score

        moves, _, undos = self._counts
        return windows_score(moves + undos, len(self.foundations))


class Spider(SpiderFamily):
    """Two-deck Spider in 1, 2 or 4 `suits`."""

    __module__ = "solitaire"

    def __init__(
        self,
        deal: int | None = None,
        *,
        suits: int = 4,
        deal_over_empty: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        suits = number_among("suits", suits, tuple(_SPIDER_DECKS))
        rules = _rules_for(_SPIDER_DECKS[suits], False, deal_over_empty)
        self._open(f"spider{suits}", rules, {"deal_over_empty": deal_over_empty}, deal, clock)


class Pouchikha(SpiderFamily):
    """One-deck Spider. With `children`, a descending sequence of mixed suits moves as one."""

    __module__ = "solitaire"

    def __init__(
        self,
        deal: int | None = None,
        *,
        children: bool = False,
        deal_over_empty: bool = False,
        clock: Clock = time.monotonic,
    ) -> None:
        rules = _rules_for("CSHD", flag("children", children), deal_over_empty)
        name = "childrens-pouchikha" if children else "pouchikha"
        self._open(name, rules, {"deal_over_empty": deal_over_empty}, deal, clock)
