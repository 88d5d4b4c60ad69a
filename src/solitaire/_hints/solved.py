"""Hints from the solver, which sees every card."""

from time import monotonic

from cardcore import Move
from cardcore.session import Status
from solitaire._freecell import FreeCell
from solitaire._game import Game
from solitaire._hints.fair import fair_hint
from solitaire._hints.hint import Hint
from solitaire._hints.line_reasons import reason_for
from solitaire._solving.freecell import estimate
from solitaire._solving.job import Job
from solitaire._solving.solve import search
from solitaire._solving.verdict import Verdict
from solitaire._spider import SpiderFamily
from solitaire._wording.cards import counted

_SECONDS_TO_DECIDE = 0.12
_SECONDS_IN_ALL = 0.18
# A first win wanders. These go to finding a line that a player would be glad to follow.
_POSITIONS_TO_IMPROVE = 30_000
_POSITIONS_FOR_AN_UNDO = 10_000
_REMEMBERED_POSITIONS = 2000


def solved_hint(game: Game) -> Hint:
    deadline = monotonic() + _SECONDS_IN_ALL
    position = game.to_text(reveal=True)
    if position not in game._winning_lines:
        job = Job(game, _SECONDS_TO_DECIDE)
        search(job, "win")
        if job.verdict is Verdict.UNWINNABLE:
            return _lost(game, deadline)
        if job.verdict is Verdict.UNKNOWN:
            return _best_guess(game)
        job.deadline, job.max_positions = deadline, job.positions + _POSITIONS_TO_IMPROVE
        search(job, "score" if isinstance(game, FreeCell) else "shortest")
        game._winning_lines = _lines_along(game, job.moves)
    line = game._winning_lines[position]
    return Hint(line[0], reason_for(game, line), Verdict.WINNABLE)


def _lines_along(game: Game, moves: list[Move]) -> dict[str, list[Move]]:
    """The rest of a win from each position on it.

    Two searches might each send the player to the other's start. Keeping to one line cannot circle.
    """
    table = game._untimed_copy()
    lines = {}
    for index, move in enumerate(moves):
        lines[table.to_text(reveal=True)] = moves[index:]
        table.play(move)
    return lines


def _lost(game: Game, deadline: float) -> Hint:
    why = "no move is left" if game.status is Status.STUCK else "this game can no longer be won"
    undos, never_winnable = _undos_to_a_win(game, deadline)
    if undos is not None:
        why += f"; undo {counted(undos, 'move')} and it can be won again"
    elif never_winnable:
        why = "this game cannot be won" + (", and never could" if game.can_undo else "")
    return Hint(None, why, Verdict.UNWINNABLE, undos)


def _undos_to_a_win(game: Game, deadline: float) -> tuple[int | None, bool]:
    """The fewest undos known to reach a winnable position, and whether the start is proven lost.

    What follows a lost position is lost, so it steps back ever further, and then bisects.
    """
    played = len(game.history)
    lost, winnable, verdict = 0, None, Verdict.UNWINNABLE
    earliest_lost = game._untimed_copy()
    while lost < (played if winnable is None else winnable - 1):
        if monotonic() > deadline:
            return winnable, False
        undos = min(played, 2 * lost + 1) if winnable is None else (lost + winnable) // 2
        table = earliest_lost.copy()
        for _ in range(undos - lost):
            table.undo()
        job = Job(table, deadline - monotonic(), _POSITIONS_FOR_AN_UNDO)
        search(job, "win")
        verdict = job.verdict
        if verdict is Verdict.WINNABLE:
            winnable = undos
        else:
            lost, earliest_lost = undos, table
    return winnable, winnable is None and verdict is Verdict.UNWINNABLE


def _best_guess(game: Game) -> Hint:
    """The move that looks best among those that lead somewhere new."""
    if isinstance(game, SpiderFamily):
        hint = fair_hint(game)
        return Hint(hint.move, f"{hint.reason} (no win was found in time)", hint.verdict)
    table = game._untimed_copy()
    seen = {table.key()}
    while table.can_undo and len(seen) < _REMEMBERED_POSITIONS:
        table.undo()
        seen.add(table.key())
    table = game._untimed_copy()
    choices = {}
    for move in table.legal_moves():
        table.play(move)
        if table.key() not in seen:
            choices[move] = (table.status is Status.STUCK, estimate(table))
        table.undo()
    if not choices:
        return Hint(None, "no win was found in time, and every move leads back: try an undo")
    move = min(choices, key=choices.__getitem__)
    return Hint(move, f"{reason_for(game, [move])} (no win was found in time)")
