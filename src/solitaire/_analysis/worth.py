"""How two wins compare: by their points where the game has them, else by their length."""

from collections.abc import Sequence
from typing import Literal

from cardcore import Move
from solitaire._position.base import BasePosition
from solitaire._solving.job import score_of

Unit = Literal["points", "moves", "odds"]


def unit_of(position: BasePosition, peek: bool) -> Unit:
    variant = position._ruleset.variant
    if variant.has_stock and not peek:
        return "odds"
    return "points" if "score" in variant.goals else "moves"


def worth_of(position: BasePosition, account: tuple[int, int], line: Sequence[Move]) -> int:
    """More is better."""
    score = score_of(position, account, line)
    return -len(line) if score is None else score


def account_after(
    position: BasePosition, account: tuple[int, int], line: Sequence[Move]
) -> tuple[int, int]:
    charged, cashed = position._account_of(line)
    return account[0] + charged, account[1] + cashed
