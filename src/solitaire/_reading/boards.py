"""`read_board`: a game from a typed position."""

import time
from collections.abc import Callable
from typing import Unpack

from solitaire._games.game import Game, open_game
from solitaire._notation.positions import read_layout
from solitaire._variants.types import GameName, Options


def read_board(
    text: str | bytes,
    game: GameName | None = None,
    *,
    clock: Callable[[], float] | None = time.monotonic,
    **options: Unpack[Options],
) -> Game:
    """A game that starts from a typed position. `game` names the rules if the text does not.

    A text that is wrong, or that could mean two positions, raises `BoardError`.

    >>> read_board(new_game("pouchikha", 1).to_text())
    <pouchikha, a typed position, 0 moves in, playing>
    """
    ruleset, layout = read_layout(text, game, options)
    return open_game(ruleset, None, layout, clock)
