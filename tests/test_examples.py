"""The scripts in examples/ do what they say."""

import runpy
from pathlib import Path

import pytest

from solitaire import ClassicFreeCell

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def example(name):
    return runpy.run_path(str(EXAMPLES / f"{name}.py"))


def test_studying_deals(capsys):
    example("study_deals")["main"](1, 20)
    share, _, *groups = capsys.readouterr().out.splitlines()
    assert share.startswith("With two cells, 90.0% of the deals can be won")
    assert sum(int(group.split()[3]) for group in groups) == 20


def test_the_sample_app_passes_and_a_wrong_run_limit_does_not():
    app = example("test_my_app")
    app["test_drags_in_random_play"]()
    app["test_drags_on_the_way_to_a_win"]()
    right = app["MyTable"].longest_run
    app["MyTable"].longest_run = lambda table, to_empty: right(table, False)
    with pytest.raises(AssertionError, match="classic-freecell, deal"):
        for deal in range(1, 100):
            game = ClassicFreeCell(deal, auto_home="off")
            app["test_drags_on_the_way_to_a_win"].hypothesis.inner_test(game)


def test_a_few_generations_of_learning_beat_random_play():
    at_random, learnt = example("learn_spider")["main"](5)
    assert learnt > at_random + 0.05
