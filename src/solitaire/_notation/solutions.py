"""Playing a written solution."""

from typing import TypeVar

from solitaire._game import Game

AnyGame = TypeVar("AnyGame", bound=Game)


def replay(game: AnyGame, text: str) -> AnyGame:
    """Play the moves in `text` on a copy of the game, and return the copy."""
    played = game.copy()
    for word in text.split():
        played.play(word)
    return played
