"""Playing a written solution.

`scanning` finds the moves among whatever else the text holds. They are played as written if that
wins. If not, `search` looks for counts that the writer left out, under each of the `habits` that
writers have about cards that go home by themselves.
"""

from dataclasses import dataclass
from typing import TypeVar

from solitaire import Game, IllegalMoveError, Move, Status
from solitaire._notation.solutions.habits import AllByHand, AsPlayed, Habit, SomeWritten
from solitaire._notation.solutions.scanning import scan
from solitaire._notation.solutions.search import Attempt, search
from solitaire._notation.solutions.written import Written
from solitaire._wording.cards import counted

AnyGame = TypeVar("AnyGame", bound=Game)

# Moves tried for each habit. A text that is legal as written gets less: it may just be unfinished.
_STEPS, _STEPS_IF_LEGAL = 60_000, 2_000
_MOST_LISTED = 20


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


def replay(game: AnyGame, text: str | bytes) -> AnyGame:
    """Play a written solution on a copy of the game, and return the copy.

    Its `history` shows how the text was read. An illegal move raises `IllegalMoveError`.
    """
    outcome = follow(game, text)
    if outcome.refusal:
        raise IllegalMoveError(str(outcome.refusal))
    assert isinstance(outcome.game, type(game))
    return outcome.game


def follow(game: Game, text: str | bytes) -> Replay:
    """Play the moves in `text` on a copy of the game, as far as they are legal."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, not {type(game).__name__}")
    written = scan(text, has_stock=not game.name.endswith("freecell"))
    strict = _as_written(game, written)
    done = strict.refusal is None and strict.game.status is Status.WON
    if done or game.status in (Status.RESIGNED, Status.TIMED_OUT):
        return strict
    best, exhausted = _best_attempt(game, written, strict)
    outcome = strict if best is None else _as_read(game, written, best)
    if outcome.refusal and strict.refusal and outcome.refusal.number != strict.refusal.number:
        outcome.notes.append(f"Read strictly as written, {strict.refusal}.")
    if outcome.refusal and not exhausted:
        outcome.notes.append("Not every count for the moves to empty columns could be tried.")
    return outcome


def _as_written(game: Game, written: list[Written]) -> Replay:
    played, refusal = game.copy(), None
    for number, entry in enumerate(written, 1):
        try:
            played.play(entry.move_in(played))
        except IllegalMoveError as error:
            refusal = Refusal(number, entry.shown, entry.line, str(error))
            break
    return Replay(played, played.history[len(game.history) :], [], refusal)


def _best_attempt(
    game: Game, written: list[Written], strict: Replay
) -> tuple[Attempt | None, bool]:
    """The best reading, if it beats the strict one, and whether every reading was tried."""
    habits: list[type[Habit]] = [AsPlayed]
    goes_home = any(entry.text.endswith("h") for entry in written)
    if goes_home and game.name.endswith("freecell") and game.options.get("auto_home") != "off":
        habits += [AllByHand, SomeWritten]
    steps = _STEPS if strict.refusal else _STEPS_IF_LEGAL
    # Whoever writes one count writes them all, so then a guessed count must lead to a win.
    has_counts = any("v" in entry.text or entry.cards for entry in written)
    guessing = [False, True] if has_counts and strict.refusal else [not has_counts]
    best, furthest, exhausted = None, len(strict.moves), True
    for guess in guessing:
        for habit in habits:
            attempt = search(habit(game), written, guess, steps)
            if attempt.wins:
                return attempt, True
            if not (guess and has_counts):
                exhausted &= attempt.exhausted or not guess
                if len(attempt.steps) > furthest:
                    best, furthest = attempt, len(attempt.steps)
    return best, exhausted


def _as_read(game: Game, written: list[Written], attempt: Attempt) -> Replay:
    played = game.copy()
    moves = tuple(step.played for step in attempt.steps if step.played)
    for move in moves:
        played.play(move)
    refusal = None
    if len(attempt.steps) < len(written):
        entry = written[len(attempt.steps)]
        refusal = Refusal(len(attempt.steps) + 1, entry.shown, entry.line, attempt.reason)
    return Replay(played, moves, _notes(written, attempt), refusal)


def _notes(written: list[Written], attempt: Attempt) -> list[str]:
    counts, skipped = [], []
    for number, (entry, step) in enumerate(zip(written, attempt.steps, strict=False), 1):
        if step.played is None:
            skipped.append(str(number))
        elif step.meant.run_to_empty and entry.leaves_count_open:
            counts.append(f"move {number} ({entry.text}) as {step.meant}")
    notes = []
    if counts:
        notes.append(f"Counts to empty columns were left out. Read {_listed(counts)}.")
    if skipped:
        notes.append(
            f"Skipped {counted(len(skipped), 'written move')} of cards that had gone home by "
            f"themselves: {_listed(skipped)}."
        )
    return notes


def _listed(items: list[str]) -> str:
    more = f" and {len(items) - _MOST_LISTED} more" if items[_MOST_LISTED:] else ""
    return ", ".join(items[:_MOST_LISTED]) + more
