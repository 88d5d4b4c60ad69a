"""Search for a win, the shortest win or the best score.

Exit 0: winnable. Exit 1: proven unwinnable. Exit 3: unknown. Ctrl-C prints the best so far.
"""

import sys
from argparse import ArgumentParser, Namespace

from solitaire import Game, SolveResult, Verdict, solve
from solitaire._cli.arguments import add_game_arguments, add_json_flag
from solitaire._cli.opening import open_game
from solitaire._cli.output import draw, say, say_json
from solitaire._solving.solve import GOALS
from solitaire._wording.cards import counted

_EXIT_STATUS = {Verdict.WINNABLE: 0, Verdict.UNWINNABLE: 1, Verdict.UNKNOWN: 3}
_SECONDS_BEFORE_PROGRESS = 0.5
_SECONDS_BETWEEN_LOG_LINES = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add_search_flags(parser)
    parser.add_argument("--threads", metavar="N", type=int, default=1, help="default 1")
    parser.add_argument("--boards", action="store_true", help="show the table after each move")
    add_json_flag(parser)


def add_search_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--goal",
        choices=GOALS,
        default="win",
        help="any win (default), the fewest moves, or freecell's most points",
    )
    parser.add_argument("--seconds", metavar="S", type=float, help="for a deal (default 10)")
    parser.add_argument(
        "--max-positions", metavar="N", type=int, help="a limit that is the same on every machine"
    )
    parser.add_argument(
        "--memory-mb", metavar="MB", type=int, default=512, help="for a deal (default 512)"
    )


def run(arguments: Namespace) -> int:
    opened = open_game(arguments)
    opened.require_not_given_up("solve")
    game = opened.game
    progress = _Progress()
    interrupted = False
    try:
        result = solve(
            game,
            arguments.goal,
            arguments.seconds,
            arguments.max_positions,
            arguments.threads,
            arguments.memory_mb,
            progress=progress.show,
        )
    except KeyboardInterrupt:
        result, interrupted = progress.latest, True
    finally:
        progress.clear()
    if arguments.json:
        say_json(_report(result) | opened.members())
    else:
        say(_verdict(result, arguments.goal, interrupted), "bold")
        if result.moves and arguments.goal == "win" and "score" in game._ruleset.variant.goals:
            say("This is the first win found. For the best score, add --goal score.")
        opened.state("solve")
        positions = f"{result.positions:,} position{'s' * (result.positions != 1)}"
        say(f"Searched {positions} in {result.seconds:.2f} s.", "dim")
        _list_moves(game, result, arguments.boards)
    return _EXIT_STATUS[result.verdict]


class _Progress:
    """Keeps the latest result, and shows it on standard error: in place on a terminal."""

    def __init__(self) -> None:
        self.latest = SolveResult(Verdict.UNKNOWN, [], None, False, 0, 0.0)
        self._in_place = sys.stderr.isatty()
        self._due = _SECONDS_BEFORE_PROGRESS if self._in_place else _SECONDS_BETWEEN_LOG_LINES
        self._width = 0

    def show(self, result: SolveResult) -> None:
        self.latest = result
        if result.seconds < self._due:
            return
        best = f"best so far: {_size(result)}" if result.moves else "no win yet"
        line = f"{result.seconds:.1f} s, {result.positions:,} positions, {best}"
        if self._in_place:
            self._width = max(self._width, len(line))
            print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        else:
            self._due += _SECONDS_BETWEEN_LOG_LINES
            print(line, file=sys.stderr)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width + len('^C')}}\r", end="", file=sys.stderr, flush=True)


def _size(result: SolveResult) -> str:
    moves = counted(len(result.moves), "move")
    return moves if result.score is None else f"{moves}, scoring {result.score:,}"


def _verdict(result: SolveResult, goal: str, interrupted: bool) -> str:
    if result.verdict is Verdict.UNWINNABLE:
        return "Unwinnable: it is proven that no line wins."
    if result.verdict is Verdict.UNKNOWN:
        advice = "" if interrupted else " Try more with --seconds."
        return f"Unknown: the search stopped with neither a win nor a proof.{advice}"
    if not result.moves:
        return "The game is already won."
    text = f"Winnable in {_size(result)}{'' if result.score is None else ' before the time bonus'}."
    if goal == "win":
        return text
    best = "the shortest win" if goal == "shortest" else "the best score"
    return f"{text} {'Proven' if result.optimal else 'Not proven'} to be {best}."


def _list_moves(game: Game, result: SolveResult, boards: bool) -> None:
    for number, move in enumerate(result.moves, 1):
        if boards or number == 1:
            say()
        say(f"{number:4}. {move!s:6} {game.describe(move)}")
        game.play(move)
        if boards:
            draw(game)


def _report(result: SolveResult) -> dict[str, object]:
    return {
        "verdict": result.verdict,
        "moves": [str(move) for move in result.moves],
        "score": result.score,
        "optimal": result.optimal,
        "positions": result.positions,
        "seconds": result.seconds,
    }
