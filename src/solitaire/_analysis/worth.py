"""How two wins compare: by their points where the game has them, else by their length."""

from collections.abc import Sequence
from typing import Literal

from cardcore import Move, points
from solitaire._position.base import BasePosition

Unit = Literal["points", "moves", "odds"]


def unit_of(position: BasePosition, peek: bool) -> Unit:
    variant = position._ruleset.variant
    if variant.has_stock and not peek:
        return "odds"
    return "points" if "score" in variant.goals else "moves"


def score_of(position: BasePosition, account: tuple[int, int], line: Sequence[Move]) -> int | None:
    """The points at a win, before the time bonus. `account` is the game's before the line."""
    if unit_of(position, peek=True) != "points":
        return None
    charged, cashed = position._account_of(line)
    return points.win_points(account[0] + charged, account[1] + cashed)


def worth_of(position: BasePosition, account: tuple[int, int], line: Sequence[Move]) -> int:
    """More is better."""
    score = score_of(position, account, line)
    return -len(line) if score is None else score


def account_after(
    position: BasePosition, account: tuple[int, int], line: Sequence[Move]
) -> tuple[int, int]:
    charged, cashed = position._account_of(line)
    return account[0] + charged, account[1] + cashed
