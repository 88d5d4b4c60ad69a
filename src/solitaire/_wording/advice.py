"""Moves and their prices as parts of a sentence."""

from cardcore import Card, Move, MoveKind, points
from cardcore.position import CorePosition
from solitaire._wording.cards import card_name, counted, moved_cards, source_name


def _taken(position: CorePosition, move: Move) -> str:
    head, *rest = moved_cards(position._layout(), move)
    if head is Card.GOLD:
        return "a gold card"
    return f"{card_name(head)}–{card_name(rest[-1])}" if rest else card_name(head)


def advised(position: CorePosition, move: Move) -> str:
    """A move to make: `7♣ to column 2`."""
    if move.kind is MoveKind.CELL:
        return f"{_taken(position, move)} to a cell"
    if move.kind is MoveKind.HOME:
        return f"{_taken(position, move)} home"
    if move.kind is MoveKind.COLUMN:
        return f"{_taken(position, move)} to column {(move.target or 0) + 1}"
    return doing(position, move)


def doing(position: CorePosition, move: Move) -> str:
    """A move that was made: `parking 8♦ in a cell`."""
    if move.kind is MoveKind.DEAL:
        return "dealing"
    if move.kind is MoveKind.CASH:
        return "cashing the gold card"
    if move.kind is MoveKind.ACTIVATE:
        return f"activating the gold card in {source_name(move)}"
    taken = _taken(position, move)
    if move.kind is MoveKind.EXTRACT:
        return f"extracting {taken}"
    if move.kind is MoveKind.HOME:
        return f"sending {taken} home"
    if move.kind is MoveKind.CELL:
        return f"moving {taken} to another cell" if move.from_cell else f"parking {taken} in a cell"
    column = position._layout().columns[move.target or 0]
    if column:
        return f"putting {taken} on {card_name(column[-1])}"
    return f"moving {taken} to empty column {(move.target or 0) + 1}"


def charge_as_time(time_limit_ms: int) -> str:
    """How long the clock takes to cost a winner what one charged move does."""
    seconds = time_limit_ms * points.CHARGE / points.FULL_TIME_BONUS / 1000
    return counted(int(seconds), "second") if seconds.is_integer() else f"{seconds:g} seconds"
