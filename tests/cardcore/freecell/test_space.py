"""The rules and the complete spaces against the plain reference, under every option."""

import random

import pytest

from cardcore.freecell.space import FreeCellSpace
from solitaire import Position
from solitaire._solving.freecell_weights import weights
from solitaire._solving.solve import solve_within
from tests import reference
from tests.cardcore.freecell.house_rules import house_rules


def walks(name, games, seed):
    """A position with the reference's twin: part of a win if there is one, then random moves."""
    rng = random.Random(seed)
    for _ in range(games):
        deal, options = rng.randrange(1, 10**9), {} if name == "freecell" else house_rules(rng)
        position = Position.from_deal(name, deal, **options)
        twin = reference.deal(name, deal, **options)
        line = solve_within(position, 500).moves
        for move in line[: rng.randint(0, len(line))]:
            position, twin = position.after(move), twin.after(str(move))
        for _ in range(6):
            if position.status == "playing":
                yield position, twin
                move = rng.choice(position.legal_moves())
                position, twin = position.after(move), twin.after(str(move))


def with_safe_cards_home(twin):
    while going := [
        place
        for place, card in twin.available().items()
        if twin.is_next_home(card) and twin.is_safe(card)
    ]:
        twin = twin.after(going[0] + "h")
    return twin


def has_gold(twin):
    return twin.gold_active or any("GG" in pile for pile in (*twin.columns, twin.cells))


def likeness(twin):
    """Without the order of the cells, nor that of the columns once no gold is left."""
    columns = tuple(map(tuple, twin.columns if has_gold(twin) else sorted(twin.columns)))
    return columns, tuple(sorted(filter(None, twin.cells))), twin.gold_active


def test_house_rules_allow_the_moves_of_the_reference():
    for position, twin in walks("classic-freecell", 150, seed=1):
        assert position.to_text() == twin.text()
        assert sorted(map(str, position.legal_moves())) == sorted(twin.legal_moves())
        assert list(position.liftable()) == twin.liftable()


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        *(("classic-freecell", goal) for goal in ("verdict", "win", "shortest")),
        *(("freecell", goal) for goal in ("verdict", "win", "shortest", "score", "gold")),
    ],
)
def test_a_complete_space_has_just_the_legal_successors(name, goal):
    def settled(twin):
        hastens = not has_gold(twin) and (goal != "shortest" or name != "freecell")
        return with_safe_cards_home(twin) if hastens else twin

    for position, twin in walks(name, 12 if name == "freecell" else 50, seed=len(goal)):
        space = FreeCellSpace(position._rules, goal, weights("win-1"), complete=True)
        children = set()
        for moves, built in space.children_of(position):
            played, child = position, twin
            for move in moves:
                played, child = played.after(move), child.after(str(move))
            assert built == played
            children.add(likeness(child))
        start = settled(twin)
        successors = {likeness(settled(start.after(move))) for move in start.legal_moves()}
        assert children | {likeness(start)} == successors | {likeness(start)}, position


def test_the_bound_never_passes_the_rest_of_a_win():
    rng, checked = random.Random(5), 0
    for deal in range(1, 61):
        options = house_rules(rng) | {"auto_home": "off"}
        position = Position.from_deal("classic-freecell", deal, **options)
        space = FreeCellSpace(position._rules, "shortest", weights("win-1"), complete=True)
        line = solve_within(position, 2000, "shortest").moves
        for index, move in enumerate(line):
            assert space.bound_of(position) <= space.cost_of(position, line[index:]), position
            position, checked = position.after(move), checked + 1
    assert checked > 1000
