"""`grade`: a model's opinion of a position, from things that a player would feel."""

from dataclasses import dataclass
from enum import StrEnum

from cardcore.arguments import whole_number
from cardcore.casual import play_casually
from cardcore.layout import Layout
from solitaire._catalog import game_from_layout
from solitaire._freecell import ClassicFreeCell
from solitaire._game import Game
from solitaire._solving.solve import require_known_cards, solve
from solitaire._solving.verdict import Verdict

CASUAL_GAMES = 150
_POSITIONS = 150_000
# What each free cell that a classic deal can do without adds to its ease.
_EASE_OF_A_SPARE_CELL = 0.03

# The ease below which a game's deals are hard, and from which they are easy: the thirds of deals
# with default options. `python benches/grades.py --calibrate` prints them.
THIRDS = {
    "freecell": (0.3255, 0.6802),
    "classic-freecell": (0.1672, 0.5805),
    "spider1": (0.4571, 0.5906),
    "spider2": (0.2041, 0.2348),
    "spider4": (0.1090, 0.1273),
    "pouchikha": (0.0731, 0.0982),
    "childrens-pouchikha": (0.1436, 0.2372),
}


class Difficulty(StrEnum):
    """Each holds about a third of a game's deals."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Grade:
    """How hard a position is, and the measures behind that. A lost position is hard.

    `win_rate` and `progress` are a simple, fallible player's: the share of its games that it wins,
    and how far it gets on average, from 0 to 1. `fewest_cells` is the fewest free cells with which
    a classic position was won. `ease` sums these up, and decides the difficulty. `moves` is the
    length of the shortest win that a brief search found.
    """

    difficulty: Difficulty
    ease: float
    win_rate: float
    progress: float
    fewest_cells: int | None
    verdict: Verdict
    moves: int | None


def grade(game: Game, seed: int = 0) -> Grade:
    """Grade the game's present position. `seed` decides the fallible player's mistakes."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, not {type(game).__name__}")
    require_known_cards(game)
    table = game._untimed_copy()
    ease, win_rate, progress, cells = measure(table, whole_number("seed", seed, 0, 2**63))
    result = solve(table, "shortest", max_positions=_POSITIONS)
    lost = result.verdict is Verdict.UNWINNABLE
    return Grade(
        Difficulty.HARD if lost else difficulty_of(table.name, ease),
        ease,
        win_rate,
        progress,
        cells,
        result.verdict,
        len(result.moves) if result.verdict is Verdict.WINNABLE else None,
    )


def measure(game: Game, seed: int = 0) -> tuple[float, float, float, int | None]:
    """A Grade's `ease`, `win_rate`, `progress` and `fewest_cells`."""
    win_rate, progress = play_casually(game, CASUAL_GAMES, seed)
    cells = _fewest_cells(game) if isinstance(game, ClassicFreeCell) else None
    spare = 0 if cells is None else len(game.cells) - cells
    return (win_rate + progress) / 2 + _EASE_OF_A_SPARE_CELL * spare, win_rate, progress, cells


def difficulty_of(name: str, ease: float) -> Difficulty:
    hard_below, easy_from = THIRDS[name]
    if ease < hard_below:
        return Difficulty.HARD
    return Difficulty.MEDIUM if ease < easy_from else Difficulty.EASY


def _fewest_cells(game: ClassicFreeCell) -> int | None:
    layout = game._layout()
    held = tuple(card for card in layout.cells if card is not None)
    packed = Layout(layout.columns, cells=held, home=layout.home)
    for cells in range(len(held), len(layout.cells) + 1):
        smaller = game_from_layout(game.name, packed, clock=None, cells=cells)
        if solve(smaller, max_positions=_POSITIONS).verdict is Verdict.WINNABLE:
            return cells
    return None
