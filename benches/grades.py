"""Do two seeds give a deal the same grade, and how long does a winnable deal take to find?

With --calibrate, it prints each game's thirds instead, from other deals, for _grading/grade.py.
"""

import sys
import time
from collections import Counter
from statistics import fmean, median, quantiles

from report import figure

from solitaire import GAME_NAMES, Difficulty, new_game, winnable_deal
from solitaire._grading.grade import difficulty_of, measure
from solitaire._variants.games import variant_named


def calibrate(name):
    measures = [measure(new_game(name, deal).position) for deal in range(1_000_001, 1_000_241)]
    low, high = quantiles([each[0] for each in measures], n=3)
    print(f'    "{name}": ({low:.4f}, {high:.4f}),  # wins {fmean(m[1] for m in measures):.1%}')


def report(name):
    games = [new_game(name, deal) for deal in range(1, 151)]
    one, other = (
        [difficulty_of(variant_named(name), measure(g.position, seed)[0]) for g in games]
        for seed in (0, 1)
    )
    agreement = fmean(first == second for first, second in zip(one, other, strict=True))
    seconds = []
    for seed, difficulty in enumerate([None, *Difficulty] * 5):
        started = time.process_time()
        winnable_deal(name, difficulty, seed)
        seconds.append(time.process_time() - started)
    thirds = "/".join(str(Counter(one)[each]) for each in Difficulty)
    figure(
        f"`{name}`: same grade from two seeds; `winnable_deal`",
        f"{agreement:.0%} (easy/medium/hard {thirds}); "
        f"median {median(seconds):.2f} s, slowest {max(seconds):.2f} s",
        target="80%; median under 1 s",
        met=agreement >= 0.8 and median(seconds) < 1,
    )


if __name__ == "__main__":
    for game_name in GAME_NAMES:
        (calibrate if "--calibrate" in sys.argv else report)(game_name)
