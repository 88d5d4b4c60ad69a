"""Playing a written solution."""

from dataclasses import dataclass
from typing import TypeVar

from solitaire import Game, IllegalMoveError, Move

AnyGame = TypeVar("AnyGame", bound=Game)


@dataclass(frozen=True, slots=True)
class Refusal:
    """The first written move that cannot be played. Moves and lines count from 1."""

    number: int
    move: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"move {self.number} ({self.move}, line {self.line}) is illegal: {self.reason}"


@dataclass(frozen=True, slots=True)
class Replay:
    """How far a solution went: the game then, the moves played, and how they were read."""

    game: Game
    moves: tuple[Move, ...]
    notes: list[str]
    refusal: Refusal | None


def follow(game: Game, text: str | bytes) -> Replay:
    """Play the moves in `text` on a copy of the game, as far as they are legal."""
    lines = (text if isinstance(text, str) else text.decode(errors="replace")).splitlines()
    words = [(line, word) for line, row in enumerate(lines, 1) for word in row.split()]
    played, refusal = game.copy(), None
    for number, (line, word) in enumerate(words, 1):
        try:
            played.play(word)
        except IllegalMoveError as error:
            refusal = Refusal(number, word, line, str(error))
            break
    return Replay(played, played.history[len(game.history) :], [], refusal)


def replay(game: AnyGame, text: str | bytes) -> AnyGame:
    """Play the moves in `text` on a copy of the game, and return the copy."""
    outcome = follow(game, text)
    if outcome.refusal:
        raise IllegalMoveError(str(outcome.refusal))
    assert isinstance(outcome.game, type(game))
    return outcome.game
