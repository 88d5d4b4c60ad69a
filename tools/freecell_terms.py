"""Tune the quick estimate of some of the sprint's attempts by CMA-ES, and write the weights.

    python tools/freecell_terms.py 0 1 --seconds 120

Each set starts from its present values, and is tuned on the deals that the earlier attempts leave.
Needs `cma`. Deals come from 2**30 up, far from any that a benchmark reports.
"""

import argparse
import random
import time
from statistics import fmean

import cma
import numpy as np

from cardcore.freecell.quick import QuickSpace
from cardcore.search.sprint import Sprint
from cardcore.weights import files
from solitaire import Position
from solitaire._solving.freecell import QUICK_POSITIONS, terms

MEMORY = 1 << 30
MODEL = Position.from_deal("classic-freecell", 1)
# These multiply counts that run high, so they take smaller steps.
FINE = ("_rank", "_gap", "_low", "_depth", "_behind", "lower_under")


def attempt(place, weights):
    return QuickSpace(MODEL._rules, weights, place > 0), weights["cost"], QUICK_POSITIONS[place]


def trial(place, sets):
    """How to draw deals that the earlier attempts leave, and the measure of weights on them."""
    earlier, pool = Sprint(map(attempt, range(place), sets)), []
    while len(pool) < (1200 if place else 50_000):
        tried = earlier.run_deals(MODEL, random.sample(range(2**30, 2**31), 5000), MEMORY, 10**6)
        pool += [root for root, (is_won, _, _), _ in tried if is_won is None]
    positions = QUICK_POSITIONS[place]

    def measure(weights, roots):
        """A failure is charged about what the next attempts will spend on it."""
        sprint = Sprint([attempt(place, weights)])
        results = (sprint.run(root, MEMORY, positions) for root in roots)
        return fmean(spent + (0 if is_won else 2 * positions) for is_won, _, spent in results)

    return lambda: random.sample(pool, 25_000 // positions), measure


def tune(start, draw, measure, seconds, step):
    scales = np.array([0.25 if term.endswith(FINE) else 1 for term in start])
    options = {"popsize": 24, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(np.array(list(start.values())) / scales, step, options)

    def weights(point):
        return {term: round(value) for term, value in zip(start, point * scales, strict=True)}

    means, results = [], []
    until = time.process_time() + seconds
    while time.process_time() < until:
        games, points = draw(), strategy.ask()
        measured = [measure(weights(point), games) for point in points]
        strategy.tell(points, measured)
        means.append(strategy.mean.copy())
        results.append(fmean(measured))
    last = max(1, len(means) // 5)
    print(f"{len(means)} generations: {fmean(results[:last]):.2f} to {fmean(results[-last:]):.2f}")
    return weights(np.mean(means[-last:], axis=0))


def main():
    places = range(len(QUICK_POSITIONS))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attempts", nargs="+", type=int, choices=places)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, for each set")
    parser.add_argument("--step", type=float, default=12, help="the size of the first steps")
    arguments = parser.parse_args()
    sets, old = [terms(place) for place in places], files.load("freecell-terms")
    for place in arguments.attempts:
        sets[place] = tune(sets[place], *trial(place, sets), arguments.seconds, arguments.step)
        values = [value for weights in sets for value in weights.values()]
        arrays = {"sets": files.Array.of(values, old.arrays["sets"].shape)}
        files.write(files.path_of("freecell-terms"), old._replace(arrays=arrays))


if __name__ == "__main__":
    main()
