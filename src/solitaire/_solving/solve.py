"""The public `solve`: its arguments, and the order of its work."""

from collections.abc import Callable
from math import inf
from numbers import Real

from cardcore.arguments import one_of, whole_number
from cardcore.errors import SolitaireError
from cardcore.session import Status
from solitaire._freecell import FreeCell
from solitaire._game import Game
from solitaire._solving import freecell, spider
from solitaire._solving.deciding import decide
from solitaire._solving.improving import improve
from solitaire._solving.job import Job
from solitaire._solving.result import SolveResult
from solitaire._solving.verdict import Verdict
from solitaire._spider import SpiderFamily

GOALS = ("win", "shortest", "score")
DEFAULT_SECONDS = 10.0
_LONGEST_SECONDS = 1e9


def solve(
    game: Game,
    goal: str = "win",
    seconds: float | None = None,
    max_positions: int | None = None,
    threads: int = 1,
    memory_mb: int = 512,
    *,
    progress: Callable[[SolveResult], object] | None = None,
) -> SolveResult:
    """Search for a win from the game's present position, seeing every card.

    `goal` is "win" for any, "shortest" for the fewest moves, or "score" for the gold game's most
    points. The first limit reached stops the search; with neither, that is ten seconds. `progress`
    gets the result so far whenever it improves, and about ten times a second.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, not {type(game).__name__}")
    if one_of("goal", goal, GOALS) == "score" and not isinstance(game, FreeCell):
        raise SolitaireError(f'the goal "score" is only for freecell, not {game.name}')
    require_known_cards(game)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a callable or None, not {type(progress).__name__}")
    if seconds is None and max_positions is None:
        seconds = DEFAULT_SECONDS
    job = Job(
        game,
        inf if seconds is None else _checked_seconds(seconds),
        inf if max_positions is None else whole_number("max_positions", max_positions, 0, 1 << 62),
        whole_number("threads", threads, 1, 64),
        whole_number("memory_mb", memory_mb, 1, 1 << 24) << 20,
        progress,
    )
    status = game.status
    if status is Status.PLAYING:
        search(job, goal)
    elif status is Status.WON:
        job.verdict, job.optimal = Verdict.WINNABLE, goal != "win"
    else:
        job.verdict = Verdict.UNWINNABLE  # No move is legal.
    return job.result()


def search(job: Job, goal: str) -> None:
    """Work on a job whose game is not yet won."""
    family = spider if isinstance(job.game, SpiderFamily) else freecell
    if job.verdict is Verdict.UNKNOWN:
        decide(job, family.win_plan(job.game))
    if goal != "win" and job.verdict is Verdict.WINNABLE:
        improve(job, family.best_plan(job.game, goal))


def require_known_cards(game: Game) -> None:
    if isinstance(game, SpiderFamily) and game._layout().has_unknown_cards:
        raise SolitaireError(
            "solving needs every card, and this position has ?? cards: "
            "`solitaire hint` gives advice without them"
        )


def _checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, (float, int, Real)):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if seconds != seconds or seconds < 0:
        raise SolitaireError("seconds must be 0 or more")
    return float(seconds) if seconds < _LONGEST_SECONDS else inf
