"""How soon is a Spider or Pouchikha deal decided, and how short are the wins?

KPat's solver is not packaged, so its figures are quoted. Every win is replayed. Verdicts are timed
in CPU seconds, and Pouchikha's are in proofs.py. The shortest wins need an idle core.
"""

from statistics import mean, median

from proofs import decided
from report import data, judged, row, run_jobs, sized, span, table

from solitaire import new_game, read_board, solve

DEALS = range(1, sized(3, 201))
# For a shortest win. The targets allow 10.
SECONDS = sized(0.02, 2, 10)
# For each game, the shares to decide within 1 s and within 30 s.
TARGETS = {
    "spider1": (1, 1),
    "spider2": (0.99, 1),
    "spider4": (0.9, 0.99),
    "childrens-pouchikha": (0.95, 0.99),
}


def solved(game, goal, seconds):
    result = solve(game, goal, seconds)
    for move in result.moves:
        game.play(move)
    assert (game.status == "won") == (result.verdict == "winnable"), "a line does not win"
    return result


def verdicts():
    table(
        f"game, deals {span(DEALS)}",
        "decided in 1 s",
        "in 30 s",
        "lost",
        "median, ms",
        "mean, ms",
        "target",
    )
    for name, (soon, ever) in TARGETS.items():
        results = [decided(name, deal, 30) for deal in DEALS]
        times = [spent for verdict, spent in results if verdict != "unknown"]
        within_1, within_30 = sum(s <= 1 for s in times) / len(DEALS), len(times) / len(DEALS)
        row(
            f"`{name}`",
            f"{within_1:.1%}",
            f"{within_30:.1%}",
            sum(verdict == "unwinnable" for verdict, _ in results),
            *(f"{average(s for _, s in results) * 1000:.0f}" for average in (median, mean)),
            judged(f"{soon:.0%} and {ever:.0%}", within_1 >= soon and within_30 >= ever),
        )


def layout_game(layout):
    columns = [column.split() for column in layout["columns"]]
    lines = [" ".join([":", *(f"<{card}>" for card in cards[:-1]), cards[-1]]) for cards in columns]
    return read_board("\n".join(["Game: spider2", f"Stock: {layout['stock']}", *lines]), clock=None)


def length(game, seconds):
    """Of the shortest win found. A deal that is not won counts as endless."""
    return len(solved(game, "shortest", seconds).moves) or float("inf")


def shortest():
    table(f"shortest win in {SECONDS} s", "moves", "peer's moves", "target")
    chosen = data("spider2_best_lengths")
    ours = mean(length(layout_game(layout), SECONDS) for layout in chosen)
    known = mean(layout["best_length"] for layout in chosen)
    title = f"mean of {len(chosen)} two-suit layouts"
    row(title, f"{ours:.2f}", f"best known: {known:.2f}", judged("fewer", ours < known))
    middle = median(length(new_game("spider4", deal, clock=None), SECONDS) for deal in range(1, 21))
    title = "median of `spider4` 1–20"
    row(title, f"{middle:g}", "KPat, quoted: 138.5", judged("under 130", middle < 130))


if __name__ == "__main__":
    run_jobs(__doc__, verdicts, shortest)
