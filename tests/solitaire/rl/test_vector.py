import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

from solitaire import GAME_NAMES, SolitaireError, new_game, solve
from solitaire.rl import SolitaireVectorEnv

VARIANTS = [
    *((name, {}) for name in GAME_NAMES),
    ("classic-freecell", {"cells": 0, "auto_home": "off"}),
    ("pouchikha", {"deal_over_empty": True}),
]


def both_kinds(name, count, **options):
    """Ours, and Gymnasium's loop over single games."""
    native, looped = (
        gymnasium.make_vec(f"solitaire/{name}-v0", count, mode, **options)
        for mode in (None, "sync")
    )
    assert isinstance(native, SolitaireVectorEnv)
    return native, looped


@pytest.mark.parametrize(("name", "options"), VARIANTS)
@settings(max_examples=settings().max_examples // 5)
@given(seed=st.integers(0, 2**64), limit=st.integers(1, 150), wild=st.sampled_from([0, 0.2]))
def test_it_equals_single_games_step_for_step(name, options, seed, limit, wild):
    native, looped = both_kinds(name, 3, max_episode_steps=limit, **options)
    dice = np.random.default_rng(seed)
    assert data_equivalence(native.reset(seed=seed), looped.reset(seed=seed), exact=True)
    for _ in range(160):
        any_number = dice.integers(-2, len(native.actions) + 2, 3)
        actions = np.where(dice.random(3) < wild, any_number, native.sample_actions())
        assert data_equivalence(native.step(actions), looped.step(actions), exact=True)
    assert data_equivalence(native.reset(), looped.reset(), exact=True)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_win_and_the_new_deal_after_it_are_alike_too(name):
    native, looped = both_kinds(name, 1)
    for envs in (native, looped):
        envs.reset(seed=3, options={"deal": 2})
    for move in solve(new_game(name, 2), max_positions=10**7).moves:
        action = [native.actions.index(str(move))]
        outcome = native.step(action)
        assert data_equivalence(outcome, looped.step(action), exact=True)
        assert native.game(0).to_text(reveal=True) == looped.envs[0].unwrapped.game.to_text(True)
    assert outcome[2][0] and outcome[4]["won"][0]
    outcome = native.step([0])
    assert data_equivalence(outcome, looped.step([0]), exact=True)
    assert outcome[4]["deal"][0] != 2


def test_games_take_their_own_deals_and_can_be_reset_alone():
    envs = SolitaireVectorEnv("spider2", 3, render_mode="ansi")
    _, info = envs.reset(options={"deal": [5, 40_000, 2**63 - 1]})
    assert info["deal"].tolist() == [5, 40_000, 2**63 - 1]
    assert envs.game(2).key() == new_game("spider2", 2**63 - 1).key()
    envs.step(np.full(3, envs.actions.index("deal"), np.uint16))
    marks = np.array([False, True, False])
    observations, info = envs.reset(options={"reset_mask": marks, "deal": 9})
    assert (info["deal"][:2].tolist(), observations[:, -1, 9].tolist()) == ([5, 9], [40, 50, 40])
    assert ["50 cards" in table for table in envs.render()] == marks.tolist()


def test_sampled_actions_are_legal_even_and_seeded():
    envs = SolitaireVectorEnv("classic-freecell", 3500)
    envs.reset(seed=1, options={"deal": 617})
    actions = envs.sample_actions()
    counts = np.bincount(actions, minlength=len(envs.actions))
    assert ((counts > 0) == envs.action_masks()[0]).all()
    assert 60 < counts[counts > 0].min() <= counts.max() < 140  # 35 moves are legal.
    envs.reset(seed=1, options={"deal": 617})
    assert (envs.sample_actions() == actions).all()


def test_unseeded_games_differ_and_old_arrays_are_left_alone():
    envs = SolitaireVectorEnv("freecell", 50)
    observations, info = envs.reset()
    kept = observations.copy(), info["action_mask"].copy()
    envs.step(envs.sample_actions())
    assert data_equivalence((observations, info["action_mask"]), kept, exact=True)
    assert len(set(info["deal"])) > 45


@pytest.mark.parametrize("seed", [np.array(3), np.uint8(3), [3, 4, 5], np.arange(3, 6)])
def test_every_spelling_of_a_seed_gives_each_game_its_own(seed):
    envs = SolitaireVectorEnv("freecell", 3)
    assert envs.reset(seed=seed)[1]["deal"].tolist() == envs.reset(seed=3)[1]["deal"].tolist()


@pytest.mark.parametrize(("limit", "cut"), [(None, True), (-1, False)])
def test_the_usual_limit_and_none_are_asked_for_as_in_gymnasium(limit, cut):
    for envs in both_kinds("freecell", 1, max_episode_steps=limit):
        envs.reset(seed=0)
        assert [envs.step([-1])[3][0] for _ in range(1000)] == [False] * 999 + [cut]


def test_gymnasiums_wrappers_see_its_episodes():
    envs = RecordEpisodeStatistics(SolitaireVectorEnv("freecell", 2, max_episode_steps=3))
    envs.reset(seed=0)
    infos = [envs.step(envs.unwrapped.sample_actions())[4] for _ in range(7)]
    assert [info["episode"]["l"].tolist() for info in infos if "episode" in info] == [[3, 3]] * 2


def test_bad_input_is_named_and_loses_nothing():
    envs = SolitaireVectorEnv("spider1", 2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    before, _ = envs.reset(seed=0)
    for call, error, words in [
        (lambda: envs.step([0]), SolitaireError, r"shape \(2,\), not \(1,\)"),
        (lambda: envs.step([0.0, 1.0]), TypeError, "integers, not float64"),
        (lambda: envs.reset(options={"deal": [1, 0]}), SolitaireError, "deal number must be from"),
        (lambda: envs.reset(options={"deal": 2**63}), SolitaireError, "deal number must be from"),
        (lambda: envs.reset(options={"reset_mask": [0, 1]}), TypeError, "True and False"),
        (lambda: envs.reset(seed=[1, -1]), SolitaireError, "the seed must be from 0"),
        (lambda: copy.deepcopy(envs), TypeError, "cannot be copied or pickled"),
        (lambda: SolitaireVectorEnv("spider1", deal=7), SolitaireError, "chosen later, with reset"),
        (lambda: SolitaireVectorEnv("spider1", clock=None), SolitaireError, "takes no clock"),
        (lambda: envs.game(2), SolitaireError, "from 0 to 1"),
        (lambda: SolitaireVectorEnv("spider1", 10**9), SolitaireError, "num_envs must be from 1"),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert (envs.step([-1, -1])[0] == before).all()
