"""Reading a typed position, in five steps:

1. `tokens` cuts a line into cards, empty places and words;
2. `lines` and `sheets` (or `from_json`) sort the lines into cells, foundations, stock and table;
3. `readings` lists every way to make columns of the table's lines, with `rows` to line them up;
4. `validation` holds a reading to a game's cards, and works out what the text leaves out;
5. `choosing` takes the legal position that the text supports best, and refuses a tie.
"""

import time
from collections.abc import Callable
from typing import Any

from cardcore.arguments import one_of
from solitaire import GAME_NAMES, BoardError, Game, new_game
from solitaire._catalog import game_from_layout
from solitaire._notation.decoding import decode, json_in
from solitaire._notation.files import MAX_BOARD_BYTES
from solitaire._notation.positions.choosing import choose, possible_games
from solitaire._notation.positions.from_json import sheet_from_json
from solitaire._notation.positions.sheets import sheet_from_text
from solitaire._notation.positions.validation import check_cell_count


def read_board(
    text: str | bytes,
    game: str | None = None,
    *,
    clock: Callable[[], float] | None = time.monotonic,
    **options: Any,
) -> Game:
    """A game that starts from a typed position. `game` names the rules if the text does not.

    A text that is wrong, or that could mean two positions, raises `BoardError`.
    """
    if game is not None:
        game = one_of("the game", game, GAME_NAMES)
    text = decode(text, "the position", MAX_BOARD_BYTES, BoardError)
    sheet = sheet_from_json(document) if (document := json_in(text)) else sheet_from_text(text)
    position = choose(sheet, possible_games(sheet, game))
    check_cell_count(position, len(new_game(position.name, 1, clock=None, **options).cells))
    return game_from_layout(position.name, position.layout, clock=clock, **options)
