"""What all seven games share, over the compiled session."""

from __future__ import annotations

import os

from cardcore import Card, Move
from cardcore.arguments import flag
from cardcore.cards import RANK_LETTERS
from cardcore.errors import IllegalMoveError
from cardcore.session import Session
from solitaire._notation.moves import parse_move
from solitaire._notation.writing import position_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, ClassVar, Self, TypeAlias

    from cardcore.layout import Layout
    from cardcore.rules import Rules
    from solitaire._hints.hint import Hint
    from solitaire._notation.files import FilePath
    from solitaire._scoring import Score, Tally

    Clock: TypeAlias = Callable[[], float] | None


class Game(Session):
    """A game in progress. Make one with a subclass, `new_game` or `read_board`."""

    __module__ = "solitaire"

    _DEFAULT_OPTIONS: ClassVar[dict[str, Any]] = {}
    _TIME_LIMIT_MS: ClassVar[int] = 0
    _loaded = False
    # The rest of the win that hints are following, by position. Replaced, never changed in place.
    _winning_lines: Mapping[str, list[Move]] = {}

    def __init__(self) -> None:
        raise TypeError("Game is a base class: use new_game, or a class such as FreeCell")

    def _open(
        self,
        name: str,
        rules: Rules,
        options: dict[str, Any],
        deal: int | None,
        clock: Clock,
        layout: Layout | None = None,
    ) -> None:
        if deal is None and layout is None:
            deal = int.from_bytes(os.urandom(8)) % (2**31 - 1) + 1
        self._begin(rules, deal, layout, clock, self._TIME_LIMIT_MS)
        self._name = name
        self._deal = None if deal is None else int(deal)
        self._options = options

    @property
    def name(self) -> str:
        """The name that `new_game` takes."""
        return self._name

    @property
    def deal(self) -> int | None:
        """The deal's number, or None for a typed position."""
        return self._deal

    @property
    def options(self) -> dict[str, Any]:
        """The options, as `new_game` and `read_board` take them."""
        return dict(self._options)

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each column from its deepest card. A face-down card is `Card.HIDDEN`."""
        return self._layout().as_seen().columns

    @property
    def cells(self) -> tuple[Card | None, ...]:
        """The free cells. An empty one is None."""
        return self._layout().cells

    @property
    def stock(self) -> tuple[Card, ...]:
        """A `Card.HIDDEN` for each card still to be dealt."""
        return (Card.HIDDEN,) * len(self._layout().stock)

    @property
    def foundations(self) -> tuple[tuple[Card, ...], ...]:
        """The four home piles, in the order H C D S, each from its ace."""
        return tuple(
            tuple(Card(rank + suit) for rank in RANK_LETTERS[:count])
            for suit, count in self._layout().home.items()
        )

    @property
    def tally(self) -> Tally:
        """Moves, hints, undos and seconds so far."""
        from solitaire._scoring import Tally

        seconds, _ = self._elapsed()
        return Tally(*self._counts, seconds)

    @property
    def score(self) -> Score:
        """The points if the game ended now: `total`, and its parts."""
        from solitaire._scoring import Score

        return Score(0)

    @property
    def ranked(self) -> bool:
        """Whether the game counts for rankings."""
        return (
            self._deal is not None
            and self._timed
            and self._options == self._DEFAULT_OPTIONS
            and not self._loaded
        )

    def parse_move(self, text: str) -> Move:
        """The `Move` that a piece of notation means in this position, legal or not."""
        return parse_move(self, text)

    def describe(self, move: Move | str) -> str:
        """A legal move in words, naming the cards."""
        from solitaire._wording.moves import describe

        if not isinstance(move, Move):
            move = self.parse_move(move)
        if rule := self._refusal(move):
            raise IllegalMoveError(self._explain(move, rule))
        return describe(self, move)

    def _explain(self, move: Move, rule: str) -> str:
        from solitaire._wording.refusals import explain

        return explain(self, move, rule)

    def hint(self, peek: bool = False) -> Hint:
        """A move and the reason for it. Without `peek`, no hidden card is used.

        It counts in the tally, unless the game is over.
        """
        from solitaire._hints.advice import give_hint

        return give_hint(self, peek)

    def to_text(self, reveal: bool = False) -> str:
        """The position as `read_board` reads it. Hidden cards are `??` unless `reveal`."""
        layout = self._layout()
        return position_text(self._name, layout if flag("reveal", reveal) else layout.as_seen())

    def save(self, path: FilePath) -> None:
        """Write the whole game to a file, for `solitaire.load`. A failure leaves the old file."""
        from solitaire._notation.saved_games import save

        save(self, path)

    def copy(self) -> Self:
        """An independent game with the same history, tally and time, on the same clock."""
        twin = type(self).__new__(type(self))
        twin._become(self)
        twin.__dict__.update(self.__dict__)
        return twin

    def _untimed_copy(self) -> Self:
        """A copy to try moves on: no clock, and open again after a time-out or resignation."""
        twin = self.copy()
        twin._stop_time()
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        from copy import deepcopy

        twin = memo[id(self)] = self.copy()
        twin.__dict__.update(deepcopy(self.__dict__, memo))
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        from copyreg import __newobj__  # type: ignore[attr-defined]

        return __newobj__, (type(self),), self.__getstate__()

    def __getstate__(self) -> dict[str, object]:
        from solitaire._snapshots import pickle_state

        return pickle_state(self)

    def __setstate__(self, state: object) -> None:
        from solitaire._snapshots import restore_pickle

        restore_pickle(self, state)

    def __str__(self) -> str:
        from solitaire._drawing.table import plain_table

        return plain_table(self)

    def __rich__(self) -> object:
        from solitaire._drawing.table import coloured_table

        return coloured_table(self)

    def _repr_svg_(self) -> str:
        from solitaire._drawing.svg import svg_table

        return svg_table(self)

    def __repr__(self) -> str:
        start = "a typed position" if self._deal is None else f"deal {self._deal}"
        moves = len(self.history)
        return f"<{self._name}, {start}, {moves} move{'s' * (moves != 1)} in, {self.status}>"
