"""How often does following hints win at Spider and Pouchikha, with no undo and no peeking?

    python benches/fair_player.py [GAME ...] [--first 1] [--deals 400]

Every move comes from `game.hint()` and goes through `game.play`. Times are CPU time.
"""

import argparse
import time
from statistics import NormalDist, fmean

from solitaire import new_game

# The best other player that we know of, Rick Sladkey's. It is not packaged, so it is not run here.
PEER = {
    "spider1": "93%",
    "spider2": "68-77%",
    "spider4": "29%",
    "pouchikha": "7.5%",
    "childrens-pouchikha": "none",
}
ROW = "{:20} {:>9} {:>6} {:>13} {:>7} {:>9} {:>9} {:>9} {:>9}"


def wilson_interval(wins, games):
    z = NormalDist().inv_cdf(0.975)
    spread = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return [(wins + z * z / 2 + sign * spread) / (games + z * z) for sign in (-1, 1)]


def follow_hints(game):
    """Play to the end, and return the seconds that each hint took."""
    seconds = []
    while game.status != "won":
        began = time.process_time()
        hint = game.hint()
        seconds.append(time.process_time() - began)
        if not hint:
            break
        game.play(hint.move)
    return seconds


def measure(name, deals):
    games = [new_game(name, deal, clock=None) for deal in deals]
    times = [follow_hints(game) for game in games]
    lengths = [len(game.history) for game in games if game.status == "won"]
    return ROW.format(
        name,
        f"{len(lengths)}/{len(games)}",
        f"{len(lengths) / len(games):.1%}",
        "{:.1%}-{:.1%}".format(*wilson_interval(len(lengths), len(games))),
        PEER[name],
        f"{fmean(lengths):.0f}" if lengths else "-",
        f"{fmean(map(sum, times)):.2f}",
        f"{max(map(sum, times)):.2f}",
        f"{max(map(max, times)):.3f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(PEER)}")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=400)
    options = parser.parse_args()
    if not set(options.games) <= set(PEER) or min(options.first, options.deals) < 1:
        parser.error(f"give games among {', '.join(PEER)}, and numbers from 1")
    titles = "won", "share", "95% interval", "peer", "moves/win", "s/game", "max game", "max hint"
    print(ROW.format("game", *titles))
    for name in options.games or PEER:
        print(measure(name, range(options.first, options.first + options.deals)), flush=True)


if __name__ == "__main__":
    main()
