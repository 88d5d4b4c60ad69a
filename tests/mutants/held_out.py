"""Mutants that steered no tuning, though their results were known. One that does moves there."""

from .engine import CLASSIC, FREECELLS, GOLD, POUCHIKHAS, SPIDERS, SUITED, TWO_DECKS, Mutant

_SINGLE = "if not column or self.fits(card, column[-1]):"
_FITS = "if GOLD in (card, onto) or rank(onto) != rank(card) + 1:"
_RUN_GOES_ON = "self.fits(column[-length], column[-length - 1])"
_EMPTY_COLUMNS = "places += [COLUMN_NAMES[i] for i, each in enumerate(columns) if not each]"
_GOES_ON = "rank(onto[-1]) == rank(column[-count]) + 1"
_FINISHED = "column[-13:] in whole_runs"
_DEALS = "for column in self.columns:\n                if self.stock:"

_FREECELL = [
    Mutant(
        "a rank may be skipped",
        FREECELLS,
        _FITS,
        "if GOLD in (card, onto) or rank(onto) - rank(card) not in (1, 2):",
    ),
    Mutant(
        "anything builds on gold",
        GOLD,
        _SINGLE,
        "if not column or self.fits(card, column[-1]) or column[-1] == GOLD != card:",
    ),
    Mutant(
        "gold does not end a run",
        GOLD,
        _RUN_GOES_ON,
        f"({_RUN_GOES_ON} or column[-length - 1] == GOLD)",
    ),
    Mutant(
        "a run's colours are not checked",
        FREECELLS,
        _RUN_GOES_ON,
        "GOLD not in column[-length - 1 :] "
        "and rank(column[-length - 1]) == rank(column[-length]) + 1",
    ),
    Mutant(
        "no move from a cell to an empty column",
        FREECELLS,
        _SINGLE,
        "if self.fits(card, column[-1]) if column else place in COLUMN_NAMES:",
    ),
    Mutant(
        "one empty column at most doubles the run",
        CLASSIC,
        "limit *= 2",
        "limit *= 2\n                    break",
    ),
    Mutant(
        "gold in a cell counts as room",
        GOLD,
        "self.cells.count(None) + 1",
        "self.cells.count(None) + self.cells.count(GOLD) + 1",
    ),
    Mutant(
        "the cell that gold left is not free",
        GOLD,
        "self.take(move[0])\n",
        "move[0] in CELL_NAMES or self.take(move[0])\n",
    ),
    Mutant(
        "cashing needs nothing to be lit",
        GOLD,
        '["gh", *self.extractions()]',
        '[*self.extractions()] or ["gh"]',
    ),
    Mutant(
        "the deepest card cannot be extracted",
        GOLD,
        "range(len(column) - 1)",
        "range(1, len(column) - 1)",
    ),
    Mutant(
        "the exposed card fills the gap",
        GOLD,
        "cards = [self.columns[source].pop(depth)]",
        "pile = self.columns[source]; cards = [pile[depth]]; pile[depth] = pile[-1]; pile.pop()",
    ),
    Mutant("the rightmost empty column", GOLD, _EMPTY_COLUMNS, _EMPTY_COLUMNS + "[::-1]"),
    Mutant(
        "home before an empty column",
        GOLD,
        _EMPTY_COLUMNS,
        'places += ["h"] * self.is_next_home(card); ' + _EMPTY_COLUMNS,
    ),
    Mutant(
        "a card that fits before a cell",
        GOLD,
        _EMPTY_COLUMNS,
        "places.sort(key=lambda place: place in CELL_NAMES); " + _EMPTY_COLUMNS,
    ),
    Mutant(
        "safety asks one rank too much",
        FREECELLS,
        "self.home[other] >= rank(card) - 1",
        "self.home[other] >= rank(card)",
    ),
    Mutant(
        "nothing leaves a cell by itself",
        FREECELLS,
        "if self.goes_by_itself(card)]",
        "if p in COLUMN_NAMES and self.goes_by_itself(card)]",
    ),
    Mutant(
        "safe cards go home in the gold game",
        GOLD,
        'auto_home = "low" if name',
        'auto_home = "safe" if name',
    ),
    Mutant(
        "auto-solve waits for empty cells",
        GOLD,
        "and self.nothing_is_blocked()",
        "and not any(self.cells) and self.nothing_is_blocked()",
    ),
    Mutant(
        "auto-solve looks no further than gold",
        GOLD,
        "ranks = [rank(card) for card in column if card != GOLD]",
        'ranks = [rank(c) for c in " ".join(column).split(GOLD)[-1].split()]',
    ),
    Mutant(
        "the fifth cell takes no card",
        CLASSIC,
        "if held is None:\n                    yield",
        "if held is None and index < 4:\n                    yield",
        {"cells": 5},
    ),
    Mutant(
        "Relaxed FreeCell stops at eight cards",
        CLASSIC,
        "return 13",
        "return 8",
        {"run_limit": False, "columns": 10},
    ),
]

_POINTS_AND_DEALS = [
    Mutant(
        "cashing is charged",
        GOLD,
        "self.cashed += 1\n",
        "self.cashed += 1; self.charged += 1\n",
        wrong_in="points",
    ),
    Mutant(
        "an extraction home is charged",
        GOLD,
        'if target != "h":',
        'if target != "h" or move[0] == "g":',
        wrong_in="points",
    ),
    Mutant("moves cost no points", SPIDERS, "500 - moves_and_undos", "500", wrong_in="points"),
    Mutant(
        "eight columns' cards are cut to the width",
        CLASSIC,
        "dealt[column::width]",
        "dealt[column::8]",
        {"columns": 6},
        wrong_in="deal",
    ),
    Mutant(
        "a low Pouchikha starts from blocks",
        POUCHIKHAS,
        "SORTED_DECK if number < 32000 else blocks(name)",
        "blocks(name)",
        wrong_in="deal",
    ),
]

_SPIDER = [
    Mutant(
        "Spider builds red on black",
        (*SUITED, "childrens-pouchikha"),
        _GOES_ON,
        _GOES_ON + " and is_red(onto[-1]) != is_red(column[-count])",
    ),
    Mutant(
        "only a king fills a column in Spider",
        SPIDERS,
        "if not onto or rank",
        'if column[-count][0] == "K" if not onto else rank',
    ),
    Mutant(
        "no run is longer than ten",
        SPIDERS,
        "while length < len(column) and self.continues_run",
        "while length < min(10, len(column)) and self.continues_run",
    ),
    Mutant(
        "a deal waits until no move is left",
        SPIDERS,
        "        return moves\n",
        '        return [move for move in moves if move != "deal"] or moves\n',
    ),
    Mutant(
        "the deal runs from the right",
        SPIDERS,
        _DEALS,
        "for column in self.columns[: len(self.stock)][::-1]:\n                if self.stock:",
    ),
    Mutant(
        "no short deal",
        POUCHIKHAS,
        "bool(self.stock) and",
        "len(self.stock) >= len(self.columns) and",
    ),
    Mutant(
        "a run leaves only from the bottom of a column",
        SPIDERS,
        _FINISHED,
        "column in whole_runs",
    ),
    Mutant(
        "the tenth column's card stays face down",
        TWO_DECKS,
        "for column in self.columns:\n            while column",
        "for column in self.columns[:9]:\n            while column",
    ),
    Mutant(
        "a deal over empty columns skips them",
        SPIDERS,
        _DEALS,
        _DEALS[:-1] + " and column:",
        {"deal_over_empty": True},
    ),
]

HELD_OUT = [*_FREECELL, *_POINTS_AND_DEALS, *_SPIDER]
