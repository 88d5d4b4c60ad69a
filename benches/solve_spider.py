"""How soon is a Spider or Pouchikha deal decided, and how short are the wins?

    python benches/solve_spider.py verdicts [--games NAME ...] [--deals 200] [--seconds 30]
    python benches/solve_spider.py layouts FILE [--seconds 10] [--memory-mb 512] [--every 1]
    python benches/solve_spider.py shortest [--games spider4] [--deals 20] [--seconds 10]

FILE is a JSON list of two-suit layouts, each with "columns", "stock" and "best_length". KPat's
solver is not packaged, so its figures are stated, not measured. Every win is replayed.
"""

import argparse
import json
from collections import Counter
from pathlib import Path
from statistics import mean, median
from time import process_time

from timing import heading, verdict

from solitaire import new_game, read_board, solve

# For each game: KPat's result on deals 1-20, and the targets as (share decided, within seconds).
GAMES = {
    "spider1": ("18 won, median 2.4 s", [(1, 30)]),
    "spider2": ("19 won, median 1.3 s", [(0.99, 1), (1, 30)]),
    "spider4": ("16 won, median 1.2 s", [(0.9, 1), (0.99, 30)]),
    "pouchikha": ("15 won within 1 s, 18 in about 5 s", [(0.95, 1), (0.99, 30)]),
    "childrens-pouchikha": ("no figure", [(0.95, 1), (0.99, 30)]),
}
SPIDER1_MEAN_SECONDS = 0.05
LAYOUTS_MEAN_LENGTH = 100
KPAT_SPIDER4_MEDIAN, SPIDER4_MEDIAN_UNDER = 138.5, 130


def solved(game, goal, args):
    """The result, and the CPU time that it took."""
    start = process_time()
    result = solve(game, goal, args.seconds, memory_mb=args.memory_mb)
    cpu = process_time() - start
    for move in result.moves:
        game.play(move)
    if (game.status == "won") != (result.verdict == "winnable"):
        raise SystemExit("a line does not win")
    return result, cpu


def verdicts(args):
    heading(f"Any win, deals 1-{args.deals}, at most {args.seconds:g} s each")
    for name in args.games:
        deals = range(1, args.deals + 1)
        runs = [solved(new_game(name, deal, clock=None), "win", args) for deal in deals]
        results = [result for result, _ in runs]
        seconds = [result.seconds for result in results]
        peer, targets = GAMES[name]
        print(f"{name}: {dict(Counter(str(result.verdict) for result in results))}")
        print(
            f"  median {median(seconds):.4f} s, mean {mean(seconds):.4f} s "
            f"(CPU {mean(cpu for _, cpu in runs):.4f} s), slowest {max(seconds):.2f} s"
        )
        won = [result.seconds for result in results[:20] if result.verdict == "winnable"]
        print(f"  deals 1-20: {len(won)} won, median {median(won):.4f} s. KPat: {peer}")
        for share, limit in targets:
            count = sum(r.verdict != "unknown" and r.seconds <= limit for r in results)
            met = verdict(count >= share * len(deals))
            print(f"  decided within {limit} s: {count / len(deals):.1%}; target {share:.0%} {met}")
        if name == "spider1":
            met = verdict(mean(seconds) <= SPIDER1_MEAN_SECONDS)
            print(f"  target mean {SPIDER1_MEAN_SECONDS} s {met}")
        for kind in ("unwinnable", "unknown"):
            if found := [d for d, r in zip(deals, results, strict=True) if r.verdict == kind]:
                print(f"  {kind}:", *found, flush=True)


def layout_game(layout):
    columns = [column.split() for column in layout["columns"]]
    lines = [" ".join([":", *(f"<{card}>" for card in cards[:-1]), cards[-1]]) for cards in columns]
    return read_board("\n".join(["Game: spider2", f"Stock: {layout['stock']}", *lines]), clock=None)


def lengths_of(games, args):
    """The length of each win, after printing them; None where there is none."""
    runs = [solved(game, "shortest", args) for game in games]
    lengths = [len(result.moves) or None for result, _ in runs]
    print("  lengths:", *lengths)
    print(
        f"  mean {mean(result.seconds for result, _ in runs):.1f} s "
        f"(CPU {mean(cpu for _, cpu in runs):.1f} s), "
        f"{mean(result.positions for result, _ in runs):,.0f} positions"
    )
    return lengths


def layouts(args):
    chosen = json.loads(args.file.read_text(encoding="utf-8"))[:: args.every]
    heading(f"Shortest, {len(chosen)} two-suit layouts, {args.seconds:g} s each")
    ours = lengths_of(map(layout_game, chosen), args)
    if None in ours:
        raise SystemExit(f"{ours.count(None)} layouts were not won: target MISSED")
    known = [layout["best_length"] for layout in chosen]
    signs = Counter((a > b) - (a < b) for a, b in zip(ours, known, strict=True))
    print(f"  mean {mean(ours):.2f} moves; best known {mean(known):.2f}")
    print(f"  shorter on {signs[-1]}, equal on {signs[0]}, longer on {signs[1]}")
    print(f"  target {LAYOUTS_MEAN_LENGTH} {verdict(mean(ours) <= LAYOUTS_MEAN_LENGTH)}")


def shortest(args):
    for name in args.games:
        heading(f"Shortest, {name} deals 1-{args.deals}, {args.seconds:g} s each")
        games = (new_game(name, deal, clock=None) for deal in range(1, args.deals + 1))
        lengths = lengths_of(games, args)
        middle = median(length or float("inf") for length in lengths)
        print(f"  median {middle} moves, counting a deal not won as endless")
        if name == "spider4":
            met = verdict(middle < SPIDER4_MEDIAN_UNDER)
            print(f"  KPat: {KPAT_SPIDER4_MEDIAN}; target under {SPIDER4_MEDIAN_UNDER} {met}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    questions = parser.add_subparsers(required=True)
    for run, seconds, games, deals in (
        (verdicts, 30, list(GAMES), 200),
        (layouts, 10, None, None),
        (shortest, 10, ["spider4"], 20),
    ):
        question = questions.add_parser(run.__name__)
        question.set_defaults(run=run)
        question.add_argument("--seconds", type=float, default=seconds)
        question.add_argument("--memory-mb", type=int, default=512)
        if games:
            question.add_argument("--games", nargs="+", choices=GAMES, default=games)
            question.add_argument("--deals", type=int, default=deals)
        else:
            question.add_argument("file", type=Path)
            question.add_argument("--every", type=int, default=1, help="take every Nth layout")
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
