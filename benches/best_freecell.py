"""How short are FreeCell's wins, how many are proven shortest, and how high does gold score?

The limits are wall-clock time, so the run needs an idle core.
"""

import re
from statistics import fmean

from report import data, judged, row, run_jobs, sized, span, table
from timing import run_peer

from solitaire import ClassicFreeCell, FreeCell, solve

CLASSIC_DEALS, GOLD_DEALS = range(1, sized(3, 101)), range(1, sized(2, 31))
EVEN_DEALS, EVEN_BUDGET = range(1, sized(2, 11)), sized(500, 40_000)
# By the seconds for a deal.
LENGTH_TARGETS, PROVEN_TARGETS = {0.1: 79, 5: 77.5}, {10: 50}
SCORE_TARGETS = {0.1: 14_150, 2: 14_260}


def solved(games, goal, seconds):
    """The results, each replayed to a win."""
    results = [solve(game, goal, seconds) for game in games]
    for game, result in zip(games, results, strict=True):
        for move in result.moves:
            game.play(move)
        assert game.status == "won"
    return results


def classic():
    return [ClassicFreeCell(deal, auto_home="off") for deal in CLASSIC_DEALS]


def shortest():
    lengths = data("freecell_best_lengths")
    known = [lengths[str(deal)] for deal in CLASSIC_DEALS]
    runs = [run_peer("fc-solve -l qs -m -snx", game.to_text()) for game in classic()]
    theirs = [len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?(?= )", text)) for text, _ in runs]
    table(
        f"shortest win, classic {span(CLASSIC_DEALS)}", "seconds each", "moves", "proven", "target"
    )
    row("`fc-solve -l qs`", f"{fmean(s for _, s in runs):.2f}", f"{fmean(theirs):.2f}", "", "")
    for seconds in sized([0.1], [0.1, 1], [0.1, 1, 5, 10]):
        results = solved(classic(), "shortest", seconds)
        for result, best in zip(results, known, strict=True):
            assert not result.optimal or len(result.moves) <= best, "a false proof"
        mean, proven = fmean(len(r.moves) for r in results), sum(r.optimal for r in results)
        verdict = ""
        if most := LENGTH_TARGETS.get(seconds):
            verdict = judged(f"{most} moves", mean <= most)
        elif least := PROVEN_TARGETS.get(seconds):
            verdict = judged(f"{least} proven", proven >= least)
        row("ours", seconds, f"{mean:.2f}", proven, verdict)
    row("the best published", "", f"{fmean(known):.2f}", "", "")


def gold(deals):
    return [FreeCell(deal, clock=None) for deal in deals]


def score():
    table(f"best score, gold {span(GOLD_DEALS)}", "points", "proven", "target")
    for seconds in sized([0.1], [0.1, 2], [0.1, 2, 60]):
        results = solved(gold(GOLD_DEALS), "score", seconds)
        mean, proven = fmean(r.score for r in results), sum(r.optimal for r in results)
        least = SCORE_TARGETS.get(seconds)
        verdict = judged(f"{least:,}", mean >= least) if least else judged("some proven", proven)
        row(f"{seconds} s each", f"{mean:,.0f}", proven, verdict)


def evenness():
    """After each prefix of its own best line, does the solver find as much again?"""
    losses = []
    for game in gold(EVEN_DEALS):
        best = solve(game, "score", max_positions=EVEN_BUDGET)
        for move in best.moves[:-1]:
            game.play(move)
            again = solve(game, "score", max_positions=EVEN_BUDGET)
            losses.append(max(0, best.score - again.score))
    table(
        "solving again after each prefix of the best line",
        "positions",
        "mean points lost",
        "target",
    )
    title, mean = f"gold {span(EVEN_DEALS)}, at `max_positions={EVEN_BUDGET:_}`", fmean(losses)
    row(title, len(losses), f"{mean:.1f}", judged("under 10", mean < 10))


if __name__ == "__main__":
    run_jobs(__doc__, shortest, score, evenness)
