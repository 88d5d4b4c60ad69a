"""Writing a position in Freecell Solver's board format, extended."""

from cardcore import Card
from cardcore.cards import RANK_LETTERS
from cardcore.layout import Layout
from solitaire._variants.variant import Variant

# Each suit from its ace.
SUIT_CARDS = {suit: tuple(Card(rank + suit) for rank in RANK_LETTERS) for suit in "HCDS"}


def foundations(variant: Variant, layout: Layout) -> tuple[tuple[Card, ...], ...]:
    """The four home piles, each from its ace; or the finished runs, each from its king."""
    if not variant.has_stock:
        return tuple(SUIT_CARDS[suit][:count] for suit, count in layout.home.items())
    return tuple(
        SUIT_CARDS[suit][::-1]
        for suit, count in layout.home.items()
        for _ in range(count // len(RANK_LETTERS))
    )


def position_text(variant: Variant, layout: Layout) -> str:
    lines = [] if variant.is_unnamed_in_text else [["Game:", variant.name]]
    if variant.has_stock:
        lines.append(["Stock:", *map(str, layout.stock)])
        finished = [str(run[0].suit) for run in foundations(variant, layout)]
        if finished and layout.has_unknown_cards:
            lines.append(["Finished:", *finished])
    else:
        piles = [f"{suit}-{('0' + RANK_LETTERS)[rank]}" for suit, rank in layout.home.items()]
        lines.append(["Foundations:", *piles])
        lines.append(["Freecells:", *(str(card or "-") for card in layout.cells)])
        if layout.gold_active:
            lines.append(["Gold: active"])
    for column, down in zip(layout.columns, layout.face_down, strict=True):
        lines.append([":", *(f"<{card}>" for card in column[:down]), *map(str, column[down:])])
    return "".join(" ".join(line) + "\n" for line in lines)
