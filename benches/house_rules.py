"""Under each of FreeCell's house rules, are our verdicts Freecell Solver's, and how fast are they?

It runs once for each deal with its quickest preset. Unless that wins, it runs again with both its
compound and its single-card moves, which is a complete search, and only that run is timed. The time
that it takes to start is measured on a won board, and taken off.
"""

import argparse
import time
from collections import Counter

from report import row, sized, table
from timing import run_peer

from solitaire import Position, solve

PEERS = ("fc-solve -l lg -sel --max-iters", "fc-solve -to 0123456789ABCDE -sel --max-iters")
WON = "Foundations: H-K C-K D-K S-K\n" + ":\n" * 8
RULES = {
    "cells=5": ({"cells": 5}, "--freecells-num 5"),
    "cells=6": ({"cells": 6}, "--freecells-num 6"),
    **{f"columns={n}": ({"columns": n}, f"--stacks-num {n}") for n in (4, 5, 6, 7, 9, 10)},
    "build=suit": ({"build": "suit"}, "--sequences-are-built-by suit"),
    "run_limit=False": ({"run_limit": False}, "--sequence-move unlimited"),
}


def peer_verdict(output):
    if "This game is solveable" in output:
        return "winnable"
    if "Iterations count exceeded" in output:
        return "unknown"
    assert "could not solve" in output, output
    return "unwinnable"


def compare(name, deals, positions):
    """Times are for the deals that both decide."""
    options, flags = RULES[name]
    counts, seconds = Counter(), Counter()
    for deal in range(1, deals + 1):
        position = Position.from_deal("classic-freecell", deal, **options)
        started = time.process_time()
        ours = str(solve(position, max_positions=10 * positions).verdict)
        spent = time.process_time() - started
        if deal % 50 == 1:
            starts = [run_peer(f"{peer} {positions}", WON)[1] for peer in PEERS]
        for peer, start in zip(PEERS, starts, strict=True):
            output, peer_spent = run_peer(f"{peer} {positions} {flags}", position.to_text())
            theirs, peer_spent = peer_verdict(output), peer_spent - start
            if theirs == "winnable":
                break
        counts.update([ours, f"peer {theirs}"])
        if "unknown" not in (ours, theirs):
            counts["different"] += ours != theirs
            seconds.update(ours=spent, peer=peer_spent)
    row(
        f"`{name}`",
        *(counts[key] for key in ("winnable", "unwinnable", "unknown", "peer unknown")),
        f"**{counts['different']}**" if counts["different"] else 0,
        f"{seconds['ours']:.2f}",
        f"{seconds['peer']:.2f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="*", metavar="RULE", help=f"of {', '.join(RULES)}")
    parser.add_argument("--deals", type=int, default=sized(2, 1000))
    parser.add_argument("--positions", type=int, default=10_000, help="the peer's, for a deal")
    arguments = parser.parse_args()
    if unknown := set(arguments.rules) - set(RULES):
        parser.error(f"no such rule: {', '.join(unknown)}")
    counts = "won", "lost", "unknown", "peer's unknown", "different"
    table(f"house rule, deals 1–{arguments.deals:,}", *counts, "our seconds", "peer's seconds")
    for name in arguments.rules or RULES:
        compare(name, arguments.deals, arguments.positions)


if __name__ == "__main__":
    main()
