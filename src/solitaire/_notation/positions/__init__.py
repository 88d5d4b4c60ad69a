"""Reading a typed position, in five steps:

1. `tokens` cuts a line into cards, empty places and words;
2. `lines` and `sheets` (or `from_json`) sort the lines into cells, foundations, stock and table;
3. `readings` lists every way to make columns of the table's lines, with `rows` to line them up;
4. `validation` holds a reading to a game's cards, and works out what the text leaves out;
5. `choosing` takes the legal position that the text supports best, and refuses a tie.
"""

from collections.abc import Mapping

from cardcore.errors import BoardError
from cardcore.layout import Layout
from solitaire._notation.decoding import decode, json_in
from solitaire._notation.files import MAX_BOARD_BYTES
from solitaire._notation.positions.choosing import choose, possible_games
from solitaire._notation.positions.from_json import sheet_from_json
from solitaire._notation.positions.sheets import sheet_from_text
from solitaire._notation.positions.validation import check_cell_count
from solitaire._variants.games import variant_named
from solitaire._variants.variant import Ruleset


def read_layout(
    text: str | bytes, game: str | None, options: Mapping[str, object]
) -> tuple[Ruleset, Layout]:
    """A typed position's rules, and its cards before automatic play."""
    if game is not None:
        game = variant_named(game).name
    text = decode(text, "the position", MAX_BOARD_BYTES, BoardError)
    sheet = sheet_from_json(document) if (document := json_in(text)) else sheet_from_text(text)
    position = choose(sheet, possible_games(sheet, game))
    ruleset = variant_named(position.name).ruleset(options)
    check_cell_count(position, ruleset.rules.cell_count)
    return ruleset, position.layout
