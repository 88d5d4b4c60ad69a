"""The plain reference agrees with other programs, so that it is fit to judge the core."""

from tests import reference
from tests.shared_data import shared_json


def test_it_plays_the_shared_random_games():
    for case in shared_json("playouts"):
        position = reference.deal(case["game"], case["deal"])
        counts = []
        for move in case["moves"].split():
            counts.append(str(len(position.legal_moves())))
            position = position.after(move)
        assert counts == case["legal_move_counts"].split()
        assert position.text() == case["final"]


def test_it_plays_the_shared_late_positions():
    for case in shared_json("positions"):
        position = reference.read(case["position"])
        assert sorted(position.legal_moves()) == sorted(case["legal_moves"].split()), case
        after = position.after(case["move"])
        assert after.text() == case["result"], case
        if "untimed_score" in case:
            assert after.points() == case["untimed_score"], case
