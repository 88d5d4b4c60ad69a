"""Moves as a hand makes them: so many cards from one place to another.

Places have their names in the notation: 1 to 0, a to d, and h. The rest are `stock`, and `gold`
for the active gold card.
"""

import re
from typing import Any

from cardcore.moves import PLACE_LETTERS
from solitaire import Card, Game, IllegalMoveError, Move, MoveKind, SolitaireError

_COLUMNS, _CELLS = tuple(PLACE_LETTERS[:10]), tuple(PLACE_LETTERS[10:])
_LONGEST_RUN = 13
# The engine's refusals tell a typist what to type.
_TYPING_ADVICE = re.compile(r" \((gh|such as [^)]*)\)")

Columns = tuple[tuple[Card, ...], ...]


def gesture(move: Move) -> dict[str, Any]:
    source, target = "gold" if move.kind is MoveKind.CASH else "stock", None
    if move.source is not None:
        source = (_CELLS if move.from_cell else _COLUMNS)[move.source]
    if move.target is not None:
        target = (_CELLS if move.kind is MoveKind.CELL else _COLUMNS)[move.target]
    elif move.kind in (MoveKind.HOME, MoveKind.CASH):
        target = "h"
    made = {"move": str(move), "kind": move.kind, "from": source, "to": target, "count": move.count}
    return made if move.depth is None else made | {"depth": move.depth}


def legal_gestures(game: Game, columns: Columns) -> list[dict[str, Any]]:
    """Every legal move. Of those that lift the same cards, a click makes the `obvious` one."""
    moves, cells = game.legal_moves(), game.cells
    best: dict[object, tuple[int, Move]] = {}
    for move in moves:
        lifted = move.source, move.from_cell, move.count, move.depth
        if (appeal := _appeal(move, columns, cells)) > best.get(lifted, (0,))[0]:
            best[lifted] = appeal, move
    obvious = {move for _, move in best.values()}
    return [gesture(move) | {"obvious": move in obvious} for move in moves]


def _appeal(move: Move, columns: Columns, cells: tuple[Card | None, ...]) -> int:
    """How likely a click means this move; 0 for a pointless one."""
    if move.source is None or move.target is None:
        return 6
    if move.kind is MoveKind.CELL:
        return 0 if move.from_cell else 2
    source = (cells[move.source],) if move.from_cell else columns[move.source]
    head, target = source[-move.count], columns[move.target]
    assert head is not None
    if target:
        return 5 if target[-1].suit == head.suit else 4
    if not move.from_cell and move.count == len(source):
        return 0
    return 3 if head.rank == _LONGEST_RUN else 1


def why_not(game: Game, source: str, count: int, target: str | None) -> str | None:
    """Why the cards cannot go to `target` or, without one, move at a click. None if they can."""
    try:
        if target is not None or source in ("stock", "gold"):
            game.describe(_move_of(game, source, count, target))
            return None
        return _why_not_clicked(game, source, count)
    except IllegalMoveError as error:
        return spoken(error)


def spoken(error: SolitaireError) -> str:
    return _TYPING_ADVICE.sub("", str(error))


def _why_not_clicked(game: Game, source: str, count: int) -> str | None:
    columns = game.columns
    index = _COLUMNS.index(source) if source in _COLUMNS[: len(columns)] else None
    if index is not None and getattr(game, "gold_active", False) and count <= len(columns[index]):
        game.describe(Move(MoveKind.EXTRACT, index, depth=len(columns[index]) - count))
        return None
    if index is not None and Card.HIDDEN in columns[index][-count:]:
        return "face-down cards cannot be moved"
    moves = legal_gestures(game, columns)
    if any(m["obvious"] and (m["from"], m["count"]) == (source, count) for m in moves):
        return None
    if index is None:
        held = source in _CELLS[: len(game.cells)] and game.cells[_CELLS.index(source)]
        liftable = int(bool(held) and any(game.liftable()))
    else:
        liftable = game.liftable()[index]
    if count > liftable:
        others = [i for i in range(len(columns)) if i != index]
        move = _move_of(game, source, count, _COLUMNS[max(others, key=lambda i: len(columns[i]))])
        # Any target will do. If the rules get as far as looking at it, the cards are a run.
        if game._refusal(move) == "does-not-fit":
            return game._explain(move, "run-too-long")
        game.describe(move)
    return f"there is no useful place for {'that card' if count == 1 else 'those cards'} now"


def _move_of(game: Game, source: str, count: int, target: str | None) -> Move:
    if source in ("stock", "gold"):
        return Move(MoveKind.DEAL if source == "stock" else MoveKind.CASH)
    if source == "h":
        raise IllegalMoveError("a card that has left the table never comes back")
    if source not in _COLUMNS + _CELLS or target not in (*_COLUMNS, *_CELLS, "h"):
        raise SolitaireError("a place is a column (1 to 0), a cell (a to d), h, stock or gold")
    if count > _LONGEST_RUN:
        raise IllegalMoveError(f"{count} cards are not a run: the longest goes from king to ace")
    from_cell = source in _CELLS
    if count > 1 and (from_cell or target in _CELLS):
        raise IllegalMoveError("a cell holds one card")
    start = (_CELLS if from_cell else _COLUMNS).index(source)
    if target in _COLUMNS:
        end = _COLUMNS.index(target)
        to_empty = count > 1 and game.columns[end : end + 1] == ((),)
        return Move(MoveKind.COLUMN, start, end, count, from_cell=from_cell, run_to_empty=to_empty)
    if count > 1 and game.name.endswith("freecell"):
        raise IllegalMoveError("cards go home one at a time")
    if target in _CELLS:
        return Move(MoveKind.CELL, start, _CELLS.index(target), from_cell=from_cell)
    return Move(MoveKind.HOME, start, from_cell=from_cell)
