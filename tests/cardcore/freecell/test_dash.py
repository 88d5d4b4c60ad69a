"""A dash's moves are legal under every house rule, and it stays within its room."""

import pytest

from cardcore.freecell.dash import Dash
from cardcore.freecell.shifts import ShiftSpace
from cardcore.freecell.space import FreeCellSpace
from cardcore.freecell.terms import WEIGHT_LIMIT, Terms
from cardcore.search.base import Outcome
from cardcore.search.memory import Allowance
from solitaire import Position
from solitaire._solving.freecell import terms
from solitaire._solving.solve import solve_within
from tests.cardcore.freecell.test_space import walks

CLASSIC = "classic-freecell"


def dash(position, positions, weights=None, allowance=None):
    space = FreeCellSpace(position._rules, "verdict", None, True)
    guide = Terms(position._rules, weights or terms(0))
    return Dash(space, position, allowance or Allowance(1 << 26), guide, positions)


def test_its_wins_replay_in_the_reference():
    won = 0
    for position, twin in walks(CLASSIC, 20, seed=3):
        search = dash(position, 400)
        if search.advance(400) is Outcome.FOUND:
            for move in map(str, search.moves()):
                assert move in twin.legal_moves()
                twin = twin.after(move)
            assert not any(twin.columns)
            assert not any(twin.cells)
            won += 1
    assert won > 40


@pytest.mark.parametrize("sign", [-1, 0, 1])
def test_the_worst_weights_cannot_take_it_past_its_room(sign):
    weights = dict.fromkeys(terms(0), sign * WEIGHT_LIMIT)
    for position, _ in walks(CLASSIC, 10, seed=4):
        for room in (0, 1, 5, 300):
            search = dash(position, room, weights)
            outcome = search.advance(10**6)
            assert outcome is not Outcome.PAUSED
            assert search.positions <= max(1, room) + 1
            if outcome is Outcome.FOUND:
                assert search.moves()


def test_slicing_does_not_change_it():
    position, ends = Position.from_deal(CLASSIC, 617), []
    for quota in (3, 10**6):
        search = dash(position, 10_000)
        while search.advance(quota) is Outcome.PAUSED:
            pass
        ends.append((search.positions, search.judged, search.moves()))
    assert ends[0] == ends[1]


@pytest.mark.parametrize("size", [0, 100_000, 200_000, 1_000_000])
def test_it_proves_nothing_and_gives_its_memory_back(size):
    allowance = Allowance(size)
    search = dash(Position.from_deal(CLASSIC, 1, cells=0), 500, allowance=allowance)
    assert search.advance(10**6) is (Outcome.EXHAUSTED if size == 1_000_000 else Outcome.FULL)
    assert not search.proves
    assert allowance.left == size


def test_the_sprint_hands_a_dead_end_to_the_prover():
    result = solve_within(Position.from_deal(CLASSIC, 1, cells=0), 10**6)
    assert result.verdict == "unwinnable"
    assert result.positions < 50


def test_what_does_not_belong_together_is_refused():
    position, other = Position.from_deal(CLASSIC, 1), Position.from_deal(CLASSIC, 1, cells=2)
    rules = position._rules
    for space, guide in [
        (FreeCellSpace(rules, "verdict", None), Terms(other._rules, terms(0))),
        (ShiftSpace(rules), Terms(rules, terms(0))),
    ]:
        with pytest.raises(ValueError, match="same rules"):
            Dash(space, position, Allowance(1 << 20), guide, 100)
    with pytest.raises(ValueError, match="no gold"):
        Terms(Position.from_deal("freecell", 1)._rules, terms(0))
    with pytest.raises(ValueError, match="within"):
        Terms(rules, terms(0) | {"card": WEIGHT_LIMIT + 1})
    with pytest.raises(ValueError, match="card"):
        Terms(rules, {})
