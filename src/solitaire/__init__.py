"""FreeCell, Spider and Pouchikha on a compiled core.

Public are the names in `__all__` and the modules `solitaire.strategies` and `solitaire.rl`.
"""

from cardcore import Card, Move, MoveKind
from cardcore.errors import BoardError, IllegalMoveError, SolitaireError
from cardcore.perft import perft
from cardcore.session import Status
from solitaire._catalog import GAME_NAMES, new_game
from solitaire._freecell import ClassicFreeCell, FreeCell
from solitaire._game import Game
from solitaire._spider import Pouchikha, Spider

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire._grading.grade import Difficulty, Grade, grade
    from solitaire._grading.winnable import winnable_deal
    from solitaire._hints.hint import Hint
    from solitaire._notation.positions import read_board
    from solitaire._notation.saved_games import load
    from solitaire._notation.solutions import replay
    from solitaire._scoring import GoldScore, Score, Tally, WindowsScore
    from solitaire._solving.result import SolveResult
    from solitaire._solving.solve import solve
    from solitaire._solving.verdict import Verdict
    from solitaire._surveys.summary import SurveySummary
    from solitaire._surveys.survey import survey

    __version__: str

__all__ = [
    "GAME_NAMES",
    "BoardError",
    "Card",
    "ClassicFreeCell",
    "Difficulty",
    "FreeCell",
    "Game",
    "GoldScore",
    "Grade",
    "Hint",
    "IllegalMoveError",
    "Move",
    "MoveKind",
    "Pouchikha",
    "Score",
    "SolitaireError",
    "SolveResult",
    "Spider",
    "Status",
    "SurveySummary",
    "Tally",
    "Verdict",
    "WindowsScore",
    "grade",
    "load",
    "new_game",
    "perft",
    "read_board",
    "replay",
    "solve",
    "survey",
    "winnable_deal",
]

# These load on first use: `re`, `typing` and `dataclasses` would triple the time of the import.
_MODULE_OF = {
    "Difficulty": "_grading.grade",
    "Grade": "_grading.grade",
    "grade": "_grading.grade",
    "winnable_deal": "_grading.winnable",
    "SurveySummary": "_surveys.summary",
    "survey": "_surveys.survey",
    "Hint": "_hints.hint",
    "SolveResult": "_solving.result",
    "Verdict": "_solving.verdict",
    "solve": "_solving.solve",
    "GoldScore": "_scoring",
    "Score": "_scoring",
    "Tally": "_scoring",
    "WindowsScore": "_scoring",
    "load": "_notation.saved_games",
    "read_board": "_notation.positions",
    "replay": "_notation.solutions",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            from importlib.metadata import version

            return version("cardcore")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'solitaire' has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(f"solitaire.{_MODULE_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])
