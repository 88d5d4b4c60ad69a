"""Has a change made a standard game slower? Run by hand, since it needs a second build.

    python benches/compare_builds.py OTHER_CHECKOUT/src [--rounds 15]

Each build has a process of its own, and they take turns at each job, so that a slow spell hits
both. A ratio is the median over the rounds of this build's CPU time to the other's.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median

from report import judged, row, table

import solitaire

THIS_BUILD = Path(__file__).resolve().parents[1] / "src"
MOST_RATIO = 1.03
WORKER_FLAG = "--worker"
# Enough for about a tenth of a second.
DEALS_TO_WIN = {
    "freecell": 500,
    "classic-freecell": 500,
    "spider1": 20,
    "spider2": 15,
    "spider4": 8,
    "pouchikha": 8,
    "childrens-pouchikha": 10,
}
BEST_GOALS = {"freecell": "score", "classic-freecell": "shortest"}
BEST_DEALS, BEST_SECONDS = 60, 0.1


def random_play(name, _):
    choice = random.Random(1).choice
    for deal in range(1, 201):
        game = solitaire.new_game(name, deal)
        for _ in range(200):
            if not (moves := game.legal_moves()):
                break
            game.play(choice(moves))


def any_win(name, turn):
    count = DEALS_TO_WIN[name]
    for deal in range(1 + turn * count, 1 + (turn + 1) * count):
        solitaire.solve(solitaire.new_game(name, deal, clock=None), max_positions=30_000)


def best_win(name, turn):
    game = solitaire.new_game(name, 1 + turn, clock=None)
    found = solitaire.solve(game, BEST_GOALS[name], seconds=BEST_SECONDS)
    return found.score or len(found.moves)


def work():
    jobs = {job.__name__: job for job in (random_play, any_win, best_win)}
    for line in sys.stdin:
        job, name, turn = json.loads(line)
        started = time.process_time()
        result = jobs[job](name, turn)
        print(json.dumps([time.process_time() - started, result]), flush=True)


def start_worker(build):
    return subprocess.Popen(
        [sys.executable, __file__, WORKER_FLAG],
        env=os.environ | {"PYTHONPATH": str(build)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def in_turns(workers, job, name, rounds):
    """For each round, each worker's seconds and result. A first round only warms them up."""
    answers = []
    for turn in [0, *range(rounds)]:
        by_worker = {}
        for worker in workers[:: -1 if turn % 2 else 1]:
            print(json.dumps([job.__name__, name, turn]), file=worker.stdin, flush=True)
            by_worker[worker] = json.loads(worker.stdout.readline())
        answers.append([by_worker[worker] for worker in workers])
    return answers[1:]


def compare(workers, rounds):
    table("CPU time, against the other build's", "random play", "any win", "target")
    for name in solitaire.GAME_NAMES:
        ratios = [
            median(this[0] / other[0] for this, other in in_turns(workers, job, name, rounds))
            for job in (random_play, any_win)
        ]
        target = judged(f"{MOST_RATIO}×", max(ratios) <= MOST_RATIO)
        row(f"`{name}`", *(f"{ratio:.2f}×" for ratio in ratios), target)
    # Searches differ in what a position costs, so they are compared by what they find in a time.
    table(f"mean of deals 1–{BEST_DEALS}, in {BEST_SECONDS} s each", "this build", "the other")
    for name, goal in BEST_GOALS.items():
        builds = zip(*in_turns(workers, best_win, name, BEST_DEALS), strict=True)
        row(f"`{name}`, {goal}", *(f"{fmean(r for _, r in each):,.1f}" for each in builds))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("other", type=Path, help="a folder that holds the two built packages")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    if not any(options.other.glob("cardcore/session.*.so")):
        parser.error(f"{options.other} holds no compiled cardcore")
    with start_worker(THIS_BUILD) as this, start_worker(options.other.resolve()) as other:
        compare([this, other], options.rounds)


if __name__ == "__main__":
    work() if sys.argv[1:] == [WORKER_FLAG] else main()
