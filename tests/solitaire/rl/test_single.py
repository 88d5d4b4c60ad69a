import copy
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from solitaire import GAME_NAMES, Card, SolitaireError, new_game, solve
from solitaire.rl import SolitaireEnv

every_game = pytest.mark.parametrize("name", GAME_NAMES)


def code(card):
    if card is None:
        return 0
    if card is Card.HIDDEN:
        return 1
    return 2 if card.is_gold else 4 * card.rank + "CDSH".index(str(card)[1])


def documented_observation(game, shape):
    """Built from the public views alone, which show no hidden card."""
    rows = [[code(card) for card in reversed(column)] for column in game.columns]
    home = [str(card)[1] for pile in game.foundations for card in pile]
    cells = [code(card) for card in (*game.cells, *[None] * 4)][:4]
    gold = int(getattr(game, "gold_active", False))
    rows.append([*cells, *map(home.count, "CDSH"), gold, len(game.stock)])
    return [row + [0] * (shape[1] - len(row)) for row in rows]


def check_view(env, observation, info):
    assert observation in env.observation_space
    assert observation.tolist() == documented_observation(env.game, observation.shape)
    listed = [env.actions[action] for action in np.flatnonzero(info["action_mask"])]
    assert sorted(listed) == sorted(map(str, env.game.legal_moves()))
    assert env.action_masks().tolist() == info["action_mask"].astype(bool).tolist()


@every_game
def test_gymnasiums_checker_has_nothing_to_say(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(f"solitaire/{name}-v0", render_mode="ansi").unwrapped)


@pytest.mark.parametrize(
    ("name", "shape", "count", "landmarks"),
    [
        ("freecell", (9, 19), 525, {0: "12", 1: "12v2", 5: "13", 280: "1a", 524: "g8:18"}),
        ("classic-freecell", (9, 19), 816, {12: "12vd", 728: "1a", 732: "1h", 815: "dh"}),
        ("spider2", (11, 83), 1171, {13: "13", 117: "21", 1169: "09vd", 1170: "deal"}),
        ("pouchikha", (8, 52), 547, {78: "21", 546: "deal"}),
    ],
)
def test_the_spaces_of_version_0_stay_as_they_are(name, shape, count, landmarks):
    env = SolitaireEnv(name)
    assert (env.observation_space.shape, env.action_space.n) == (shape, count)
    assert {action: env.actions[action] for action in landmarks} == landmarks


def test_options_reach_the_game_and_leave_the_spaces_alone():
    env = gymnasium.make("solitaire/classic-freecell-v0", cells=1, auto_home="off").unwrapped
    check_view(env, *env.reset(seed=1))
    assert env.game.options == {"cells": 1, "auto_home": "off"}
    assert env.actions == SolitaireEnv("classic-freecell").actions


@every_game
@given(seed=st.integers(0, 2**32))
def test_arrays_say_what_the_game_says(name, seed):
    env, dice = SolitaireEnv(name), random.Random(seed)
    observation, info = env.reset(seed=seed)
    for _ in range(30):
        check_view(env, observation, info)
        action = dice.choice(np.flatnonzero(info["action_mask"]))
        observation, _, ended, cut, info = env.step(action)
        assert str(env.game.history[-1]) == env.actions[action]
        assert (ended, cut, info["illegal_action"]) == (env.game.status != "playing", False, False)
        if ended:
            break


@every_game
def test_a_win_ends_the_episode_and_earns_1_in_all(name):
    env, total = SolitaireEnv(name), 0
    env.reset(options={"deal": 2})
    moves = solve(new_game(name, 2), max_positions=10**7).moves
    for move in moves:
        observation, reward, ended, _, info = env.step(env.actions.index(str(move)))
        check_view(env, observation, info)
        assert ended == info["won"] == (len(env.game.history) == len(moves))
        total += reward
    assert total == pytest.approx(1)
    assert env.step(0)[1:3] == (0, True)


@pytest.mark.parametrize("action", [0, -1, 816, 10**30, np.uint8(1)])
def test_an_illegal_action_changes_nothing(action):
    env = SolitaireEnv("classic-freecell")
    before, _ = env.reset(options={"deal": 617})
    after, *rest, info = env.step(action)
    assert (after == before).all()
    assert (rest, info["illegal_action"], env.game.history) == ([0, False, False], True, ())


def test_a_seed_settles_the_deals_that_follow():
    def deals(seed):
        env = SolitaireEnv("spider4")
        return [env.reset(seed=seed)[1]["deal"]] + [env.reset()[1]["deal"] for _ in range(5)]

    assert deals(1) == deals(1)
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 24


def test_episodes_are_truncated():
    env = gymnasium.make("solitaire/freecell-v0")
    env.reset(seed=0)
    assert [env.step(0)[3] for _ in range(1000)] == [False] * 999 + [True]


def test_it_renders_and_copies():
    env = SolitaireEnv("pouchikha", render_mode="ansi")
    env.reset(options={"deal": 10**20 - 1})
    twin = copy.deepcopy(env)
    env.step(env.actions.index("deal"))
    assert twin.render() == str(new_game("pouchikha", 10**20 - 1)) != env.render()


def test_bad_input_is_named_and_loses_nothing():
    env = SolitaireEnv("spider1")
    with pytest.raises(ResetNeeded, match="call reset first"):
        env.step(0)
    env.reset(options={"deal": 5})
    for action in (1.0, "12", None, True):
        with pytest.raises(TypeError, match="the action must be an int"):
            env.step(action)
    with pytest.raises(SolitaireError, match="the deal number must be from 1"):
        env.reset(options={"deal": 0})
    with pytest.raises(SolitaireError, match="must be deal, not 'dael'"):
        env.reset(options={"dael": 1})
    with pytest.raises(SolitaireError, match="render_mode"):
        SolitaireEnv("spider1", render_mode="human")
    assert env.game.deal == 5


def test_the_missing_extra_is_named():
    script = "import sys; sys.modules['gymnasium'] = None; import solitaire.rl"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert 'install cardcore with the extra "rl"' in run.stderr
