"""One move as a text has it."""

from typing import NamedTuple

from cardcore import Move, MoveKind
from cardcore.arguments import quoted
from cardcore.errors import IllegalMoveError
from solitaire._games.game import Game
from solitaire._wording.cards import counted


class Written(NamedTuple):
    """`text` is notation in lower case, or a misprint. `cards` is a count given in words."""

    text: str
    line: int
    cards: int | None = None

    @property
    def shown(self) -> str:
        plain = self.text.isascii() and self.text.replace(":", "").isalnum()
        return self.text if plain and len(self.text) < 10 else quoted(self.text)

    @property
    def leaves_count_open(self) -> bool:
        return self.cards is None and len(self.text) == 2 and self.text.isdigit()

    def move_in(self, game: Game) -> Move:
        """The move that this means in the game's position, read strictly. It may be illegal."""
        move = game.parse_move(self.text)
        if self.cards in (None, move.count) or move.kind is not MoveKind.COLUMN:
            return move
        assert self.cards and move.target is not None
        columns = game.columns
        if move.target < len(columns) and not columns[move.target] and self.cards <= 13:
            return Move(move.kind, move.source, move.target, self.cards, run_to_empty=True)
        game.describe(move)  # If no run fits at all, that is the better reason.
        raise IllegalMoveError(f"{counted(move.count, 'card')} would fit there, not {self.cards}")
