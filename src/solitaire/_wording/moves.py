"""A legal move in words."""

from cardcore import Move, MoveKind
from cardcore.layout import Layout
from cardcore.moves import PLACE_LETTERS
from cardcore.position import CorePosition
from solitaire._wording.cards import (
    CELL_LETTERS,
    card_name,
    card_names,
    counted,
    moved_cards,
    source_name,
)


def describe(position: CorePosition, move: Move) -> str:
    layout = position.masked()._layout()
    if move.kind is MoveKind.DEAL:
        return f"deal {counted(min(len(layout.stock), len(layout.columns)), 'card')} from the stock"
    if move.kind is MoveKind.CASH:
        return "cash the gold card"
    if move.kind is MoveKind.ACTIVATE:
        return f"activate the gold card in {source_name(move)}"
    taken = f"{card_names(moved_cards(layout, move))} from {source_name(move)}"
    where = _destination(layout, str(position.events(move)[0].target))
    return f"extract {taken} {where}" if move.kind is MoveKind.EXTRACT else f"{taken} {where}"


def _destination(layout: Layout, place: str) -> str:
    if place == "h":
        return "to home"
    if place in CELL_LETTERS:
        return f"to cell {place}"
    index = PLACE_LETTERS.index(place)
    column = layout.columns[index]
    return f"onto {card_name(column[-1])}" if column else f"to empty column {index + 1}"
