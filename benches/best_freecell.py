"""How short are FreeCell's wins, how many are proven shortest, and how high does gold score?

The limits are wall-clock time, so the run needs an idle core.
"""

import re
from statistics import fmean

from report import data, figure, run_jobs
from timing import run_peer

from solitaire import ClassicFreeCell, FreeCell, solve

CLASSIC_DEALS, GOLD_DEALS = range(1, 101), range(1, 31)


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


def short_quick():
    runs = [run_peer("fc-solve -l qs -m -snx", game.to_text()) for game in classic()]
    theirs = [len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?(?= )", text)) for text, _ in runs]
    mean = fmean(shortest(0.1)[0])
    figure(
        "shortest, classic 1–100, 0.1 s each",
        f"{mean:.2f} moves",
        f"`fc-solve -l qs`: {fmean(theirs):.2f}, at {fmean(s for _, s in runs):.2f} s",
        "at most 79",
        mean <= 79,
    )


def short():
    ours, known, _ = shortest(5)
    shorter, longer = (sum(map(test, ours, known)) for test in (int.__lt__, int.__gt__))
    figure(
        "the same, 5 s each",
        f"{fmean(ours):.2f} moves; {shorter} shorter than known, {longer} longer",
        f"best known: {fmean(known):.2f}",
        "at most 77.5",
        fmean(ours) <= 77.5,
    )


def proven():
    count = shortest(10)[2]
    peer = "Paul and Helmert, quoted: 40 s a deal"
    figure("the same, proven shortest within 10 s", str(count), peer, "50", count >= 50)


def score():
    for seconds, beam, target in ((0.1, "14,143 at 0.4 s", 14_150), (2, "14,223 at 2.3 s", 14_260)):
        results = solved([FreeCell(deal, clock=None) for deal in GOLD_DEALS], "score", seconds)
        mean = fmean(result.score for result in results)
        figure(
            f"best score, gold 1–30, {seconds} s each",
            f"{mean:,.0f}",
            f"a plain beam, quoted: {beam}",
            f"{target:,}",
            mean >= target,
        )


if __name__ == "__main__":
    run_jobs(__doc__, short_quick, short, proven, score)
