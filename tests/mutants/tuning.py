"""The mutants on which the strategies were tuned."""

from .engine import CLASSIC, FREECELLS, GOLD, POUCHIKHAS, SPIDERS, SUITED, TWO_DECKS, Mutant

_FITS = "if GOLD in (card, onto) or rank(onto) != rank(card) + 1:"
_COLOUR = "else is_red(onto) != is_red(card)"
_IN_LIMIT = "count <= self.longest_run(target)"
_SAFE = "all(self.home[other] >= rank(card) - 1 for other in others)"
_LOW = "rank(card) <= 2 or all("
_SAFE_HOME = 'places = ["h"] if self.is_next_home(card) and self.is_safe(card) else []'
_UNSAFE_HOME = 'places += ["h"] if self.is_next_home(card) else []'
_EMPTY_COLUMNS = "places += [COLUMN_NAMES[i] for i, each in enumerate(columns) if not each]"
_WAITS = "        if self.gold_active:\n            return self\n"
_RANKS = "ranks = [rank(card) for card in column if card != GOLD]"
_LEFT_OVER = "for pile in [*self.columns, self.cells])"
_MIXED = 'self.mixed_runs or self.name == "childrens-pouchikha" or suit(card) == suit(under)'
_FINISHED = "column[-13:] in whole_runs"
_GOES_ON = "rank(onto[-1]) == rank(column[-count]) + 1"
_BAN = "all(self.columns) or too_few_to_fill or self.deal_over_empty"
_FEW = "sum(len(column) for column in self.columns) < len(self.columns)"
_SETTLES = "position.apply(move)\n        return position.settled()"

_BUILDING = [
    Mutant("any colour builds", FREECELLS, _COLOUR, "else True"),
    Mutant("any other suit builds", FREECELLS, _COLOUR, "else suit(onto) != suit(card)"),
    Mutant(
        "a king goes on an ace",
        CLASSIC,
        _FITS,
        "if GOLD in (card, onto) or rank(onto) != rank(card) % 13 + 1:",
        {"auto_home": "off"},
    ),
    Mutant(
        "only kings fill a column",
        FREECELLS,
        "if not column or self.fits(card, column[-1]):",
        'if self.fits(card, column[-1]) if column else card[0] in "KG":',
    ),
    Mutant(
        "no move from cell to cell",
        FREECELLS,
        "if held is None:\n                    yield",
        "if held is None and place in COLUMN_NAMES:\n                    yield",
    ),
    Mutant(
        "no move from a cell home",
        FREECELLS,
        "if self.is_next_home(card):\n                yield",
        "if self.is_next_home(card) and place in COLUMN_NAMES:\n                yield",
    ),
    Mutant("a run may be one longer", FREECELLS, _IN_LIMIT, _IN_LIMIT + " + 1"),
    Mutant("a run must be one shorter", FREECELLS, _IN_LIMIT, _IN_LIMIT + " - 1"),
    Mutant(
        "empty columns raise the limit", GOLD, 'if self.name == "classic-freecell":', "if True:"
    ),
    Mutant("the target counts as empty", CLASSIC, "not column and index != target", "not column"),
    Mutant("an empty column adds one", CLASSIC, "limit *= 2", "limit += 1"),
    Mutant(
        "no whole column to an empty one",
        FREECELLS,
        "takes_it = not onto or self.fits(column[-count], onto[-1])",
        "takes_it = self.fits(column[-count], onto[-1]) if onto else count < len(column)",
    ),
]

