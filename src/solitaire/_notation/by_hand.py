"""A game as someone sees it whose program sends no card home."""

from cardcore.freecell import FreeCellRules
from solitaire import FreeCell, Game


def by_hand(game: Game) -> Game:
    """An untimed copy without auto-home. Before the first move, it is as dealt or typed."""
    twin = game._untimed_copy()
    if game.name.endswith("freecell"):
        rules = FreeCellRules(isinstance(game, FreeCell), len(game.cells), "off")
        layout = game._layout() if twin.can_undo else game._opening_layout()
        twin._begin(rules, None, layout, None, 0)
    return twin
