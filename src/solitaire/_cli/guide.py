"""What `solitaire play` tells the player about moves and words."""

from solitaire import Game, Status

_COLUMN_MOVES = [
    ("35", "from column 3 to column 5: the run that fits, or one card if 5 is empty"),
    ("35v4", "4 cards to the empty column 5 (va to vd are 10 to 13 cards)"),
]
_FREECELL_MOVES = [
    ("3a, a3", "from column 3 to cell a, and back"),
    ("3h, ah", "home from column 3, from cell a"),
]
_GOLD_MOVES = [
    ("3g, ag", "activate the gold card in column 3, in cell a; and then"),
    ("gh", "cash it, or"),
    ("g:4H, g3:2", "extract 4♥, or the second card from the top of column 3"),
]
_SPIDER_MOVES = [("deal, d", "deal from the stock")]
_WORDS = [
    ("hint, h", "suggest a move, and say why"),
    ("moves, m", "list the legal moves"),
    ("undo, u", "take a move back; redo, r makes it again"),
    ("restart", "the same cards again; new or new NUMBER deals others"),
    ("save FILE", "keep the game; load FILE, or solitaire play FILE, goes on with it"),
    ("resign", "give up"),
    ("quit, q", "leave"),
]
_ENDINGS = {
    Status.WON: "You won! Type new for another deal, or quit.",
    Status.STUCK: "No move is left. You can undo, restart or quit.",
    Status.TIMED_OUT: "Time ran out. Type restart, new or quit.",
    Status.RESIGNED: "You resigned. Type restart, new or quit.",
}


def reminder(game: Game) -> str:
    """Two lines that stay under the table."""
    variant, moves = game._ruleset.variant, "35 column 3 to 5, "
    if not variant.has_stock:
        moves += "3a to cell a, 3h home" + ", 3g activate gold" * variant.has_gold
    else:
        moves += "35v4 four cards to an empty column, deal"
    return f"Moves: {moves}\nWords: hint, undo, redo, restart, moves, save FILE, help, quit"


def full_help(game: Game) -> str:
    variant = game._ruleset.variant
    own = _SPIDER_MOVES if variant.has_stock else _FREECELL_MOVES
    entries = _COLUMN_MOVES + own + _GOLD_MOVES * variant.has_gold + _WORDS
    lines = [f"  {typed:<12}{meaning}" for typed, meaning in entries]
    return "\n".join(["Type one move or several, then Enter. Enter alone redraws.", *lines])


def prompt_line(game: Game) -> str:
    """What the position calls for, if it is not simply another move."""
    if game.status in _ENDINGS:
        return _ENDINGS[game.status]
    if game.gold_active:
        return "Gold is active: cash it (gh), or extract a lit card (such as g:4H or g3:2)."
    return ""
