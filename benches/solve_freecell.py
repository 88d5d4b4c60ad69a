"""How fast are FreeCell deals decided, beside Freecell Solver (Debian's freecell-solver-bin)?

Times are CPU seconds. Ours and the peer's alternate in small batches, so both meet the same noise.
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from report import data, judged, note, row, run_jobs, sized, span, table
from timing import range_solver_seconds, run_peer

from solitaire import ClassicFreeCell, FreeCell, new_game, solve

DEALS, BATCH = range(1, sized(201, 32_001)), 2000
PEER_PROOF_SECONDS = 20


def ours(make, deals, **limits):
    started = time.process_time()
    verdicts = {deal: str(solve(make(deal), **limits).verdict) for deal in deals}
    return verdicts, time.process_time() - started


def any_win():
    seconds, verdicts = Counter(), {ClassicFreeCell: {}, FreeCell: {}}
    for start in range(0, len(DEALS), BATCH):
        deals = DEALS[start : start + BATCH]
        seconds["peer"] += range_solver_seconds(deals)
        for make in verdicts:
            found, spent = ours(make, deals)
            verdicts[make] |= found
            seconds[make] += spent
    classic, gold = (
        {deal: said for deal, said in found.items() if said != "winnable"}
        for found in verdicts.values()
    )
    assert classic == {deal: "unwinnable" for deal in [11982] if deal in DEALS}, classic
    assert "unknown" not in gold.values(), gold
    against_range_solver(
        "`solve` in a Python loop", DEALS, seconds[ClassicFreeCell], seconds["peer"], 2.5
    )
    note(
        f"As gold deals, {len(DEALS) - len(gold):,} of those are won, in {seconds[FreeCell]:.2f} s."
    )


def against_range_solver(title, deals, our_seconds, peer_seconds, target):
    ratio, times = peer_seconds / our_seconds, (f"{our_seconds:.2f}", f"{peer_seconds:.2f}")
    table("any win", "deals", "our seconds", "Freecell Solver's", "times its speed", "target")
    row(title, span(deals), *times, f"{ratio:.2f}", judged(target, ratio >= target))


def proofs():
    deals = data("freecell_impossible")[: sized(1, 20, 108)]
    seconds, proved, finished = Counter(), 0, 0
    for deal in deals:
        found, spent = ours(ClassicFreeCell, [deal], seconds=60)
        proved += found[deal] == "unwinnable"
        board = ClassicFreeCell(deal, auto_home="off").to_text()
        output, theirs = run_peer("fc-solve -to 01ABCDE -sp r:tf -sel", board, PEER_PROOF_SECONDS)
        if output and "could not solve" in output:
            finished += 1
            seconds.update(ours=spent, peer=theirs)
    ratio = seconds["peer"] / seconds["ours"]
    table("impossible deals", "we prove", "`fc-solve` proves", "times its speed on those", "target")
    row(
        len(deals),
        proved,
        finished,
        f"{ratio:.1f}",
        judged("all, and 2", proved == len(deals) and ratio >= 2),
    )


def fewer_cells():
    agreeing = total = 0
    for cells, known in list(data("freecell_verdicts").items())[: sized(1, 4)]:
        found, _ = ours(lambda deal, n=int(cells): ClassicFreeCell(int(deal), cells=n), known)
        agreeing += sum(found[deal] == said for deal, said in known.items())
        total += len(known)
    table("known verdicts with 0–3 cells", "ours the same", "target")
    row(total, agreeing, judged("all", agreeing == total))


def seconds_in_threads(name, deals, count):
    parts = [deals[start::32] for start in range(32)]
    started = time.perf_counter()
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(partial(ours, partial(new_game, name)), parts))
    return time.perf_counter() - started


def in_turns(seconds_with):
    """The least time with one, and with two, of three tries each."""
    tries = [(seconds_with(1), seconds_with(2)) for _ in range(3)]
    return map(min, zip(*tries, strict=True))


def threads():
    """Wall-clock time, so it needs two idle cores."""
    few = range(1, sized(21, 1001))
    for name, deals, target in (
        ("classic-freecell", DEALS[: len(DEALS) // 2], 1.7),
        ("spider2", DEALS[: len(DEALS) // 100], None),
    ):
        one, two = in_turns(partial(seconds_in_threads, name, deals))
        against_one("thread", f"a loop over `{name}` {span(deals)}", one, two, target)
    results = {deal: solve(ClassicFreeCell(deal, cells=2)) for deal in few}
    for said in ("winnable", "unwinnable"):
        deals = [deal for deal, result in results.items() if result.verdict == said]
        hardest = sorted(deals, key=lambda deal: results[deal].positions)[-10:]
        one, two = (
            sum(solve(ClassicFreeCell(deal, cells=2), threads=n).seconds for deal in hardest)
            for n in (1, 2)
        )
        title = f"`threads=2` on the ten hardest {said} two-cell deals of {span(few)}"
        against_one("thread", title, one, two, None)


def against_one(unit, title, one, two, target):
    table(f"two {unit}s", "seconds with one", "with two", "times as fast", "target")
    verdict = judged(target, one / two >= target) if target else ""
    row(title, f"{one:.2f}", f"{two:.2f}", f"{one / two:.2f}", verdict)


if __name__ == "__main__":
    run_jobs(__doc__, any_win, proofs, fewer_cells, threads)
