"""What both kinds of picture say and mark."""

import math

from cardcore.layout import Layout
from cardcore.position import CorePosition
from solitaire._wording.cards import counted


def stock_size(layout: Layout) -> str:
    """`50 cards, 5 deals`."""
    cards = len(layout.stock)
    deals = math.ceil(cards / len(layout.columns))
    return f"{counted(cards, 'card')}, {counted(deals, 'deal')}" if cards else "empty"


def lit_places(position: CorePosition) -> set[tuple[int | None, int | None]]:
    """The column and depth of each card that an active gold card can extract."""
    return {(move.source, move.depth) for move in position.legal_moves() if move.depth is not None}
