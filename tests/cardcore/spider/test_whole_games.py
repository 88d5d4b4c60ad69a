"""Hints, odds and grades through whole games. They are here so that the sanitizers see them."""

import random

import pytest

from solitaire import Position, fair_player, grade, new_game
from solitaire._hints import fair
from solitaire._hints.fair_odds import weigh_fairly
from tests.reference.cards import RANKS
from tests.reference.deals import SUITS

DEAL = 2_000_000_001
RULES = [
    *((name, {}) for name in fair.BUDGETS),
    ("spider4", {"mixed_runs": True}),
    ("spider2", {"deal_over_empty": True}),
    ("pouchikha", {"deal_over_empty": True}),
]
each_game = pytest.mark.parametrize(("name", "options"), RULES, ids=str)


def odd_position(name, options, dice):
    """One that play need not reach: whole runs buried, towers, gaps, and a stock of any size."""
    pieces = []
    for suit in dice.sample(SUITS[name], dice.randint(1, len(SUITS[name]))):
        cards = [rank + suit for rank in reversed(RANKS)]
        cuts = sorted(dice.sample(range(1, 13), dice.choice([0, 0, 1, 4, 12])))
        pieces += [cards[a:b] for a, b in zip([0, *cuts], [*cuts, 13], strict=True)]
    dice.shuffle(pieces)
    in_stock = dice.choice([0, dice.randrange(len(pieces))])
    stock = [card for piece in pieces[:in_stock] for card in piece]
    width = len(Position.from_deal(name, 1).columns)
    columns, face_down = [[] for _ in range(width)], [0] * width
    used = dice.sample(range(width), dice.randint(1, width))
    for piece in pieces[in_stock:]:
        index = dice.choice(used)
        if dice.random() < 0.2:
            face_down[index] = len(columns[index])
        columns[index] += piece
    return Position.from_cards(name, columns, stock=stock, face_down=face_down, **options)


def positions_met(position):
    met = {position: None}
    while move := fair_player(position.masked()):
        position = position.after(move)
        assert position not in met
        met[position] = None
    assert not position.stock
    return list(met)


@each_game
def test_following_hints_ends_from_odd_positions(name, options, monkeypatch):
    dice = random.Random(name)
    for budgets in [(1, 1, 1, 1), (3, 9, 1, 1), (12, 12, 2, 2, 3), (40, 100, 1, 3, 2)] * 3:
        monkeypatch.setitem(fair.BUDGETS, name, fair.Budgets(*budgets))
        for position in positions_met(odd_position(name, options, dice))[::15]:
            chances, _ = weigh_fairly(position, 300)
            assert list(chances) == position.legal_moves()


@each_game
def test_following_hints_ends_from_a_deal(name, options, monkeypatch):
    monkeypatch.setitem(fair.BUDGETS, name, fair.Budgets(40, 150, 2, 4))
    game = new_game(name, DEAL, **options)
    expected = positions_met(game.position)
    while hint := game.hint():
        game.play(hint.move)
    assert (game.position, len(game.history)) == (expected[-1], len(expected) - 1)


@each_game
def test_grades_of_odd_positions(name, options):
    position = odd_position(name, options, random.Random(name))
    graded = grade(position)
    assert 0 <= graded.win_rate <= graded.progress <= 1
    assert graded.verdict != "unwinnable" or positions_met(position)[-1].status != "won"
