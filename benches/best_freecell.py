"""How short are FreeCell's wins, how many are proven shortest, and how high does gold score?

The limits are wall-clock time, so the run needs an idle core.
"""

import re
from statistics import fmean

from report import data, judged, row, run_jobs, table
from timing import run_peer

from solitaire import ClassicFreeCell, FreeCell, solve

CLASSIC_DEALS, GOLD_DEALS = range(1, 101), range(1, 31)
EVEN_BUDGET = 40_000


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


def shortest(seconds):
    """Our lengths, the best known ones, and how many of ours are proven."""
    lengths = data("freecell_best_lengths")
    known = [lengths[str(deal)] for deal in CLASSIC_DEALS]
    results = solved(classic(), "shortest", seconds)
    for result, best in zip(results, known, strict=True):
        assert not result.optimal or len(result.moves) <= best, "a false proof"
    return [len(result.moves) for result in results], known, sum(r.optimal for r in results)


def short():
    runs = [run_peer("fc-solve -l qs -m -snx", game.to_text()) for game in classic()]
    theirs = [len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?(?= )", text)) for text, _ in runs]
    table("shortest win, classic 1–100", "seconds each", "moves", "target")
    row("`fc-solve -l qs`", f"{fmean(s for _, s in runs):.2f}", f"{fmean(theirs):.2f}", "")
    for seconds, target in ((0.1, 79), (5, 77.5)):
        ours, known, _ = shortest(seconds)
        row("ours", seconds, f"{fmean(ours):.2f}", judged(target, fmean(ours) <= target))
    row("the best published", "", f"{fmean(known):.2f}", "")


def proven():
    count = shortest(10)[2]
    table("proven best", "seconds each", "deals", "target")
    row("shortest, classic 1–100", 10, count, judged(50, count >= 50))


def gold(deals):
    return [FreeCell(deal, clock=None) for deal in deals]


def proven_score():
    count = sum(result.optimal for result in solved(gold(GOLD_DEALS), "score", 60))
    table("proven best", "seconds each", "deals", "target")
    row("score, gold 1–30", 60, count, judged("some", count > 0))


def score():
    table("best score, gold 1–30", "points", "target")
    for seconds, target in ((0.1, 14_150), (2, 14_260)):
        mean = fmean(result.score for result in solved(gold(GOLD_DEALS), "score", seconds))
        row(f"{seconds} s each", f"{mean:,.0f}", judged(f"{target:,}", mean >= target))


def evenness():
    """After each prefix of its own best line, does the solver find as much again?"""
    losses = []
    for game in gold(range(1, 11)):
        best = solve(game, "score", max_positions=EVEN_BUDGET)
        for move in best.moves[:-1]:
            game.play(move)
            again = solve(game, "score", max_positions=EVEN_BUDGET)
            losses.append(max(0, best.score - again.score))
    table("solving again, gold 1–10", "positions", "with a loss", "mean points lost", "target")
    mean, lost = fmean(losses), sum(map(bool, losses))
    row("after each prefix", len(losses), lost, f"{mean:.1f}", judged("under 10", mean < 10))


if __name__ == "__main__":
    run_jobs(__doc__, short, proven, score, proven_score, evenness)
