"""How fast are FreeCell deals decided, beside Freecell Solver (Debian's freecell-solver-bin)?

Times are CPU seconds. Ours and the peer's alternate in small batches, so both meet the same noise.
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from report import data, figure, judged, row, run_jobs, speed_up, table
from timing import range_solver_seconds, run_peer

from solitaire import ClassicFreeCell, FreeCell, solve

BATCH = 2000
PEER_PROOF_SECONDS = 20


def ours(make, deals, **limits):
    started = time.process_time()
    verdicts = {deal: str(solve(make(deal), **limits).verdict) for deal in deals}
    return verdicts, time.process_time() - started


def any_win():
    seconds, verdicts = Counter(), {ClassicFreeCell: {}, FreeCell: {}}
    for start in range(1, 32_001, BATCH):
        deals = range(start, start + BATCH)
        seconds["peer"] += range_solver_seconds(deals)
        for make in verdicts:
            found, spent = ours(make, deals)
            verdicts[make] |= found
            seconds[make] += spent
    classic, gold = (
        {deal: said for deal, said in found.items() if said != "winnable"}
        for found in verdicts.values()
    )
    assert classic == {11982: "unwinnable"}, classic
    assert "unknown" not in gold.values(), gold
    ratio = seconds["peer"] / seconds[ClassicFreeCell]
    table("any win, deals 1–32,000", "CPU seconds", "times the peer's speed", "target")
    row("Freecell Solver, classic", f"{seconds['peer']:.2f}", 1, "")
    row("classic", f"{seconds[ClassicFreeCell]:.2f}", f"{ratio:.2f}", judged(2.5, ratio >= 2.5))
    row("gold", f"{seconds[FreeCell]:.2f}", "", "")


def proofs():
    deals = data("freecell_impossible")
    seconds, proved, finished = Counter(), 0, 0
    for deal in deals:
        found, spent = ours(ClassicFreeCell, [deal], seconds=60)
        proved += found[deal] == "unwinnable"
        board = ClassicFreeCell(deal, auto_home="off").to_text()
        output, theirs = run_peer("fc-solve -to 01ABCDE -sp r:tf -sel", board, PEER_PROOF_SECONDS)
        if output and "could not solve" in output:
            finished += 1
            seconds.update(ours=spent, peer=theirs)
    figure(
        f"proofs of {len(deals)} impossible deals",
        f"{proved} proved",
        f"fc-solve: {finished}, in {PEER_PROOF_SECONDS} s each",
        "all",
        proved == len(deals),
    )
    speed_up("time on those that both prove", seconds["ours"], "fc-solve", seconds["peer"], 2)


def fewer_cells():
    agreeing = total = 0
    for cells, known in data("freecell_verdicts").items():
        found, _ = ours(lambda deal, n=int(cells): ClassicFreeCell(int(deal), cells=n), known)
        agreeing += sum(found[deal] == said for deal, said in known.items())
        total += len(known)
    known = f"{total:,} known"
    figure("verdicts with 0–3 cells", f"{agreeing:,} the same", known, "all", agreeing == total)


def threads():
    """Wall-clock time, so it needs two idle cores."""

    def batch(workers):
        parts = [range(start, start + 500) for start in range(1, 16_001, 500)]
        started = time.perf_counter()
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(lambda deals: ours(ClassicFreeCell, deals), parts))
        return time.perf_counter() - started

    one, two = (min(times) for times in zip(*((batch(1), batch(2)) for _ in range(3)), strict=True))
    speed_up("two threads on classic 1–16,000", two, "one thread", one, 1.7)
    results = {deal: solve(ClassicFreeCell(deal, cells=2)) for deal in range(1, 1001)}
    for said in ("winnable", "unwinnable"):
        deals = [deal for deal, result in results.items() if result.verdict == said]
        hardest = sorted(deals, key=lambda deal: results[deal].positions)[-10:]
        one, two = (
            sum(solve(ClassicFreeCell(deal, cells=2), threads=n).seconds for deal in hardest)
            for n in (1, 2)
        )
        figure(
            f"`threads=2` on the ten hardest {said} two-cell deals of 1–1,000",
            f"{two:.2f} s, {one / two:.2f}×",
            f"one thread: {one:.2f} s",
        )


if __name__ == "__main__":
    run_jobs(__doc__, any_win, proofs, fewer_cells, threads)
