"""Train the fair player's network for one game by self-play, and write its weights.

    python tools/fair_player.py spider2 --start spider2

Needs numpy (the `bench` extra).
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import time
from collections import deque

import numpy as np
from fair_learner import Learner, Lesson, as_rows, as_weights, random_rows

from cardcore.spider.player.choice import Player
from cardcore.spider.player.network import Network
from cardcore.spider.player.selfplay import study_deal
from cardcore.weights import files
from solitaire import new_game
from solitaire._hints.fair import BUDGETS, Budgets

MEMORY, REPLAYS = 400, 5  # Rounds kept, and old rounds learnt from with each new one.


def train(options, rows, random):
    rules = [new_game(options.game, 1, deal_over_empty=on)._rules for on in (False, True)]
    budgets = Budgets(options.budget, 6 * options.budget, 1, 1)
    average, learner = rows.copy(), None
    recent, wins, began = deque(maxlen=MEMORY), [], time.process_time()
    for round_ in range(1, options.rounds + 1):
        first = options.first_deal + (round_ - 1) * options.games
        player = Player(rules[round_ % 16 == 0], Network(as_weights(average)), budgets, hasty=True)
        games = [study_deal(player, deal, 0.5) for deal in range(first, first + options.games)]
        recent.append(Lesson.of(games, options.shaping))
        learner = learner or Learner(rows, recent[0].chosen, 0.4, options.contrast, 0.5)
        for index in (-1, *random.integers(len(recent), size=REPLAYS)):
            learner.learn(recent[index], options.rate)
        # The search seeks out a network's noise, so a long average plays better than the latest.
        average += (rows - average) / (options.inertia + round_ / 4)
        wins += [won for won, *_ in games]
        if round_ % max(options.rounds // 5, 1) == 0:
            seconds = time.process_time() - began
            print(f"round {round_}, {seconds:.0f} s: won {np.mean(wins):.1%}", flush=True)
            wins = []
    return average


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=BUDGETS)
    parser.add_argument("--start", help="the game whose weights to start from; else random ones")
    parser.add_argument("--rounds", type=int, default=600)
    parser.add_argument("--games", type=int, default=32, help="deals a round")
    parser.add_argument("--first-deal", type=int, default=1_000_001)
    parser.add_argument("--budget", type=int, default=50, help="positions a search")
    parser.add_argument("--rate", type=float, default=0.0005)
    parser.add_argument("--contrast", type=float, default=3, help="the weight of rivals")
    parser.add_argument("--shaping", type=float, default=0.01, help="the reward for mere progress")
    parser.add_argument("--inertia", type=int, default=10, help="in rounds, of the first weights")
    options = parser.parse_args()
    random = np.random.default_rng(options.first_deal)
    rows = as_rows(files.load(f"fair-{options.start}")) if options.start else random_rows(random)
    weights = as_weights(
        train(options, rows, random), f"python tools/fair_player.py {options.game}"
    )
    files.write(files.path_of(f"fair-{options.game}"), weights)


if __name__ == "__main__":
    main()
