"""The Spider solver's space, on generated odd positions. The sanitizers watch this folder."""

import random
from collections import Counter

import pytest

from solitaire import Position, solve
from tests.late_positions import late_position
from tests.reference import SPIDERS

RULESETS = [pytest.param(name, {}, id=name) for name in SPIDERS] + [
    pytest.param(name, {"mixed_runs": True}, id=f"relaxed {name}")
    for name in ("spider2", "spider4")
]


def odd_positions(name, house_rules, count):
    rng = random.Random(name)
    for _ in range(count):
        text, options = late_position(rng, name)
        yield Position.from_text(text, **options | house_rules)


@pytest.mark.parametrize(("name", "house_rules"), RULESETS)
@pytest.mark.parametrize("goal", ["win", "shortest"])
def test_most_odd_positions_are_decided_and_their_wins_replay(name, house_rules, goal):
    verdicts = Counter()
    for position in odd_positions(name, house_rules, 20):
        result = solve(position, goal, max_positions=3000)
        for move in result.moves:
            position = position.after(move)
        assert (position.status == "won") == (result.verdict == "winnable")
        verdicts[result.verdict] += 1
    assert verdicts["unknown"] <= 4
