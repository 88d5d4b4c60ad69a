"""A game as JSON. Every card here comes from the public snapshots, which hide what is face down."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from solitaire import FreeCell, Game, Move
from solitaire._web.games import Sitting
from solitaire._web.gestures import Columns, gesture, legal_gestures


def game_view(sitting: Sitting) -> dict[str, Any]:
    game = sitting.game
    columns, tally = game.columns, game.tally
    return {
        "id": sitting.id,
        "revision": sitting.revision,
        "game": game.name,
        "deal": None if game.deal is None else str(game.deal),
        "origin": sitting.origin,
        "status": game.status,
        "ranked": sitting.ranked,
        "standing": sitting.standing.to_dict(),
        "table": _table(game, columns),
        "moves": legal_gestures(game, columns),
        "liftable": game.liftable(),
        "can_undo": game.can_undo,
        "can_redo": game.can_redo,
        "tally": asdict(tally) | {"count": tally.count},
        "score": asdict(game.score),
        "time_left": game.time_left if isinstance(game, FreeCell) else None,
    }


def frames(start: Game, moves: Iterable[Move]) -> list[dict[str, Any]]:
    """The opening table, then each move with the table after it. The moves are made on `start`."""
    opening = _table(start, start.columns)
    shown: list[dict[str, Any]] = [{"move": None, "words": None, "table": opening}]
    for move in moves:
        words = start.describe(move)
        start.play(move)
        shown.append({"move": gesture(move), "words": words, "table": _table(start, start.columns)})
    return shown


def _table(game: Game, columns: Columns) -> dict[str, Any]:
    return {
        "columns": [list(map(str, column)) for column in columns],
        "cells": [None if card is None else str(card) for card in game.cells],
        "foundations": [list(map(str, pile)) for pile in game.foundations],
        "stock": len(game.stock),
        "gold_active": isinstance(game, FreeCell) and game.gold_active,
    }
