"""Mutants that were written after the last tuning, and not run before. Tune nothing on them."""

from .engine import CLASSIC, FREECELLS, GOLD, POUCHIKHAS, SPIDERS, TWO_DECKS, Mutant

_EMPTY_COLUMNS = "places += [COLUMN_NAMES[i] for i, each in enumerate(columns) if not each]"
_FINISHED = "column[-13:] in whole_runs"

_FREECELL = [
    Mutant(
        "a king cannot go to a cell",
        FREECELLS,
        "if held is None:\n                    yield",
        'if held is None and card[0] != "K":\n                    yield',
    ),
    Mutant(
        "only the longest run goes to an empty column",
        FREECELLS,
        "takes_it = not onto or self.fits(column[-count], onto[-1])",
        "takes_it = self.fits(column[-count], onto[-1]) if onto "
        "else count == min(self.run_length(column), self.longest_run(target))",
    ),
    Mutant("doubling stops at eight cards", CLASSIC, "limit *= 2", "limit = min(8, 2 * limit)"),
    Mutant(
        "safety asks all three other suits",
        FREECELLS,
        'others = "CS" if is_red(card) else "DH"',
        'others = "HCDS".replace(suit(card), "")',
    ),
    Mutant(
        "extracted gold fills no column", GOLD, _EMPTY_COLUMNS, _EMPTY_COLUMNS + " * (card != GOLD)"
    ),
    Mutant("the next rank up does not block", GOLD, "over > under for", "over > under + 1 for"),
    Mutant(
        "auto-solve overlooks the last column",
        GOLD,
        "for column in self.columns:\n            ranks",
        "for column in self.columns[:-1]:\n            ranks",
    ),
    Mutant(
        "no automatic play after cashing",
        GOLD,
        "return position.settled()",
        'return position if move == "gh" else position.settled()',
    ),
    Mutant(
        "the tenth column takes no single card",
        CLASSIC,
        "if not column or self.fits(card, column[-1]):",
        "if index < 9 and (not column or self.fits(card, column[-1])):",
        {"columns": 10},
    ),
]

_POINTS_AND_DEALS = [
    Mutant(
        "gold left in a cell is lost",
        GOLD,
        "for pile in [*self.columns, self.cells])",
        "for pile in self.columns)",
        wrong_in="points",
    ),
    Mutant(
        "from cell to cell is free",
        GOLD,
        'if target != "h":',
        'if target != "h" and not (move[0] in CELL_NAMES and target in CELL_NAMES):',
        wrong_in="points",
    ),
    Mutant(
        "Spider's rows go from left to right",
        TWO_DECKS,
        "[0, 4, 5, 1, 6, 7, 2, 8, 9, 3]",
        "list(range(10))",
        wrong_in="deal",
    ),
]

_SPIDER = [
    Mutant(
        "no whole column to an empty one in Spider",
        SPIDERS,
        "if not onto or rank",
        "if count < len(column) if not onto else rank",
    ),
    Mutant(
        "a run of diamonds stays",
        ("spider4", *POUCHIKHAS),
        'reversed(RANKS)] for suit in "CDHS"',
        'reversed(RANKS)] for suit in "CHS"',
    ),
    Mutant(
        "a run of one colour leaves",
        ("spider4", *POUCHIKHAS),
        _FINISHED,
        '"".join(card[0] for card in column[-13:]) == RANKS[::-1] '
        "and len(set(map(is_red, column[-13:]))) == 1",
    ),
    Mutant(
        "a column's last card stays face down",
        SPIDERS,
        "is_face_down(column[-1]) or",
        "(is_face_down(column[-1]) and len(column) > 1) or",
    ),
    Mutant(
        "the ban on dealing overlooks the last column",
        SPIDERS,
        "all(self.columns) or",
        "all(self.columns[:-1]) or",
    ),
    Mutant(
        "a mixed run leaves in Relaxed Spider",
        TWO_DECKS[1:],
        _FINISHED,
        "self.run_length(column) == 13",
        {"mixed_runs": True},
    ),
]

FRESH = [*_FREECELL, *_POINTS_AND_DEALS, *_SPIDER]
