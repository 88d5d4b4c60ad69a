"""Test your own FreeCell against the engine. `MyTable` stands for your app.

    pytest examples/test_my_app.py

To see a failure shrink to a short game, drop the halving from `longest_run`.
"""

from hypothesis import given, settings

from solitaire import solve
from solitaire.strategies import games, positions

RANKS = "A23456789TJQK"


class MyTable:
    """Cards are texts such as "7H", and each column lists its deepest card first."""

    def __init__(self, columns, empty_cells):
        self.columns, self.empty_cells = columns, empty_cells

    def longest_run(self, to_empty):
        longest = (self.empty_cells + 1) * 2 ** self.columns.count([])
        return longest // 2 if to_empty else longest

    def can_drag(self, source, target, count):
        run, pile = self.columns[source][-count:], self.columns[target]
        chain = pile[-1:] + run
        return (
            source != target
            and len(run) == count <= self.longest_run(to_empty=not pile)
            and all(map(goes_on, chain[1:], chain))
        )


def goes_on(card, base):
    colours_differ = (card[1] in "DH") != (base[1] in "DH")
    return colours_differ and RANKS.index(card[0]) + 1 == RANKS.index(base[0])


def assert_same_drags(game):
    table = MyTable([list(map(str, column)) for column in game.columns], game.cells.count(None))
    mine = {
        (source, target, count)
        for source in range(8)
        for target in range(8)
        for count in range(1, 14)
        if table.can_drag(source, target, count)
    }
    engines = {
        (move.source, move.target, move.count)
        for move in game.legal_moves()
        if move.kind == "column" and not move.from_cell
    }
    assert mine == engines, f"\n{game}"


@given(positions("classic-freecell", auto_home="off"))
def test_drags_in_random_play(game):
    assert_same_drags(game)


# Random play seldom empties a column or builds a long run. A winning line does both.
@settings(max_examples=20, deadline=None)
@given(games("classic-freecell", auto_home="off"))
def test_drags_on_the_way_to_a_win(game):
    for move in solve(game, max_positions=10_000).moves:
        assert_same_drags(game)
        game.play(move)
