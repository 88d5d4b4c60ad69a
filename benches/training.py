"""How many steps a second does the vector environment make, beside OpenSpiel's solitaire?

Ours draws a random legal action for each game, steps, and returns observations and masks. A step
that is spent on a new deal is timed but not counted. The peer's loop makes no observation.
"""

from functools import partial

import gymnasium
import numpy as np
import pyspiel
from playouts import LONGEST_GAME, open_spiel
from report import judge_games, row, sized, table
from timing import rates

import solitaire.rl

GAMES, CALLS, ROUNDS = 2048, sized(5, 201), sized(1, 5)
TARGET = 40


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
        for copy in (False, True):
            envs = gymnasium.make_vec(
                f"solitaire/{name}-v0", GAMES, max_episode_steps=LONGEST_GAME, copy=copy
            )
            envs.reset(seed=0)
            jobs[name, copy] = partial(ours, envs)
    measured = rates(jobs, ROUNDS)
    peer = measured["peer"]
    table("game", "million steps a second", "× OpenSpiel", "× OpenSpiel, with `copy=True`")
    for name in solitaire.GAME_NAMES:
        rate, copying = measured[name, False], measured[name, True]
        row(f"`{name}`", f"{rate / 1e6:.1f}", f"{rate / peer:.0f}", f"{copying / peer:.0f}")
    row("OpenSpiel's solitaire", f"{peer / 1e6:.2f}", 1, "")
    met = {name: measured[name, False] >= TARGET * peer for name in solitaire.GAME_NAMES}
    judge_games(f"{TARGET}×", met)


if __name__ == "__main__":
    main()
