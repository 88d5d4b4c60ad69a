"""The fair player's network in floats, and how it learns from games. Used by fair_player.py."""

from typing import NamedTuple

import numpy as np

from cardcore.spider.player.features import FEATURE_NAMES, STAGE_NAMES
from cardcore.spider.player.network import LIMITS, UNIT_COUNT
from cardcore.weights import files

FEATURES, STAGES = len(FEATURE_NAMES), len(STAGE_NAMES)
BIASES = slice(FEATURE_NAMES.index(STAGE_NAMES[0]), FEATURE_NAMES.index(STAGE_NAMES[-1]) + 1)
TRACE = 0.4  # The λ of the returns.
DECAY = 0.5  # Of the inputs, as a part of the rate.
SCALE = 256  # Of inputs and of outputs, so that their products are in 65,536ths.
# A network is one array: a row of inputs for each feature, then a row of outputs for each stage.
LARGEST = np.full((FEATURES + STAGES, 1), LIMITS["inputs"] / SCALE, np.float32)
LARGEST[BIASES], LARGEST[FEATURES:] = LIMITS["biases"] / SCALE, LIMITS["outputs"] / SCALE


def random_rows(random):
    rows = random.normal(0, 0.005, (FEATURES + STAGES, UNIT_COUNT)).astype(np.float32)
    rows[FEATURES:] = np.resize([0.1, -0.1], UNIT_COUNT)
    return rows


def as_rows(weights):
    """A feature that the weights lack starts at zero."""
    inputs = dict(zip(weights.features, weights.arrays["inputs"].rows(), strict=True))
    whole = [inputs.get(name, [0] * UNIT_COUNT) for name in FEATURE_NAMES]
    return np.array(whole + weights.arrays["outputs"].rows(), np.float32) / SCALE


def as_weights(rows, made_by="", settings=None):
    whole = np.rint(np.clip(rows, -LARGEST, LARGEST) * SCALE).astype(int)
    parts = {"inputs": whole[:FEATURES], "outputs": whole[FEATURES:]}
    arrays = {name: files.Array.of(p.ravel().tolist(), p.shape) for name, p in parts.items()}
    return files.Weights(made_by, FEATURE_NAMES, settings or {}, arrays)


def sigmoid(logits):
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


def _matrix(tables):
    return np.frombuffer(b"".join(tables), np.uint8).reshape(-1, FEATURES)


class Lesson(NamedTuple):
    """Some games from `study_deal`."""

    chosen: np.ndarray  # The features of each goal that was chosen, game after game.
    reward: np.ndarray  # For a game's last goal; else NaN.
    tried_at: np.ndarray  # For each rival, the goal that was chosen instead.
    rivals: np.ndarray
    sequels: np.ndarray  # The goal that followed each rival,
    rival_reward: np.ndarray  # unless its game ended: then this is not NaN.

    @classmethod
    def of(cls, games, shaping):
        """`shaping` is the part of the reward that is paid for the mere turning of cards."""
        chosen, reward, tried_at, rivals, sequels, rival_reward = [], [], [], [], [], []
        for won, turned, goals, trials in games:
            for index, rival, sequel in trials:
                ended = isinstance(sequel, bool)
                tried_at.append(len(chosen) + index)
                rivals.append(rival)
                sequels.append(rival if ended else sequel)
                rival_reward.append((sequel or shaping * turned) if ended else np.nan)
            chosen += goals
            reward += [np.nan] * (len(goals) - 1) + [won or shaping * turned]
        return cls(
            _matrix(chosen),
            np.array(reward, np.float32),
            np.array(tried_at, int),
            _matrix(rivals),
            _matrix(sequels),
            np.array(rival_reward, np.float32),
        )


class Learner:
    """Adam, with steps taken as if each feature were centred and of like spread.

    The stage features, of which exactly one is set, serve as the bias that takes up the centring.
    """

    def __init__(self, rows, sample, contrast):
        self.rows, self.contrast = rows, contrast
        self.mean = sample.mean(axis=0, dtype=np.float32)
        self.mean[BIASES] = 0
        self.reach = 1 / np.maximum(sample.std(axis=0, dtype=np.float32), 0.7)[:, None]
        # The last two rows are steps that all stages share: of the bias, and of the output.
        self.first = np.zeros((len(rows) + 2, UNIT_COUNT), np.float32)
        self.second = np.zeros_like(self.first)
        self.steps = 0

    def forward(self, features):
        active = np.maximum(features @ self.rows[:FEATURES], 0)
        outputs = features[:, BIASES] @ self.rows[FEATURES:]
        return active, outputs, sigmoid(np.einsum("ij,ij->i", active, outputs))

    def learn(self, lesson, rate):
        """One step towards two things: the λ-return of each chosen goal, and how much better or
        worse its rival fared against the same cards. Play depends on the second."""
        count, at = len(lesson.chosen), lesson.tried_at
        features = np.concatenate([lesson.chosen, lesson.rivals], dtype=np.float32)
        active, outputs, chances = self.forward(features)
        chosen, rivals = chances[:count], chances[count:]
        errors = np.zeros_like(chances)
        errors[:count] = chosen - self._returns(chosen, lesson.reward)

        after = np.where(np.isnan(lesson.reward), np.roll(chosen, -1), lesson.reward)[at]
        sequels = self.forward(lesson.sequels.astype(np.float32))[-1]
        after_rival = np.where(np.isnan(lesson.rival_reward), sequels, lesson.rival_reward)
        # Two turns share most of their luck, two deals less, and a turn and a deal none.
        deals = features[:, BIASES][:, 1::2].sum(axis=1)
        kind = (deals[at] + deals[count:]).astype(int)
        weight = self.contrast * np.float32([1, 0.15, 0.4])[kind]
        errors[count:] = weight * ((rivals - chosen[at]) - (after_rival - after))
        errors[at] -= errors[count:]
        self._step(features, active, outputs, errors[:, None] / count, rate)

    def _returns(self, chances, rewards):
        returns, target = [], 0.0
        for chance, reward in zip(chances[::-1].tolist(), rewards[::-1].tolist(), strict=True):
            target = target if reward != reward else reward
            returns.append(target)
            target = TRACE * target + (1 - TRACE) * chance
        return np.array(returns[::-1], np.float32)

    def _step(self, features, active, outputs, errors, rate):
        back = errors * outputs * (active > 0)
        bias, heads = back.sum(axis=0), features[:, BIASES].T @ (errors * active)
        inputs = (features.T @ back - np.outer(self.mean, bias)) * self.reach
        slope = np.vstack([inputs, heads, bias, heads.sum(axis=0)])
        self.steps += 1
        self.first += 0.1 * (slope - self.first)
        self.second += max(0.002, 1 / self.steps) * (slope * slope - self.second)
        # One scale for all of a unit's weights, so that rare features move little.
        scale = self.second.copy()
        scale[:FEATURES], scale[FEATURES:-2] = scale[:FEATURES].mean(axis=0), scale[-1]
        change = rate * self.first / (np.sqrt(scale) + 1e-7)
        inputs = change[:FEATURES] * self.reach + rate * DECAY * self.rows[:FEATURES]
        self.rows[:FEATURES] -= inputs
        self.rows[BIASES] -= change[-2] - self.mean @ inputs
        self.rows[FEATURES:] -= 0.5 * change[FEATURES:-2] + 0.5 * change[-1]
        np.clip(self.rows, -LARGEST, LARGEST, out=self.rows)
