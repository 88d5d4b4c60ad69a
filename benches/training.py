"""How many steps a second does the vector environment make, beside OpenSpiel's solitaire?

Ours draws a random legal action for each game, steps, and returns observations and masks. A step
that is spent on a new deal is timed but not counted. The peer's loop makes no observation.
"""

from functools import partial

import gymnasium
import numpy as np
import pyspiel
from playouts import LONGEST_GAME, open_spiel
from report import figure
from timing import rates

import solitaire.rl

GAMES, CALLS, ROUNDS = 2048, 402, 9
TARGET = 20


def ours(envs):
    moves, ended = 0, 0
    for _ in range(CALLS):
        _, _, terminated, truncated, _ = envs.step(envs.sample_actions())
        moves += GAMES - ended
        ended = np.count_nonzero(terminated | truncated)
    return moves


def main():
    jobs = {"peer": partial(open_spiel, pyspiel.load_game("solitaire"), 40_000)}
    for name in solitaire.GAME_NAMES:
        envs = gymnasium.make_vec(f"solitaire/{name}-v0", GAMES, max_episode_steps=LONGEST_GAME)
        envs.reset(seed=0)
        jobs[name] = partial(ours, envs)
    measured = rates(jobs, ROUNDS)
    peer = measured.pop("peer")
    for name, rate in measured.items():
        figure(
            f"`{name}`: vector steps a second",
            f"{round(rate, -4):,.0f}, {rate / peer:.1f}×",
            f"OpenSpiel: {round(peer, -3):,.0f}",
            f"{TARGET}×",
            rate >= TARGET * peer,
        )


if __name__ == "__main__":
    main()
