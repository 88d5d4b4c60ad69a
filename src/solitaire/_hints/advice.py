"""`Game.hint`: who is asked, and what counts in the tally."""

from cardcore.arguments import flag
from cardcore.session import Status
from solitaire._game import Game
from solitaire._hints.fair import fair_hint
from solitaire._hints.hint import Hint
from solitaire._hints.solved import solved_hint
from solitaire._solving.solve import require_known_cards
from solitaire._solving.verdict import Verdict
from solitaire._spider import SpiderFamily

_ENDED = {
    Status.WON: Hint(None, "the game is already won", Verdict.WINNABLE),
    Status.RESIGNED: Hint(None, "the game is over: you resigned", Verdict.UNWINNABLE),
    Status.TIMED_OUT: Hint(None, "the game is over: time ran out", Verdict.UNWINNABLE),
}


def give_hint(game: Game, peek: bool) -> Hint:
    if flag("peek", peek):
        require_known_cards(game)
    if (status := game.status) in _ENDED:
        return _ENDED[status]
    hint = fair_hint(game) if isinstance(game, SpiderFamily) and not peek else solved_hint(game)
    if (status := game.status) in _ENDED:  # The clock ran on during the search.
        return _ENDED[status]
    game._count_hint()
    return hint
