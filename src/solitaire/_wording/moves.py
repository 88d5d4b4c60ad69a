"""A legal move in words."""

from cardcore import Move, MoveKind
from cardcore.freecell import landing_of
from cardcore.layout import Layout
from cardcore.session import Session
from solitaire._wording.cards import (
    CELL_LETTERS,
    card_name,
    card_names,
    counted,
    moved_cards,
    source_name,
)


def describe(game: Session, move: Move) -> str:
    layout = game._layout().as_seen()
    if move.kind is MoveKind.DEAL:
        return f"deal {counted(min(len(layout.stock), len(layout.columns)), 'card')} from the stock"
    if move.kind is MoveKind.CASH:
        return "cash the gold card"
    if move.kind is MoveKind.ACTIVATE:
        return f"activate the gold card in {source_name(move)}"
    cards = moved_cards(layout, move)
    taken = f"{card_names(cards)} from {source_name(move)}"
    if move.kind is MoveKind.EXTRACT:
        return f"extract {taken} {_destination(layout, landing_of(game, cards[0]))}"
    return f"{taken} {_destination(layout, move)}"


def _destination(layout: Layout, move: Move) -> str:
    if move.target is None:
        return "to home"
    if move.kind is MoveKind.CELL:
        return f"to cell {CELL_LETTERS[move.target]}"
    column = layout.columns[move.target]
    return f"onto {card_name(column[-1])}" if column else f"to empty column {move.target + 1}"
