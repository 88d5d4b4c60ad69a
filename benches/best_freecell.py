"""How short are FreeCell's wins, how many are proven shortest, and how high does gold score?

The limits are wall-clock time, so the share of a core that the run really had is printed too.
"""

import json
import re
import time
from statistics import fmean

from solve_freecell import DATA, peer
from timing import run_jobs, verdict

from solitaire import ClassicFreeCell, FreeCell, solve

CLASSIC_DEALS, GOLD_DEALS = range(1, 101), range(1, 31)


def solved(games, goal, seconds):
    """The results, each replayed to a win, and a note on the time taken."""
    started = time.process_time()
    results = [solve(game, goal, seconds) for game in games]
    cpu, wall = time.process_time() - started, sum(result.seconds for result in results)
    for game, result in zip(games, results, strict=True):
        for move in result.moves:
            game.play(move)
        assert game.status == "won"
    return results, f"{wall / len(games):.2f} s a deal, on {cpu / wall:.0%} of a core"


def classic():
    return [ClassicFreeCell(deal, auto_home="off") for deal in CLASSIC_DEALS]


def peers():
    runs = [peer("fc-solve -l qs -m -snx", game.to_text()) for game in classic()]
    lengths = [len(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?(?= )", text)) for text, _ in runs]
    print(f"fc-solve -l qs: {fmean(lengths):.2f} moves, {fmean(s for _, s in runs):.2f} s a deal")


def shortest(seconds, longest=None, fewest_proven=None):
    known = json.loads((DATA / "freecell_best_lengths.json").read_text())
    results, note = solved(classic(), "shortest", seconds)
    excess = [len(r.moves) - known[str(d)] for d, r in zip(CLASSIC_DEALS, results, strict=True)]
    mean, proven = fmean(len(r.moves) for r in results), sum(r.optimal for r in results)
    assert all(n <= 0 for n, r in zip(excess, results, strict=True) if r.optimal), "a false proof"
    met = mean <= longest if longest else proven >= fewest_proven
    print(
        f"Shortest at {seconds} s: {mean:.2f} moves, {proven} proven "
        f"(target {longest or fewest_proven}: {verdict(met)}); {note}\n"
        f"  best known {mean - fmean(excess):.2f}: {sum(n < 0 for n in excess)} are shorter, "
        f"{sum(n > 0 for n in excess)} longer",
        flush=True,
    )


def score(seconds, target):
    results, note = solved([FreeCell(deal, clock=None) for deal in GOLD_DEALS], "score", seconds)
    mean = fmean(result.score for result in results)
    print(f"Score at {seconds} s: {mean:.0f} (target {target}: {verdict(mean >= target)}); {note}")


if __name__ == "__main__":
    jobs = {
        "peer": peers,
        "short-quick": lambda: shortest(0.1, longest=79),
        "short": lambda: shortest(5, longest=77.5),
        "proven": lambda: shortest(10, fewest_proven=50),
        "score-quick": lambda: score(0.1, 14_150),
        "score": lambda: score(2, 14_260),
    }
    run_jobs("FreeCell's best wins", jobs)
