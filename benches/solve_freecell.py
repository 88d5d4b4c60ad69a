"""How fast are FreeCell deals decided, beside Freecell Solver (Debian's freecell-solver-bin)?

Times are CPU seconds. Ours and the peer's alternate in small batches, so both meet the same noise.
"""

import json
import resource
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import run_jobs, verdict

from solitaire import ClassicFreeCell, FreeCell, solve

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
BATCH = 4000
PEER_PROOF_SECONDS = 20


def ratio(value, target):
    return f"{value:.2f}x (target {target}x: {verdict(value >= target)})"


def peer(command, text="", timeout=None):
    """A program's output, or None if it did not finish, and the CPU time that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        output = subprocess.run(
            command.split(), input=text, capture_output=True, text=True, timeout=timeout
        ).stdout
    except subprocess.TimeoutExpired:
        output = None
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ours(make, deals, **limits):
    started = time.process_time()
    verdicts = {deal: str(solve(make(deal), **limits).verdict) for deal in deals}
    return verdicts, time.process_time() - started


def any_win(first=1, last=32_000):
    seconds, verdicts = Counter(), {ClassicFreeCell: {}, FreeCell: {}}
    for start in range(first, last + 1, BATCH):
        deals = range(start, min(start + BATCH, last + 1))
        command = f"freecell-solver-range-parallel-solve {start} {deals[-1]} {last} -l lg"
        seconds["peer"] += peer(command)[1]
        for make in verdicts:
            found, spent = ours(make, deals)
            verdicts[make] |= found
            seconds[make] += spent
    print(f"Any win, deals {first}-{last}. Freecell Solver: {seconds['peer']:.2f} s")
    for make, found in verdicts.items():
        others = {deal: said for deal, said in found.items() if said != "winnable"}
        print(f"  {make.__name__}: {seconds[make]:.2f} s, {len(found) - len(others)} won, {others}")
    print("  classic against the peer:", ratio(seconds["peer"] / seconds[ClassicFreeCell], 2))
    print("  gold against classic:", ratio(seconds[ClassicFreeCell] / seconds[FreeCell], 0.5))


def proofs():
    deals = json.loads((DATA / "freecell_impossible.json").read_text())
    seconds, proved, finished = Counter(), 0, 0
    for deal in deals:
        found, spent = ours(ClassicFreeCell, [deal], seconds=60)
        proved += found[deal] == "unwinnable"
        board = ClassicFreeCell(deal, auto_home="off").to_text()
        output, theirs = peer("fc-solve -to 01ABCDE -sp r:tf -sel", board, PEER_PROOF_SECONDS)
        if output and "could not solve" in output:
            finished += 1
            seconds.update(ours=spent, peer=theirs)
    print(f"Proofs: ours {proved} of {len(deals)}, Freecell Solver {finished}.")
    print(f"  on those: ours {seconds['ours']:.2f} s, the peer's {seconds['peer']:.2f} s")
    print("  against the peer:", ratio(seconds["peer"] / seconds["ours"], 2))


def fewer_cells():
    for cells, known in json.loads((DATA / "freecell_verdicts.json").read_text()).items():
        found, spent = ours(lambda deal, n=int(cells): ClassicFreeCell(int(deal), cells=n), known)
        agreeing = sum(found[deal] == said for deal, said in known.items())
        print(f"{cells} cells: {agreeing} of {len(known)} verdicts agree, in {spent:.2f} s")


def threads():
    """Wall-clock time, so it needs two idle cores."""

    def batch(workers):
        parts = [range(start, start + 500) for start in range(1, 16_001, 500)]
        started = time.perf_counter()
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(lambda deals: ours(ClassicFreeCell, deals), parts))
        return time.perf_counter() - started

    one, two = (min(times) for times in zip(*((batch(1), batch(2)) for _ in range(3)), strict=True))
    print("Two threads on deals 1-16000:", ratio(one / two, 1.7))
    results = {deal: solve(ClassicFreeCell(deal, cells=2)) for deal in range(1, 1001)}
    for said in ("winnable", "unwinnable"):
        deals = [deal for deal, result in results.items() if result.verdict == said]
        hardest = sorted(deals, key=lambda deal: results[deal].positions)[-10:]
        one, two = (
            sum(solve(ClassicFreeCell(deal, cells=2), threads=n).seconds for deal in hardest)
            for n in (1, 2)
        )
        print(f"  threads=2 on the ten hardest {said} two-cell deals: {one / two:.2f}x")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (any_win, proofs, fewer_cells, threads)}
    run_jobs("Deciding FreeCell deals", jobs)
