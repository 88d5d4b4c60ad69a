"""How soon is a Spider or Pouchikha deal decided, and how short are the wins?

KPat's solver is not packaged, so its figures are quoted. Every win is replayed. Times and limits
are by the wall clock, so the run needs an idle core.
"""

from collections import Counter
from statistics import mean, median

from report import data, figure, run_jobs

from solitaire import new_game, read_board, solve

DEALS = range(1, 201)
# For each game: KPat's result on deals 1-20, and the shares to decide within 1 s and within 30 s.
GAMES = {
    "spider1": ("18 won, median 2.4 s", 0, 1),
    "spider2": ("19 won, median 1.3 s", 0.99, 1),
    "spider4": ("16 won, median 1.2 s", 0.9, 0.99),
    "pouchikha": ("15 won within 1 s, 18 in 5 s", 0.95, 0.99),
    "childrens-pouchikha": ("", 0.95, 0.99),
}


def solved(game, goal, seconds):
    result = solve(game, goal, seconds)
    for move in result.moves:
        game.play(move)
    assert (game.status == "won") == (result.verdict == "winnable"), "a line does not win"
    return result


def verdicts():
    for name, (peer, soon, ever) in GAMES.items():
        results = [solved(new_game(name, deal, clock=None), "win", 30) for deal in DEALS]
        decided = [result.seconds for result in results if result.verdict != "unknown"]
        within_1, within_30 = sum(s <= 1 for s in decided) / len(DEALS), len(decided) / len(DEALS)
        seconds = [result.seconds for result in results]
        counts = Counter(result.verdict for result in results)
        if soon:
            target, met = f"{soon:.0%} and {ever:.0%}", within_1 >= soon and within_30 >= ever
        else:
            target, met = "all, mean 50 ms", within_30 >= ever and mean(seconds) <= 0.05
        figure(
            f"`{name}` 1–200: decided within 1 s and 30 s",
            f"{within_1:.1%} and {within_30:.1%}; {counts['unwinnable']} lost; "
            f"median {median(seconds) * 1000:.0f} ms, mean {mean(seconds) * 1000:.0f} ms",
            peer and f"KPat on 1–20, quoted: {peer}",
            target,
            met,
        )
        for kind in ("unwinnable", "unknown"):
            if found := [d for d, r in zip(DEALS, results, strict=True) if r.verdict == kind]:
                print(f"  {kind}:", *found, flush=True)


def layout_game(layout):
    columns = [column.split() for column in layout["columns"]]
    lines = [" ".join([":", *(f"<{card}>" for card in cards[:-1]), cards[-1]]) for cards in columns]
    return read_board("\n".join(["Game: spider2", f"Stock: {layout['stock']}", *lines]), clock=None)


def length(game, seconds):
    """Of the shortest win found. A deal that is not won counts as endless."""
    return len(solved(game, "shortest", seconds).moves) or float("inf")


def layouts():
    chosen = data("spider2_best_lengths")
    ours = [length(layout_game(layout), 10) for layout in chosen]
    known = [layout["best_length"] for layout in chosen]
    signs = Counter((a > b) - (a < b) for a, b in zip(ours, known, strict=True))
    figure(
        f"shortest, {len(chosen)} two-suit layouts, 10 s each",
        f"{mean(ours):.2f} moves; {signs[-1]} shorter than known, {signs[1]} longer",
        f"best known: {mean(known):.2f}",
        "under the best known",
        mean(ours) < mean(known),
    )


def shortest():
    middle = median(length(new_game("spider4", deal, clock=None), 10) for deal in range(1, 21))
    figure(
        "shortest, `spider4` 1–20, 10 s each",
        f"median {middle:g} moves",
        "KPat, quoted: 138.5",
        "under 130",
        middle < 130,
    )


if __name__ == "__main__":
    run_jobs(__doc__, verdicts, layouts, shortest)
