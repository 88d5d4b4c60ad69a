"""FreeCell, with gold cards and classic."""

from dataclasses import dataclass, field, replace
from itertools import combinations

from .cards import (
    CELL_NAMES,
    COLUMN_NAMES,
    GOLD,
    RANKS,
    cards_moved,
    column_lines,
    column_move,
    is_red,
    rank,
    suit,
)
from .deals import freecell_columns


@dataclass
class FreeCellPosition:
    name: str
    columns: list
    cells: list
    auto_home: str
    build: str = "alternate"
    run_limit: bool = True
    home: dict = field(default_factory=lambda: dict.fromkeys("HCDS", 0))
    gold_active: bool = False
    cashed: int = 0
    charged: int = 0

    @classmethod
    def laid_out(cls, name, piles, cells=4, auto_home="safe", columns=8, time_limit=600, **rules):
        """Takes the game's options. No clock runs here, so the time limit changes nothing."""
        assert len(piles) == columns
        auto_home = "low" if name == "freecell" else auto_home
        return cls(name, piles, [None] * cells, auto_home, **rules)

    @classmethod
    def dealt(cls, name, number, **options):
        piles = freecell_columns(number, name == "freecell", options.get("columns", 8))
        return cls.laid_out(name, piles, **options)

    @classmethod
    def typed(cls, name, headers, piles, **options):
        position = cls.laid_out(name, piles, **options)
        for index, entry in enumerate(headers["Freecells"]):
            if entry != "-":
                position.cells[index] = entry
        for entry in headers["Foundations"]:
            position.home[entry[0]] = ("0" + RANKS).index(entry[2])
        position.gold_active = "Gold" in headers
        return position

    def text(self, reveal=True):
        lines = ["Game: freecell"] if self.name == "freecell" else []
        piles = [f"{suit}-{('0' + RANKS)[height]}" for suit, height in self.home.items()]
        lines.append(" ".join(["Foundations:", *piles]))
        lines.append(" ".join(["Freecells:", *(card or "-" for card in self.cells)]))
        if self.gold_active:
            lines.append("Gold: active")
        return "\n".join(lines + column_lines(self.columns)) + "\n"

    def won(self):
        return sum(self.home.values()) == 52

    def points(self, moves_and_undos=0):
        """The score of a game without a clock."""
        if self.name != "freecell":
            return 0
        move_bonus = max(0, 10_000 - 100 * self.charged) if self.won() else 0
        return 100 * sum(self.home.values()) + 400 * self.cashed + move_bonus

    def liftable(self):
        limit = 0 if self.gold_active else self.longest_run(target=None)
        return [min(limit, self.run_length(column)) for column in self.columns]

    def fits(self, card, onto):
        if GOLD in (card, onto) or rank(onto) != rank(card) + 1:
            return False
        return suit(onto) == suit(card) if self.build == "suit" else is_red(onto) != is_red(card)

    def run_length(self, column):
        length = min(1, len(column))
        while length < len(column) and self.fits(column[-length], column[-length - 1]):
            length += 1
        return length

    def is_next_home(self, card):
        return card != GOLD and self.home[suit(card)] == rank(card) - 1

    def is_safe(self, card):
        if self.build == "suit":
            return True
        others = "CS" if is_red(card) else "DH"
        return rank(card) <= 2 or all(self.home[other] >= rank(card) - 1 for other in others)

    def available(self):
        """The available cards, by the name of their place."""
        exposed = {COLUMN_NAMES[i]: column[-1] for i, column in enumerate(self.columns) if column}
        return exposed | {CELL_NAMES[i]: card for i, card in enumerate(self.cells) if card}

    def longest_run(self, target):
        if not self.run_limit:
            return 13
        limit = self.cells.count(None) + 1
        if self.name == "classic-freecell":
            for index, column in enumerate(self.columns):
                if not column and index != target:
                    limit *= 2
        return limit

    def landing(self, source, depth):
        """The name of the place where an extracted card lands, or None."""
        columns = [list(column) for column in self.columns]
        card = columns[source].pop(depth)
        places = ["h"] if self.is_next_home(card) and self.is_safe(card) else []
        places += [CELL_NAMES[i] for i, held in enumerate(self.cells) if held is None]
        places += [
            COLUMN_NAMES[i] for i, each in enumerate(columns) if each and self.fits(card, each[-1])
        ]
        places += [COLUMN_NAMES[i] for i, each in enumerate(columns) if not each]
        places += ["h"] if self.is_next_home(card) else []
        return places[0] if places else None

    def legal_moves(self):
        if self.won():
            return []
        if self.gold_active:
            return ["gh", *self.extractions()]
        return [*self.single_moves(), *self.run_moves()]

    def extractions(self):
        for source, column in enumerate(self.columns):
            for depth in range(len(column) - 1):
                if self.landing(source, depth):
                    yield f"g{COLUMN_NAMES[source]}:{depth + 1}"

    def single_moves(self):
        for place, card in self.available().items():
            if card == GOLD:
                yield place + "g"
            if self.is_next_home(card):
                yield place + "h"
            for index, held in enumerate(self.cells):
                if held is None:
                    yield place + CELL_NAMES[index]
            for index, column in enumerate(self.columns):
                if not column or self.fits(card, column[-1]):
                    yield place + COLUMN_NAMES[index]

    def run_moves(self):
        for source, column in enumerate(self.columns):
            for count in range(2, self.run_length(column) + 1):
                for target, onto in enumerate(self.columns):
                    takes_it = not onto or self.fits(column[-count], onto[-1])
                    if takes_it and count <= self.longest_run(target):
                        yield column_move(source, target, count, to_empty=not onto)

    def after(self, move):
        columns = [list(column) for column in self.columns]
        position = replace(self, columns=columns, cells=list(self.cells), home=dict(self.home))
        position.apply(move)
        return position.settled()

    def apply(self, move):
        if move == "gh":
            self.gold_active = False
            self.cashed += 1
            return
        if move[1] == "g":
            self.take(move[0])
            self.gold_active = True
            return
        if move[0] == "g":
            source, depth = COLUMN_NAMES.index(move[1]), int(move[3:]) - 1
            target = self.landing(source, depth)
            cards = [self.columns[source].pop(depth)]
            self.gold_active = False
        else:
            source, target, count = move[0], move[1], 1
            if source in COLUMN_NAMES and target in COLUMN_NAMES:
                count = cards_moved(move, self.column(source), self.column(target))
            cards = [self.take(source) for _ in range(count)][::-1]
        for card in cards:
            self.put(card, target)
        if target != "h":
            self.charged += 1

    def column(self, place):
        return self.columns[COLUMN_NAMES.index(place)]

    def take(self, place):
        if place in COLUMN_NAMES:
            return self.column(place).pop()
        card = self.cells[CELL_NAMES.index(place)]
        self.cells[CELL_NAMES.index(place)] = None
        return card

    def put(self, card, place):
        if place == "h":
            self.home[suit(card)] += 1
        elif place in CELL_NAMES:
            self.cells[CELL_NAMES.index(place)] = card
        else:
            self.column(place).append(card)

    def goes_by_itself(self, card):
        if self.auto_home == "off" or not self.is_next_home(card):
            return False
        return self.is_safe(card) if self.auto_home == "safe" else rank(card) <= 2

    def nothing_is_blocked(self):
        for column in self.columns:
            ranks = [rank(card) for card in column if card != GOLD]
            if any(over > under for under, over in combinations(ranks, 2)):
                return False
        return True

    def settled(self):
        if self.gold_active:
            return self
        while going := [p for p, card in self.available().items() if self.goes_by_itself(card)]:
            self.put(self.take(going[0]), "h")
        if self.name == "freecell" and self.nothing_is_blocked():
            self.cashed += sum(pile.count(GOLD) for pile in [*self.columns, self.cells])
            self.columns = [[] for _ in self.columns]
            self.cells = [None for _ in self.cells]
            self.home = dict.fromkeys(self.home, 13)
        return self
