"""Make the fair player's network for one game, and measure changes to the player.

    python tools/fair_player.py train spider2 --output new.weights
    python tools/fair_player.py compare spider2 new.weights
    python tools/fair_player.py calibrate spider2

`train` starts from nothing and ends by calibrating. Without `--output`, both it and `calibrate`
replace the package's weights. Needs numpy (the `bench` extra).
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import argparse
import sys
import time
from collections import deque

import numpy as np
from fair_learner import Learner, Lesson, as_rows, as_weights, random_rows, sigmoid

from cardcore.spider.player.choice import Player
from cardcore.spider.player.network import Judge, Network
from cardcore.spider.player.scout import Scout
from cardcore.spider.player.selfplay import luck_of, study_deal
from cardcore.spider.player.weighing import weigh_moves
from cardcore.weights import files
from solitaire import Position
from solitaire._hints.fair import BUDGETS, HASTY_BUDGETS, Budgets
from solitaire._hints.fair_odds import Calibration

GAMES_A_ROUND = 32
MEMORY, REPLAYS = 400, 3  # Rounds kept, and old rounds learnt from with each new one.
RIVAL_MARGIN = 0.5  # In the log of the odds.
# The reward for turning cards, which is all that there is to learn from before the first wins.
FIRST_SHAPING, LAST_SHAPING = 0.3, 0.01
MOVES_A_SAMPLE = 5


def rules_of(game, **options):
    return Position.from_deal(game, 1, **options)._rules


def learn(options, rows, random):
    rules = [rules_of(options.game, deal_over_empty=on) for on in (False, True)]
    budgets = Budgets(options.budget, 6 * options.budget, 1, 1)
    average, learner, shaping = rows.copy(), None, FIRST_SHAPING
    recent, wins, began = deque(maxlen=MEMORY), [], time.process_time()
    rounds = -(-options.games // GAMES_A_ROUND)
    for round_ in range(1, rounds + 1):
        first = options.first + (round_ - 1) * GAMES_A_ROUND
        player = Player(rules[round_ % 16 == 0], Network(as_weights(average)), budgets, hasty=True)
        games = [study_deal(player, first + i, RIVAL_MARGIN) for i in range(GAMES_A_ROUND)]
        wins += [won for won, *_ in games]
        shaping = max(shaping * 0.995 ** sum(wins[-GAMES_A_ROUND:]), LAST_SHAPING)
        recent.append(Lesson.of(games, shaping))
        learner = learner or Learner(rows, recent[0].chosen, options.contrast)
        for index in (-1, *random.integers(len(recent) // 2, len(recent), size=REPLAYS)):
            learner.learn(recent[index], options.rate)
        # The search seeks out a network's noise, so a long average plays better than the latest.
        average += (rows - average) / (1 + round_ / 6)
        if round_ % max(rounds // 10, 1) == 0:
            played, seconds = round_ * GAMES_A_ROUND, time.process_time() - began
            print(f"{played:,} games, {seconds:.0f} s: won {np.mean(wins):.1%}", flush=True)
            wins = []
    return average


def steps_of(player, position):
    """Each position with its move, to the end of the game. The last has None."""
    while move := player.move(position):
        yield position, move
        position = position.after(move)
    yield position, None


def results_less_luck(referee, steps):
    """From each position on. They average what the result does, and vary less."""
    luck = [luck_of(referee, position, move) if move else 0 for position, move in steps]
    return (steps[-1][0].status == "won") - np.cumsum(luck[::-1])[::-1]


def fit_calibration(samples, games):
    """Logistic regression on rows of the log of the odds, the stock, and the result.

    A game's positions share much of their result, so they count as only three. A fit on few games
    then stays near the network's own odds.
    """
    log_odds, stock, results = np.array(samples).T
    inputs = np.column_stack([log_odds, np.ones_like(stock), stock])
    untouched, firmness = np.array(Calibration()), np.diag([10.0, 2.0, 2000.0])
    fit, weight = untouched.copy(), 3 * games / len(samples)
    for _ in range(25):
        chances = sigmoid(inputs @ fit)
        slope = weight * inputs.T @ (chances - results) + firmness @ (fit - untouched)
        curve = weight * (inputs.T * chances * (1 - chances)) @ inputs + firmness
        fit -= np.linalg.solve(curve, slope)
    return Calibration(*fit.round(4).tolist())


def calibrated(weights, game, deals):
    rules, network, budgets = rules_of(game), Network(weights), BUDGETS[game]
    player = Player(rules, network, budgets)
    referee, samples = Scout(Judge(rules, network), budgets.scout, budgets.samples), []
    for deal in deals:
        steps, values = [], {}
        for index, (position, move) in enumerate(steps_of(player, Position.from_deal(game, deal))):
            steps.append((position, move))
            if move and index % MOVES_A_SAMPLE == 0:
                values[index] = weigh_moves(player, position, 0)[0][move], len(position.stock)
        results = results_less_luck(referee, steps)
        samples += [(*row, results[index]) for index, row in values.items() if np.isfinite(row[0])]
    calibration = fit_calibration(samples, len(deals))
    print(calibration)
    return weights._replace(settings={"calibration": calibration._asdict()})


def train(options):
    random = np.random.default_rng(options.first)
    rows = as_rows(files.read(options.start)) if options.start else random_rows(random)
    weights = as_weights(learn(options, rows, random), f"python {' '.join(sys.argv)}")
    files.write(options.output, weights)
    first = options.first + options.games + GAMES_A_ROUND
    deals = range(first, first + options.deals)
    files.write(options.output, calibrated(weights, options.game, deals))


def calibrate(options):
    deals = range(options.first, options.first + options.deals)
    files.write(options.output, calibrated(files.read(options.output), options.game, deals))


def compare(options):
    """The package's weights and others, on the same deals."""
    rules, budgets = rules_of(options.game), BUDGETS[options.game]
    networks = [Network(files.load(f"fair-{options.game}")), Network(files.read(options.weights))]
    players = [
        Player(rules, network, HASTY_BUDGETS if options.hasty else budgets, options.hasty)
        for network in networks
    ]
    deals = range(options.first, options.first + options.deals)
    openings = [Position.from_deal(options.game, deal) for deal in deals]
    results = [[wins(player, each, options.hasty) for each in openings] for player in players]
    ours, theirs = np.array(results, float)
    error = 1.96 * np.std(theirs - ours) / len(deals) ** 0.5
    print(f"shipped {ours.mean():.1%}, {options.weights} {theirs.mean():.1%}: ", end="")
    print(f"{100 * (theirs - ours).mean():+.1f} ± {100 * error:.1f} points (95%)")


