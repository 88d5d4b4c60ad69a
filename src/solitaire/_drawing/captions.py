"""The words around a picture of the table."""

import math

from solitaire import FreeCell, Game, Status
from solitaire._wording.cards import counted


def title(game: Game) -> str:
    return game.name if game.deal is None else f"{game.name}, deal {game.deal}"


def stock_size(game: Game) -> str:
    """`50 cards, 5 deals`."""
    cards = len(game.stock)
    deals = math.ceil(cards / len(game.columns))
    return f"{counted(cards, 'card')}, {counted(deals, 'deal')}" if cards else "empty"


def standing(game: Game) -> str:
    """Moves, points and time, and the status of a game that cannot go on."""
    tally = game.tally
    parts = [counted(tally.moves, "move")]
    parts += [counted(n, noun) for n, noun in ((tally.hints, "hint"), (tally.undos, "undo")) if n]
    if game.name != "classic-freecell":
        parts.append(f"score {game.score.total}")
    if isinstance(game, FreeCell) and (left := game.time_left) is not None:
        parts.append(f"{_minutes(math.ceil(left))} left")
    elif game._timed:
        parts.append(f"time {_minutes(int(tally.seconds))}")
    if game.status is not Status.PLAYING:
        parts.append(game.status.replace("-", " "))
    return ", ".join(parts)


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
