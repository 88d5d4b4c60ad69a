"""Train the fair player's network for one game by self-play, and write its weights.

    python tools/fair_player.py spider2 --start spider2

The network learns the chance of winning by TD(lambda). A good forecast is not quite the best guide
to play, so the same games tune a few nudges to it by SPSA. Needs numpy (the `bench` extra).
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import time
from collections import deque
from fnmatch import fnmatchcase

import numpy as np

from cardcore.spider.player.features import FEATURE_NAMES, STAGE_NAMES
from cardcore.spider.player.network import UNIT_COUNT, WEIGHT_SCALE, Network
from cardcore.spider.player.planner import Planner
from cardcore.spider.player.selfplay import play_deal
from cardcore.weights import files
from solitaire import new_game

FEATURES, STAGES = len(FEATURE_NAMES), len(STAGE_NAMES)
FIRST_STAGE = FEATURE_NAMES.index(STAGE_NAMES[0])
BATCH = 1024
MEMORY, REPLAYS = 250, 5  # Rounds kept, and old rounds learnt from with each new one.
# Features whose worth is also tuned by results alone, each with its step in log odds.
NUDGES = {
    "runs": 0.04,
    "breaks": 0.05,
    "face-down": 0.04,
    "empty": 0.2,
    "exposed-ranks": 0.03,
    "can-*": 0.06,
    "stock?-deal": 0.1,
    "near-suit": 0.03,
    "down0-runs1": 0.06,
    "*-break-K": 0.08,
}


def as_weights(rows, made_by=""):
    def array(part, most):
        whole = np.clip(np.rint(part * WEIGHT_SCALE), -most, most).astype(int)
        return files.Array.of(whole.ravel().tolist(), part.shape)

    inputs, outputs = array(rows[:FEATURES], 2047), array(rows[FEATURES:], 65535 // UNIT_COUNT)
    return files.Weights(made_by, FEATURE_NAMES, {}, {"inputs": inputs, "outputs": outputs})


def as_rows(weights):
    whole = weights.arrays["inputs"].rows() + weights.arrays["outputs"].rows()
    return np.array(whole, dtype=np.float32) / WEIGHT_SCALE


def sigmoid(logits):
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))


class Learner:
    """The network in floats, under Adam.

    Steps are taken as if each feature were centred and of like spread. The stage features, of which
    exactly one is set, serve as the bias that takes up the centring.
    """

    def __init__(self, rows, sample):
        self.rows = rows
        self.mean = sample.mean(axis=0, dtype=np.float32)
        self.mean[FIRST_STAGE : FIRST_STAGE + STAGES] = 0
        self.reach = 1 / np.maximum(sample.std(axis=0, dtype=np.float32), 0.7)[:, None]
        # The last two rows are steps that all stages share: of the bias, and of the output.
        self.first = np.zeros((len(rows) + 2, UNIT_COUNT), np.float32)
        self.second = np.zeros_like(self.first)
        self.steps = 0

    def forward(self, features):
        stages = features[:, FIRST_STAGE : FIRST_STAGE + STAGES]
        active = np.maximum(features @ self.rows[:FEATURES], 0)
        outputs = stages @ self.rows[FEATURES:]
        return stages, active, outputs, sigmoid(np.einsum("ij,ij->i", active, outputs))

    def step(self, features, targets, rate, decay):
        stages, active, outputs, chances = self.forward(features)
        errors = ((chances - targets) / len(targets))[:, None]
        back = errors * outputs * (active > 0)
        bias, heads = back.sum(axis=0), stages.T @ (errors * active)
        inputs = (features.T @ back - np.outer(self.mean, bias)) * self.reach
        slope = np.vstack([inputs, heads, bias, heads.sum(axis=0)])
        self.steps += 1
        self.first += 0.1 * (slope - self.first)
        self.second += max(0.002, 1 / self.steps) * (slope * slope - self.second)
        # One scale for all of a unit's weights, so that rare features move little.
        scale = self.second.copy()
        scale[:FEATURES], scale[FEATURES:-2] = scale[:FEATURES].mean(axis=0), scale[-1]
        change = rate * self.first / (np.sqrt(scale) + 1e-7)
        inputs = change[:FEATURES] * self.reach + rate * decay * self.rows[:FEATURES]
        self.rows[:FEATURES] -= inputs
        self.rows[FIRST_STAGE : FIRST_STAGE + STAGES] -= change[-2] - self.mean @ inputs
        self.rows[FEATURES:] -= 0.5 * change[FEATURES:-2] + 0.5 * change[-1]


def returns(chances, games, trace, shaping):
    """The lambda-return of every table. `shaping` is the part of the reward paid for progress."""
    chances, targets, end = chances.tolist(), [0.0] * len(chances), 0
    for turned, left, tables in games:
        start, end = end, end + tables
        target = (1 - shaping) * (left == 1) + shaping * (turned + left) / 2
        for i in range(end - 1, start - 1, -1):
            targets[i] = target
            target = trace * target + (1 - trace) * chances[i]
    return np.array(targets, np.float32)


def play_deals(rules, rows, deals, budget):
    network = Network(as_weights(rows))
    # Endgames need the deeper search, and few games reach one that is still open.
    early, late = Planner(rules, network, budget), Planner(rules, network, 6 * budget)
    return [play_deal(early, late, deal) for deal in deals]


def nudge_directions(rows, sample):
    """For each of NUDGES, the change of weights that adds its step to its features' worth."""
    stages = sample[:, FIRST_STAGE : FIRST_STAGE + STAGES]
    slope = ((stages @ rows[FEATURES:]) * (sample @ rows[:FEATURES] > 0)).mean(axis=0)
    directions = np.zeros((len(NUDGES), *rows.shape), np.float32)
    for direction, (pattern, step) in zip(directions, NUDGES.items(), strict=True):
        chosen = [i for i, name in enumerate(FEATURE_NAMES) if fnmatchcase(name, pattern)]
        change = step * slope / (slope @ slope)
        direction[chosen] = change
        direction[FIRST_STAGE : FIRST_STAGE + STAGES] -= (
            sample[:, chosen].sum(axis=1).mean() * change
        )
    return directions


