"""What each game's cards and fresh deal look like, taken from the core."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from solitaire import Card, new_game


@dataclass(frozen=True, slots=True)
class Shape:
    """`heights` and `stock` are those of a fresh deal, before automatic play."""

    deck: Counter[Card]
    heights: tuple[int, ...]
    stock: int

    @property
    def width(self) -> int:
        return len(self.heights)


@cache
def shape_of(name: str) -> Shape:
    game = new_game(name, 1, clock=None)
    layout = game._opening_layout()
    return Shape(Counter(game._rules.deck), tuple(map(len, layout.columns)), len(layout.stock))
