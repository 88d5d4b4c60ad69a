"""Study a range of classic FreeCell deals: do buried aces make a deal longer, or harder?

python examples/study_deals.py [FIRST LAST]
"""

import sys
from collections import defaultdict
from statistics import fmean

import solitaire

GAME: solitaire.GameName = "classic-freecell"


def cards_over_aces(game):
    return sum(
        len(column) - 1 - depth
        for column in game.columns
        for depth, card in enumerate(column)
        if card.rank == 1
    )


def main(first=1, last=200):
    deals = range(first, last + 1)
    # A survey uses every core. Limits in positions give the same answers on any machine.
    tight = solitaire.survey(GAME, deals, cells=2, max_positions=5_000_000)
    low, high = tight.interval
    print(f"With two cells, {tight.share:.1%} of the deals can be won ({low:.1%} to {high:.1%}).")

    groups = defaultdict(list)
    for deal in deals:
        game = solitaire.new_game(GAME, deal, auto_home="off")
        result = solitaire.solve(game, "shortest", max_positions=5000)
        if result.verdict == "winnable":
            groups[cards_over_aces(game) // 5].append((len(result.moves), deal))

    print("cards over the aces  deals  moves  proven lost with two cells")
    for group, wins in sorted(groups.items()):
        moves = fmean(length for length, _ in wins)
        lost = fmean(deal in tight.unwinnable_deals for _, deal in wins)
        print(f"{5 * group:>12} to {5 * group + 4:<4}{len(wins):6}{moves:7.1f}{lost:8.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
