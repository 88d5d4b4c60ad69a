"""Tune sets of FreeCell's weights by CMA-ES, and write them into freecell_weights.py.

    python tools/freecell.py win-1 win-2 --seconds 120

Each set starts from its present values. Needs `cma`. Deals come from 2**30 up, far from any that a
benchmark reports, and every generation gets new ones.
"""

import argparse
import itertools
import random
import time
from pathlib import Path
from statistics import fmean

import cma
import numpy as np

from cardcore.freecell.space import FreeCellSpace
from cardcore.search.base import Outcome
from cardcore.search.beam import Beam
from cardcore.search.best_first import BestFirst
from cardcore.search.memory import Allowance
from solitaire import ClassicFreeCell, FreeCell
from solitaire._solving import freecell_weights
from solitaire._solving.freecell import CLASSIC_ATTEMPTS, GOLD_ATTEMPTS

MEMORY = Allowance(1 << 30)
NUMBERS = itertools.count(2**30 + random.randrange(2**29))
# These multiply counts that run high, so they take smaller steps.
FINE = ("_rank", "_gap", "_low", "_depth", "_behind", "lower_under")
# For each beam's set: its game, its goal, and a cost that no win in a tuning run reaches.
BEAMS = {
    "shortest": (lambda deal: ClassicFreeCell(deal, auto_home="off"), "shortest", 42),
    "few-safe": (ClassicFreeCell, "shortest", 48),
    "few-gold": (lambda deal: FreeCell(deal, clock=None), "shortest", 65),
    "score": (lambda deal: FreeCell(deal, clock=None), "score", 42),
}


def trials(attempt, weights, games):
    """For each game, whether the attempt wins it with these weights, and in how many positions."""
    space = FreeCellSpace(games[0]._rules, "win", weights, not attempt.hasty)
    for game in games:
        search = BestFirst(space, game, MEMORY, weights["cost"], lazy=True)
        yield search.advance(attempt.positions) is Outcome.FOUND, search.positions


def attempt_trial(name, sets):
    """Deals that the earlier attempts leave, and the measure of weights on them."""
    deal, attempts = (
        (FreeCell, GOLD_ATTEMPTS) if "gold" in name else (ClassicFreeCell, CLASSIC_ATTEMPTS)
    )
    place = [attempt.tuning for attempt in attempts].index(name)
    attempt, pool = attempts[place], []
    while place and len(pool) < 1200:
        games = [deal(next(NUMBERS)) for _ in range(5000)]
        for earlier in attempts[:place]:
            results = trials(earlier, sets[earlier.tuning], games)
            games = [game for game, (won, _) in zip(games, results, strict=True) if not won]
        pool += games
    size = 25_000 // attempt.positions

    def draw():
        return random.sample(pool, size) if pool else [deal(next(NUMBERS)) for _ in range(size)]

    def measure(weights, games):
        """A failure is charged about what the next attempts will spend on it."""
        results = trials(attempt, weights, games)
        return fmean(spent + (0 if won else 2 * attempt.positions) for won, spent in results)

    return draw, measure


def beam_trial(name, width):
    deal, goal, ceiling = BEAMS[name]

    def cost(space, game):
        beam, best = Beam(space, game, MEMORY, width), ceiling
        while beam.advance(1 << 30, ceiling) is Outcome.FOUND:
            best = beam.cost
        return best

    def measure(weights, games):
        space = FreeCellSpace(games[0]._rules, goal, weights)
        return fmean(cost(space, game) for game in games)

    return lambda: [deal(next(NUMBERS)) for _ in range(12)], measure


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


def write(sets):
    rows = [["term", *sets]] + [
        [term, *(str(weights[term]) for weights in sets.values())] for term in sets["win-1"]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = "".join(
        " ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) + "\n"
        for row in rows
    )
    path = Path(freecell_weights.__file__)
    before, _, rest = path.read_text().partition('_TABLE = """\\\n')
    path.write_text(before + '_TABLE = """\\\n' + table + rest[rest.index('"""') :])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", choices=freecell_weights.SETS)
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, for each set")
    parser.add_argument("--step", type=float, default=12, help="the size of the first steps")
    parser.add_argument("--width", type=int, default=100, help="of the beams")
    parser.add_argument("--start", choices=freecell_weights.SETS, help="another set to start from")
    arguments = parser.parse_args()
    sets = {name: freecell_weights.weights(name) for name in freecell_weights.SETS}
    for name in arguments.sets:
        print(name, end=": ", flush=True)
        trial = beam_trial(name, arguments.width) if name in BEAMS else attempt_trial(name, sets)
        sets[name] = tune(sets[arguments.start or name], *trial, arguments.seconds, arguments.step)
        write(sets)


if __name__ == "__main__":
    main()
