"""Test your own FreeCell against the engine. `MyFreeCell` stands for your app.

    pytest examples/test_my_app.py

To see a failure, drop the halving from `longest_run`.
"""

from solitaire.testing import check_engine

RANKS = "A23456789TJQK"


class MyFreeCell:
    """Cards are texts such as "7H". Piles go by their names in notation, deepest card first."""

    def __init__(self, columns, cells, home):
        self.columns = dict(zip("12345678", columns, strict=True))
        self.cells = dict(zip("abcd", cells, strict=True))
        self.piles, self.home = self.columns | self.cells, home

    def longest_run(self, to_empty):
        cells, columns = list(self.cells.values()), list(self.columns.values())
        longest = (cells.count([]) + 1) * 2 ** columns.count([])
        return longest // 2 if to_empty else longest

    def accepts(self, target, run):
        if target == "h":
            rank, suit = run[0]
            return len(run) == 1 and (
                rank == "A" or RANKS[RANKS.index(rank) - 1] + suit in self.home
            )
        pile = self.piles[target]
        if target in self.cells:
            return len(run) == 1 and not pile
        chain = pile[-1:] + run
        return len(run) <= self.longest_run(not pile) and all(map(goes_on, chain[1:], chain))

    def moves(self):
        """How many cards each move takes."""
        return {
            source + target + (f"v{count:x}" if count > 1 and not self.piles[target] else ""): count
            for source, pile in self.piles.items()
            for count in range(1, len(pile) + 1)
            for target in [*self.piles, "h"]
            if self.accepts(target, pile[-count:])
        }

    def play(self, move):
        count, source = self.moves()[move], self.piles[move[0]]
        self.piles.get(move[1], self.home).extend(source[-count:])
        del source[-count:]


def goes_on(card, base):
    colours_differ = (card[1] in "DH") != (base[1] in "DH")
    return colours_differ and RANKS.index(card[0]) + 1 == RANKS.index(base[0])


# All that you write is below.


class MyAdapter:
    def start(self, position):
        table = position.to_dict(reveal=True)
        cells = [[card] if card else [] for card in table["cells"]]
        home = [card for pile in table["foundations"] for card in pile]
        return MyFreeCell(table["columns"], cells, home)

    def legal_moves(self, app):
        return app.moves()

    def play(self, app, move):
        app.play(move)
        return app

    def table(self, app):
        return {"columns": list(app.columns.values())}


def test_my_app_plays_by_the_rules():
    check_engine(MyAdapter(), "classic-freecell", auto_home="off", examples=40)
