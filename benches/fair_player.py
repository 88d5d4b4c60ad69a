"""How often does following hints win at Spider and Pouchikha, with no undo and no peeking?

    python benches/fair_player.py [GAME ...] [--first 1] [--deals 400]

Every move comes from `game.hint()` and goes through `game.play`. Times are CPU time.
"""

import argparse
import time
from statistics import fmean

from report import figure

from solitaire import new_game
from solitaire._workers.intervals import wilson_interval

# What Rick Sladkey's player wins, and our target. His is not packaged, so it is not run here.
GAMES = {
    "spider1": ("93%", 0.99),
    "spider2": ("68–77%", 0.85),
    "spider4": ("29%", 0.4),
    "pouchikha": ("7.5%", 0.15),
    "childrens-pouchikha": ("", None),
}
SECONDS_A_GAME = 3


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
    wins = sum(game.status == "won" for game in games)
    low, high = wilson_interval(wins, len(games))
    seconds, (peer, target) = fmean(map(sum, times)), GAMES[name]
    figure(
        f"`{name}` {deals[0]:,}–{deals[-1]:,}: won by hints alone",
        f"{wins / len(games):.1%} ({low:.1%}–{high:.1%}); {seconds:.2f} s a game, slowest "
        f"{max(map(sum, times)):.1f} s; slowest hint {max(map(max, times)):.2f} s",
        peer and f"Sladkey, quoted: {peer}",
        target and f"{target:.0%} at {SECONDS_A_GAME} s a game",
        target and wins >= target * len(games) and seconds <= SECONDS_A_GAME,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}")
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--deals", type=int, default=400)
    options = parser.parse_args()
    if not set(options.games) <= set(GAMES) or min(options.first, options.deals) < 1:
        parser.error(f"give games among {', '.join(GAMES)}, and numbers from 1")
    for name in options.games or GAMES:
        measure(name, range(options.first, options.first + options.deals))


if __name__ == "__main__":
    main()
