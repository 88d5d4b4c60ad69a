"""How much faster does the core count move sequences than the plain reference in tests/?

Both apply every move, the last ones too. The reference goes less deep, so rates are compared.
"""

import sys
from functools import partial
from pathlib import Path

from report import judge_games, row, sized, table
from timing import rates

import solitaire

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests import reference

DEAL = 1
ROUNDS, SEQUENCES = sized((1, 10_000), (5, 2_000_000))


def depth_with(game, sequences):
    return next(depth for depth in range(65) if solitaire.perft(game, depth) >= sequences)


def main():
    table("game", "million sequences a second", "× the reference")
    met = {}
    for name in solitaire.GAME_NAMES:
        game, plain = solitaire.new_game(name, DEAL, clock=None), reference.deal(name, DEAL)
        deep, shallow = depth_with(game, SEQUENCES), depth_with(game, 800)
        if reference.perft(plain, shallow) != solitaire.perft(game, shallow):
            sys.exit(f"the two disagree on {name}")
        jobs = {
            "core": partial(solitaire.perft, game, deep),
            "reference": partial(reference.perft, plain, shallow),
        }
        fast, slow = rates(jobs, ROUNDS).values()
        met[name] = fast >= 500 * slow
        row(f"`{name}`", f"{fast / 1e6:.1f}", f"{fast / slow:,.0f}")
    judge_games("500×", met)


if __name__ == "__main__":
    main()