_GOLD_CARDS = [
    Mutant(
        "gold builds on anything",
        GOLD,
        "if not column or self.fits(card, column[-1]):",
        "if not column or self.fits(card, column[-1]) or card == GOLD != column[-1]:",
    ),
    Mutant(
        "gold cannot be parked in a column",
        GOLD,
        "if not column or self.fits(card, column[-1]):",
        "if self.fits(card, column[-1]) if column else card != GOLD:",
    ),
    Mutant(
        "gold in a cell cannot be activated",
        GOLD,
        "if card == GOLD:\n                yield",
        "if card == GOLD and place in COLUMN_NAMES:\n                yield",
    ),
    Mutant(
        "play goes on while gold is active",
        GOLD,
        '["gh", *self.extractions()]',
        '["gh", *self.extractions(), *self.single_moves()]',
    ),
    Mutant("an uncovered ace does not wait", GOLD, _WAITS, ""),
    Mutant(
        "an exposed card can be extracted", GOLD, "range(len(column) - 1)", "range(len(column))"
    ),
    Mutant(
        "gold cannot be extracted",
        GOLD,
        "if self.landing(source, depth):",
        "if column[depth] != GOLD and self.landing(source, depth):",
    ),
    Mutant("an unsafe card lands home first", GOLD, " and self.is_safe(card) else []", " else []"),
    Mutant("a safe card lands in a cell first", GOLD, _SAFE_HOME, "places = []"),
    Mutant(
        "a card in a cell counts as home for safety",
        FREECELLS,
        _SAFE,
        "all(self.home[o] >= rank(card) - 1 or RANKS[rank(card) - 2] + o in self.cells "
        "for o in others)",
    ),
    Mutant(
        "the rightmost empty cell",
        GOLD,
        "enumerate(self.cells) if held is None]",
        "enumerate(self.cells) if held is None][::-1]",
    ),
    Mutant(
        "never its own column",
        GOLD,
        "if each and self.fits(card, each[-1])",
        "if each and i != source and self.fits(card, each[-1])",
    ),
    Mutant(
        "the rightmost card that fits",
        GOLD,
        "self.fits(card, each[-1])\n        ]",
        "self.fits(card, each[-1])\n        ][::-1]",
    ),
    Mutant("an extracted card fills no column", GOLD, _EMPTY_COLUMNS, "pass"),
    Mutant(
        "an empty column before a card that fits",
        GOLD,
        _EMPTY_COLUMNS,
        _EMPTY_COLUMNS + "; places.sort(key=lambda p: "
        "0 if p not in COLUMN_NAMES else 1 + bool(self.column(p)))",
    ),
    Mutant("an unsafe card never lands home", GOLD, _UNSAFE_HOME, "pass"),
]

_AUTOMATIC_PLAY = [
    Mutant("twos stay", GOLD, "else rank(card) <= 2", "else rank(card) <= 1"),
    Mutant(
        "threes go home too",
        CLASSIC,
        "else rank(card) <= 2",
        "else rank(card) <= 3",
        {"auto_home": "low"},
    ),
    Mutant("one card goes home at a time", FREECELLS, "while going :=", "if going :="),
    Mutant("a two is safe only by the colours", CLASSIC, _LOW, "all("),
    Mutant("one card of the other colour is enough", FREECELLS, _SAFE, "any" + _SAFE[3:]),
    Mutant(
        "aces go home though that is off",
        CLASSIC,
        'self.auto_home == "off" or not',
        '(self.auto_home == "off" and rank(card) > 1) or not',
        {"auto_home": "off"},
    ),
    Mutant(
        "no auto-solve", GOLD, 'self.name == "freecell" and self.nothing', "False and self.nothing"
    ),
    Mutant("equal ranks block", GOLD, "over > under for", "over >= under for"),
    Mutant(
        "gold blocks",
        GOLD,
        _RANKS,
        "ranks = [14 if card == GOLD else rank(card) for card in column]",
    ),
    Mutant(
        "classic solves itself",
        CLASSIC,
        'self.name == "freecell" and self.nothing',
        "self.nothing",
        {"auto_home": "low"},
    ),
]

_POINTS = [
    Mutant("cashing pays 500", GOLD, "400 * self.cashed", "500 * self.cashed", wrong_in="points"),
    Mutant("a card home is charged", GOLD, 'if target != "h":', "if True:", wrong_in="points"),
    Mutant(
        "a run is charged by the card",
        GOLD,
        "self.charged += 1",
        "self.charged += len(cards)",
        wrong_in="points",
    ),
    Mutant(
        "activating is charged",
        GOLD,
        "self.take(move[0])\n",
        "self.take(move[0]); self.charged += 1\n",
        wrong_in="points",
    ),
    Mutant("gold left over is lost", GOLD, _LEFT_OVER, "for pile in [])", wrong_in="points"),
    Mutant("a move bonus without a win", GOLD, " if self.won() else 0", "", wrong_in="points"),
    Mutant("the move bonus can be negative", GOLD, "max(0, 10_000", "(10_000", wrong_in="points"),
    # The two goes home by itself from wherever it lands, so only the charge shows.
    Mutant("an extracted two is safe only by the colours", GOLD, _LOW, "all(", wrong_in="points"),
    Mutant("a run pays 10", SPIDERS, "100 * len(self.fin", "10 * len(self.fin", wrong_in="points"),
]

