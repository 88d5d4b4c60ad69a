"""Cards and places as a player reads them."""

from collections.abc import Iterable

from cardcore import Card, Move
from cardcore.layout import Layout
from cardcore.moves import PLACE_LETTERS

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
CELL_LETTERS = PLACE_LETTERS[10:]


def card_name(card: Card) -> str:
    """`7♥`, `10♣`, `gold` or `??`."""
    if card.suit is None:
        return "gold" if card.is_gold else str(card)
    return str(card)[0].replace("T", "10") + SUIT_SIGNS[card.suit]


def card_names(cards: Iterable[Card]) -> str:
    return " ".join(map(card_name, cards))


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun}" + ("" if number == 1 else "s")


def source_name(move: Move) -> str:
    index = move.source or 0
    return f"cell {CELL_LETTERS[index]}" if move.from_cell else f"column {index + 1}"


def moved_cards(layout: Layout, move: Move) -> tuple[Card, ...]:
    """The cards that a move takes from its source, head first."""
    if move.source is None:
        return ()
    if move.from_cell:
        card = layout.cells[move.source]
        return () if card is None else (card,)
    column = layout.columns[move.source]
    return column[-move.count :] if move.depth is None else column[move.depth : move.depth + 1]


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
