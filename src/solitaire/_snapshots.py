"""A whole game as plain values, from which it is rebuilt by replaying every move.

Saved games and pickles both hold a snapshot. docs/formats.md describes its fields.
"""

import time
from collections.abc import Callable
from types import NoneType
from typing import Any

from cardcore.arguments import one_of, quoted, whole_number
from cardcore.errors import IllegalMoveError, SolitaireError
from cardcore.session import Status
from solitaire._catalog import GAME_NAMES, new_game
from solitaire._game import Game
from solitaire._notation.writing import position_text

VERSION = 1
_FIELDS: dict[str, tuple[type, ...]] = {
    "game": (str,),
    "options": (dict,),
    "deal": (str, NoneType),
    "start": (str, NoneType),
    "history": (str,),
    "redo": (str,),
    "moves": (int,),
    "hints": (int,),
    "undos": (int,),
    "seconds": (float, int),
    "timed": (bool,),
    "resigned": (bool,),
}
_PICKLE_FIELDS: dict[str, tuple[type, ...]] = {"loaded": (bool,), "attributes": (dict,)}
_OWN_ATTRIBUTES = ("_name", "_deal", "_options", "_loaded", "_winning_lines")
_MOST_SECONDS, _HIGHEST_COUNT, _LONGEST_DEAL = 10**15, 2**53, 20


class NewerVersionError(SolitaireError):
    """A snapshot that a later release wrote."""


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


def check_fields(state: dict[str, Any]) -> None:
    """The version comes first: a later one may have other fields."""
    _check_types(state, {"version": (int,)})
    if state["version"] > VERSION:
        raise NewerVersionError(
            f"from a newer version of cardcore: this one reads format version {VERSION}, "
            "so upgrade it"
        )
    whole_number("the version", state["version"], 1, VERSION)
    _check_types(state, _FIELDS)


def _check_types(state: dict[str, Any], fields: dict[str, tuple[type, ...]]) -> None:
    for name, types in fields.items():
        if name not in state:
            raise SolitaireError(f'"{name}" is missing')
        if type(state[name]) not in types:
            raise SolitaireError(f'"{name}" cannot be of type {type(state[name]).__name__}')


def rebuild(state: dict[str, Any]) -> Game:
    """The moves of a snapshot that `check_fields` has passed, replayed. Next comes `resume`."""
    game = _opening(state)
    history, undone = state["history"].split(), state["redo"].split()
    for number, move in enumerate(history + undone, 1):
        try:
            game.play(move)
        except IllegalMoveError as error:
            raise SolitaireError(f"move {number} ({quoted(move)}) is illegal: {error}") from None
    for _ in undone:
        game.undo()
    check_account(state, game)
    return game


def resume(game: Game, state: dict[str, Any], clock: Callable[[], float] | None) -> None:
    counts = state["moves"], state["hints"], state["undos"]
    game._resume(clock, state["seconds"], *counts, state["resigned"])


def _opening(state: dict[str, Any]) -> Game:
    name, options, deal = (
        one_of("the game", state["game"], GAME_NAMES),
        state["options"],
        state["deal"],
    )
    defaults = new_game(name, 1, clock=None).options
    if options.keys() != defaults.keys():
        raise SolitaireError(f"the options are not those of {name}")
    _check_types(options, {option: (type(value),) for option, value in defaults.items()})
    if (deal is None) == (state["start"] is None):
        raise SolitaireError('exactly one of "deal" and "start" must be given')
    if deal is None:
        from solitaire._notation.positions import read_board

        return read_board(state["start"], name, clock=None, **options)
    if not (deal.isascii() and deal.isdigit() and len(deal) <= _LONGEST_DEAL):
        raise SolitaireError(f"{quoted(deal)} is not a deal number")
    return new_game(name, int(deal), clock=None, **options)


def check_account(state: dict[str, Any], game: Game) -> None:
    """Raise unless the tally, time and ending are possible after the game's moves."""
    for name in ("moves", "hints", "undos"):
        whole_number(f'"{name}"', state[name], 0, _HIGHEST_COUNT)
    if state["moves"] - state["undos"] != len(game.history) or state["undos"] < len(game._undone):
        raise SolitaireError("the counts of moves and undos do not match the history")
    seconds, won = state["seconds"], game.status is Status.WON
    limit = game._TIME_LIMIT_MS / 1000 or _MOST_SECONDS
    if not 0 <= seconds <= limit or (seconds == limit and (won or state["resigned"])):
        raise SolitaireError('"seconds" is not a time that this game can have taken')
    if won and state["resigned"]:
        raise SolitaireError("a won game cannot be resigned")


def pickle_state(game: Game) -> dict[str, Any]:
    attributes = {name: value for name, value in vars(game).items() if name not in _OWN_ATTRIBUTES}
    return snapshot(game) | {"loaded": game._loaded, "attributes": attributes}


def restore_pickle(game: Game, state: object) -> None:
    """Give `game` the state, or raise and leave it as it was."""
    if not isinstance(state, dict):
        raise TypeError(f"a game's state is a dict, not {type(state).__name__}")
    try:
        check_fields(state)
        _check_types(state, _PICKLE_FIELDS)
        attributes = state["attributes"]
        if not all(type(name) is str and name not in _OWN_ATTRIBUTES for name in attributes):
            raise SolitaireError("an attribute has a name that it cannot have")
        rebuilt = rebuild(state)
    except NewerVersionError as error:
        raise SolitaireError(f"the pickled game is {error}") from None
    except SolitaireError as error:
        raise SolitaireError(f"the pickled game is damaged: {error}") from None
    if not isinstance(game, type(rebuilt)):
        raise SolitaireError(f"a {type(game).__name__} cannot hold a game of {rebuilt.name}")
    resume(rebuilt, state, time.monotonic if state["timed"] else None)
    game._become(rebuilt)
    vars(game).update(attributes | vars(rebuilt), _loaded=state["loaded"])
