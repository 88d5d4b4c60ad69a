"""The scripts in examples/ do what they say."""

import runpy
from pathlib import Path

import pytest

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
    app["test_my_app_plays_by_the_rules"]()
    right = app["MyFreeCell"].longest_run
    app["MyFreeCell"].longest_run = lambda table, to_empty: right(table, False)
    with pytest.raises(AssertionError, match="cards are too many"):
        app["test_my_app_plays_by_the_rules"]()


def test_a_few_generations_of_learning_beat_random_play():
    at_random, learnt = example("learn_spider")["main"](5)
    assert learnt > at_random + 0.05
