"""A whole game as plain values, from which it is rebuilt by replaying every move."""

import time
from collections.abc import Callable
from typing import Any

from cardcore.arguments import whole_number
from cardcore.errors import SolitaireError
from cardcore.session import Status
from solitaire._catalog import new_game
from solitaire._game import Game
from solitaire._notation.positions import read_board
from solitaire._notation.writing import position_text

VERSION = 1
_OWN_ATTRIBUTES = ("_name", "_deal", "_options", "_loaded", "_winning_lines")


def snapshot(game: Game) -> dict[str, Any]:
    tally = game.tally
    start = None if game.deal else position_text(game.name, game._opening_layout())
    return {
        "version": VERSION,
        "game": game.name,
        "options": game.options,
        "deal": None if game.deal is None else str(game.deal),
        "start": start,
        "history": " ".join(map(str, game.history)),
        "redo": " ".join(map(str, game._undone)),
        "moves": tally.moves,
        "hints": tally.hints,
        "undos": tally.undos,
        "seconds": tally.seconds,
        "timed": game._timed,
        "resigned": game.status is Status.RESIGNED,
    }


def rebuild(state: dict[str, Any], clock: Callable[[], float] | None) -> Game:
    whole_number("the version", state["version"], 1, VERSION)
    if state["deal"] is None:
        game = read_board(state["start"], state["game"], clock=None, **state["options"])
    else:
        game = new_game(state["game"], int(state["deal"]), clock=None, **state["options"])
    undone = state["redo"].split()
    for move in state["history"].split() + undone:
        game.play(move)
    for _ in undone:
        game.undo()
    game._resume(
        clock if state["timed"] else None,
        state["seconds"],
        state["moves"],
        state["hints"],
        state["undos"],
        state["resigned"],
    )
    return game


def pickle_state(game: Game) -> dict[str, Any]:
    attributes = {name: value for name, value in vars(game).items() if name not in _OWN_ATTRIBUTES}
    return snapshot(game) | {"loaded": game._loaded, "attributes": attributes}


def restore_pickle(game: Game, state: Any) -> None:
    rebuilt = rebuild(state, time.monotonic)
    if not isinstance(game, type(rebuilt)):
        raise SolitaireError(f"a {type(game).__name__} cannot hold a game of {rebuilt.name}")
    game._become(rebuilt)
    vars(game).update(state["attributes"], **vars(rebuilt), _loaded=state["loaded"])