def wins(player, position, hasty):
    while steps := player.plan(position)[1]:
        for move, _ in steps if hasty else steps[:1]:
            position = position.after(move)
    return position.status == "won"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    commands = parser.add_subparsers(required=True)

    def command(run, first, deals):
        added = commands.add_parser(run.__name__)
        added.set_defaults(run=run, output=None)
        added.add_argument("game", choices=BUDGETS)
        added.add_argument("--first", type=int, default=first, help="the first deal")
        added.add_argument("--deals", type=int, default=deals, help="to calibrate or compare on")
        return added

    training = command(train, 1_000_001, 500)
    training.add_argument("--output", help="a file for the weights")
    training.add_argument("--start", help="a file of weights to go on from")
    training.add_argument("--games", type=int, default=500_000, help="to learn from")
    training.add_argument("--budget", type=int, default=40, help="positions a search")
    training.add_argument("--rate", type=float, default=0.0005)
    training.add_argument("--contrast", type=float, default=3, help="the weight of rival goals")
    command(calibrate, 500_001, 500).add_argument("--output", help="the file of weights")
    comparing = command(compare, 100_001, 2000)
    comparing.add_argument("weights", help="a file")
    comparing.add_argument("--hasty", action="store_true", help="a hundred times as quick")
    options = parser.parse_args()
    options.output = options.output or files.path_of(f"fair-{options.game}")
    options.run(options)


if __name__ == "__main__":
    main()