_SPIDER = [
    Mutant(
        "building needs the same suit",
        (*SUITED, "childrens-pouchikha"),
        _GOES_ON,
        _GOES_ON + " and suit(onto[-1]) == suit(column[-count])",
    ),
    Mutant("a king goes on an ace in Spider", SPIDERS, _GOES_ON, _GOES_ON[:-4] + " % 13 + 1"),
    Mutant("mixed suits move together", SUITED, _MIXED, "True"),
    Mutant(
        "a run needs only one colour",
        ("spider4", "pouchikha"),
        _MIXED,
        "is_red(card) == is_red(under)",
    ),
    Mutant(
        "children's runs need one suit", ("childrens-pouchikha",), _MIXED, "card[1] == under[1]"
    ),
    Mutant(
        "a run takes face-down cards along",
        SPIDERS,
        "if is_face_down(under) or rank(under)",
        "under = face_up(under)\n        if rank(under)",
    ),
    Mutant(
        "only whole runs move",
        SPIDERS,
        "range(1, self.run_length(column) + 1)",
        "range(max(1, self.run_length(column)), self.run_length(column) + 1)",
    ),
    Mutant("counts are decimal", SPIDERS, "{count:x}", "{count}"),
    Mutant("finished runs stay", SPIDERS, _FINISHED, "False"),
    Mutant(
        "a mixed run leaves",
        (*SUITED, "childrens-pouchikha"),
        _FINISHED,
        '"".join(card[0] for card in column[-13:]) == RANKS[::-1]',
    ),
    Mutant(
        "nothing turns up under a finished run",
        SPIDERS,
        "del column[-13:]",
        "del column[-13:]\n                    break",
    ),
    Mutant(
        "a run that a deal finishes stays",
        SPIDERS,
        _SETTLES,
        'position.apply(move)\n        return position if move == "deal" else position.settled()',
    ),
    Mutant(
        "a run leaves though its king is face down",
        SPIDERS,
        _FINISHED,
        "[face_up(card) for card in column[-13:-12]] + column[-12:] in whole_runs",
    ),
    Mutant("a deal over an empty column", SPIDERS, _BAN, "True"),
    Mutant(
        "no deal with fewer cards than columns",
        SPIDERS,
        _FEW,
        "False",
        reached_in=("spider1",),
    ),
    Mutant(
        "only face-up cards count as too few",
        SPIDERS,
        _FEW,
        "sum(not is_face_down(c) for column in self.columns for c in column) < len(self.columns)",
    ),
    Mutant(
        "deal_over_empty is ignored",
        SPIDERS,
        " or self.deal_over_empty",
        "",
        {"deal_over_empty": True},
    ),
    Mutant(
        "the short deal goes to the right",
        POUCHIKHAS,
        "for column in self.columns:\n                if self.stock:",
        "for column in self.columns[-len(self.stock) :]:\n                if self.stock:",
    ),
    Mutant(
        "the short deal minds only its own columns",
        POUCHIKHAS,
        "all(self.columns) or",
        "all(self.columns[: len(self.stock)]) or",
    ),
]

_HOUSE_RULES_AND_DEALS = [
    Mutant(
        "Baker's Game builds by colour",
        CLASSIC,
        "return suit(onto) == suit(card) if",
        "return is_red(onto) == is_red(card) if",
        {"build": "suit"},
    ),
    Mutant(
        "Baker's Game keeps unsafe cards",
        CLASSIC,
        'if self.build == "suit":\n            return True',
        "if False:\n            return True",
        {"build": "suit"},
    ),
    Mutant(
        "Relaxed FreeCell has a limit",
        CLASSIC,
        "if not self.run_limit:",
        "if False:",
        {"run_limit": False},
    ),
    Mutant(
        "only four cells count for a run",
        CLASSIC,
        "self.cells.count(None) + 1",
        "self.cells[:4].count(None) + 1",
        {"cells": 6, "columns": 6},
    ),
    Mutant(
        "Relaxed Spider is ignored", TWO_DECKS[1:], "self.mixed_runs or ", "", {"mixed_runs": True}
    ),
    Mutant(
        "gold cards start the deck",
        GOLD,
        "SORTED_DECK + [GOLD] * (4 if gold else 0)",
        "[GOLD] * (4 if gold else 0) + SORTED_DECK",
        wrong_in="deal",
    ),
    Mutant(
        "high numbers deal like low ones",
        FREECELLS,
        "yield high + 1",
        "yield high",
        wrong_in="deal",
    ),
    Mutant(
        "Spider always shuffles like FreeCell",
        SPIDERS,
        "(i + 1) if number < 32000",
        "(i + 1) if True",
        wrong_in="deal",
    ),
]

TUNING = [
    *_BUILDING,
    *_GOLD_CARDS,
    *_AUTOMATIC_PLAY,
    *_POINTS,
    *_SPIDER,
    *_HOUSE_RULES_AND_DEALS,
]
