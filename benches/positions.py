"""What does a position's `after`, `hash`, `==` and `sample` cost, in random steps of a game?

Each is timed over the positions of random games, less the cost of the bare loop. A position keeps
its hash, so `hash` is timed on fresh ones. `==` compares equal ones, which is its slowest case.
"""

import random
from statistics import median
from time import process_time

from playouts import LONGEST_GAME, ours
from report import judge_games, row, sized, table

import solitaire

POSITIONS, ROUNDS = 20_000, sized(1, 11)
TARGETS = {"after": 0.5, "hash": 0.5, "==": 0.5, "sample": 5}


def random_steps(name):
    choice, steps, deal = random.Random(1).choice, [], 0
    while len(steps) < POSITIONS:
        deal += 1
        position = solitaire.Position.from_deal(name, deal)
        for _ in range(LONGEST_GAME):
            if not (moves := position.legal_moves()):
                break
            steps.append((position, choice(moves)))
            position = position.after(steps[-1][1])
    return steps


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def costs(name, steps):
    twins = [(position.after(move), position.after(move)) for position, move in steps]

    def nothing():
        for _position, _move in steps:
            pass

    def after():
        for position, move in steps:
            position.after(move)

    def hashing():
        for position, _twin in twins:
            hash(position)

    def equality():
        for position, twin in twins:
            position == twin  # noqa: B015

    def sample():
        for position, _move in steps:
            position.sample(1)

    start = process_time()
    step = 1 / ours(name, POSITIONS) * (process_time() - start)
    loop = seconds(nothing)
    return [
        (seconds(work) - loop) / len(steps) / step for work in (after, hashing, equality, sample)
    ]


def main():
    table("game", *(f"`{call}`" for call in TARGETS))
    met = {}
    for name in solitaire.GAME_NAMES:
        steps = random_steps(name)
        rounds = [costs(name, steps) for _ in range(ROUNDS)]
        medians = [median(column) for column in zip(*rounds, strict=True)]
        met[name] = all(cost <= most for cost, most in zip(medians, TARGETS.values(), strict=True))
        row(f"`{name}`", *(f"{cost:.2f}" for cost in medians))
    judge_games("at most 0.5, and 5 for `sample`", met)


if __name__ == "__main__":
    main()
