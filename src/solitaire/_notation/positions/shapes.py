"""What each game's cards and fresh deal look like, taken from the core."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

from cardcore import Card
from solitaire._variants.games import variant_named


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
    rules = variant_named(name).standard.rules
    layout = rules.as_dealt(1)
    return Shape(Counter(rules.deck), tuple(map(len, layout.columns)), len(layout.stock))
