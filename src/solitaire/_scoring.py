"""Points and tallies."""

from dataclasses import dataclass

CARD_POINTS = 100
GOLD_POINTS = 400
TIME_BONUS = 2000
MOVE_BONUS = 10_000
MOVE_CHARGE = 100
CARDS = 52


@dataclass(frozen=True, slots=True)
class Tally:
    """What a game has taken so far. Undone moves stay in `moves`."""

    moves: int
    hints: int
    undos: int
    seconds: float

    @property
    def count(self) -> int:
        """Moves, hints and undos together: what the ranking by count compares."""
        return self.moves + self.hints + self.undos


@dataclass(frozen=True, slots=True)
class Score:
    """A game's points. Classic FreeCell has none."""

    total: int


@dataclass(frozen=True, slots=True)
class GoldScore(Score):
    """The gold game's points: `cards + gold + time_bonus + move_bonus`."""

    cards: int
    gold: int
    time_bonus: int
    move_bonus: int
    charged_moves: int


@dataclass(frozen=True, slots=True)
class WindowsScore(Score):
    """The Spider family's points: `start - penalty + runs`."""

    start: int
    penalty: int
    runs: int


def gold_score(
    *, cards_home: int, cashed: int, charged: int, milliseconds_left: int, time_limit: int
) -> GoldScore:
    parts = (
        CARD_POINTS * cards_home,
        GOLD_POINTS * cashed,
        TIME_BONUS * milliseconds_left * cards_home // (time_limit * CARDS),
        max(0, MOVE_BONUS - MOVE_CHARGE * charged) if cards_home == CARDS else 0,
    )
    return GoldScore(sum(parts), *parts, charged)


def windows_score(moves_and_undos: int, finished_runs: int) -> WindowsScore:
    start, runs = 500, 100 * finished_runs
    return WindowsScore(start - moves_and_undos + runs, start, moves_and_undos, runs)