def tables_of(games):
    return np.frombuffer(b"".join(game[-1] for game in games), np.uint8).reshape(-1, FEATURES)


def train(options, rows, random):
    rules = [new_game(options.game, 1, deal_over_empty=on)._rules for on in (False, True)]
    deals = range(options.first_deal, options.first_deal + options.games)
    sample = tables_of(play_deals(rules[0], rows, deals, options.budget)).astype(np.float32)
    learner, average = Learner(rows, sample), rows.copy()
    nudges = np.zeros(len(NUDGES), np.float32)
    recent, wins, began = deque(maxlen=MEMORY), [], time.process_time()
    for round_ in range(1, options.rounds + 1):
        deals = range(deals.stop, deals.stop + options.games)
        directions = nudge_directions(average, sample)
        signs = random.choice(np.float32([-1, 1]), len(NUDGES))
        players = [average + np.tensordot(nudges + side * signs, directions, 1) for side in (1, -1)]
        up, down = (play_deals(rules[round_ % 16 == 0], p, deals, options.budget) for p in players)
        gain = np.mean([one[1] - other[1] for one, other in zip(up, down, strict=True)])
        nudges += options.nudge_rate * gain * signs

        games = up + down
        recent.append(
            (tables_of(games), [(*game[:2], len(game[-1]) // FEATURES) for game in games])
        )
        lessons = [recent[i] for i in (-1, *random.integers(len(recent), size=REPLAYS))]
        seen = np.concatenate([tables for tables, _ in lessons], dtype=np.float32)
        endings = [ending for _, endings in lessons for ending in endings]
        targets = returns(learner.forward(seen)[-1], endings, options.trace, options.shaping)
        for picks in np.array_split(random.permutation(len(seen)), 1 + len(seen) // BATCH):
            learner.step(seen[picks], targets[picks], options.rate, options.decay)
        # The search seeks out a network's noise, so a long average plays better than the latest.
        average += (rows - average) / (options.inertia + round_ / 2)

        wins += [left == 1 for _, left, _, _ in games]
        if round_ % max(options.rounds // 5, 1) == 0:
            seconds = time.process_time() - began
            print(f"deal {deals.stop}, {seconds:.0f} s: won {np.mean(wins):.1%}", flush=True)
            wins = []
    print("nudges:", *(f"{name} {size:+.1f}" for name, size in zip(NUDGES, nudges, strict=True)))
    return average + np.tensordot(nudges, nudge_directions(average, sample), 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--start", help="the game whose weights to start from; else random ones")
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--games", type=int, default=32, help="deals a round, each played twice")
    parser.add_argument("--first-deal", type=int, default=1_000_001)
    parser.add_argument("--budget", type=int, default=100, help="positions a search")
    parser.add_argument("--rate", type=float, default=0.0005)
    parser.add_argument("--decay", type=float, default=0.5)
    parser.add_argument("--trace", type=float, default=0.4, help="lambda")
    parser.add_argument("--shaping", type=float, default=0.01, help="the reward for mere progress")
    parser.add_argument("--inertia", type=int, default=40, help="in rounds, of the first weights")
    parser.add_argument("--nudge-rate", type=float, default=0.3)
    options = parser.parse_args()
    random = np.random.default_rng(options.first_deal)
    if options.start:
        rows = as_rows(files.load(f"fair-{options.start}", FEATURE_NAMES))
    else:
        rows = random.normal(0, 0.005, (FEATURES + STAGES, UNIT_COUNT)).astype(np.float32)
        rows[FEATURES:] = np.resize([0.1, -0.1], UNIT_COUNT)
    weights = as_weights(
        train(options, rows, random), f"python tools/fair_player.py {options.game}"
    )
    files.write(files.path_of(f"fair-{options.game}"), weights)


if __name__ == "__main__":
    main()
