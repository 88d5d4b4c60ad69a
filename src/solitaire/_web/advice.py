"""What the solver tells a player. These run in a pool, on a game that nobody else holds."""

from typing import Any

from solitaire import Game, SolitaireError, Verdict, solve
from solitaire._web.gestures import gesture
from solitaire._web.views import frames
from solitaire._wording.cards import counted

_MEMORY_MB = 256
_OUTLOOKS = {
    Verdict.WINNABLE: "yes, this game can still be won",
    Verdict.UNWINNABLE: "no, this game cannot be won from here",
    Verdict.UNKNOWN: "the solver found no win in the time that it had, but there may be one",
}
_UNKNOWN_CARDS = "the solver needs every card, and this position was typed with ?? in it"


def hint(game: Game) -> dict[str, Any]:
    """A move and its reason, from the visible cards alone."""
    trial = game.copy()
    advice = game.hint()
    return {
        "move": None if advice.move is None else gesture(advice.move),
        "words": None if advice.move is None else trial.describe(advice.move),
        "reason": advice.reason,
    }


def outlook(game: Game, seconds: float) -> dict[str, Any]:
    """Whether the game can be won. The search sees every card, so its move stays here."""
    _require_every_card(game)
    advice = game.hint(peek=True)
    verdict = advice.verdict
    if verdict is Verdict.UNKNOWN:
        verdict = solve(game, seconds=seconds, memory_mb=_MEMORY_MB).verdict
    words = _OUTLOOKS[verdict]
    if advice.undos:
        words += f"; undo {counted(advice.undos, 'move')} and it can"
    return {"verdict": verdict, "undos": advice.undos, "words": words}


def solution(start: Game, seconds: float) -> dict[str, Any]:
    """The best line that the solver finds from the opening."""
    _require_every_card(start)
    goal = start._ruleset.variant.goals[-1]
    result = solve(start, goal, seconds, memory_mb=_MEMORY_MB)
    return {
        "verdict": result.verdict,
        "score": result.score,
        "optimal": result.optimal,
        "frames": frames(start, result.moves) if result.verdict is Verdict.WINNABLE else [],
    }


def _require_every_card(game: Game) -> None:
    if "??" in game.to_text(reveal=True):
        raise SolitaireError(_UNKNOWN_CARDS)
