"""How the readers' time and memory grow: at a usual size, at ten times that, and near the limit."""

import tempfile
import time
import tracemalloc
from pathlib import Path

from solitaire import ClassicFreeCell, IllegalMoveError, load, read_board, replay


def shuttle(count):
    """A legal game of any length: one card goes from cell to cell."""
    return " ".join(["3a", *["ab", "ba"] * (count // 2)][:count])


def report(what, size, call):
    times = []
    while sum(times) < 0.3:
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{what:24}{size:>18}{min(times) * 1000:>11,.1f} ms{peak / 1e6:>9.2f} MB", flush=True)


def fruitless_search():
    """Most moves may mean several counts, and the last move is illegal in every reading."""
    columns = ["9H KH QS JH", "KS QH", "JS TH", "", "KC", "KD", "", ""]
    game = read_board("".join(f": {column}\n" for column in columns))
    try:
        replay(game, "14 47 78 81 " * 2500 + "1h 99")
    except IllegalMoveError:
        return
    raise AssertionError("the search was meant to fail")


def main():
    game = ClassicFreeCell(1, clock=None)
    board, remark = game.to_text(), "Someone asked about this deal, and here is what was said.\n"
    for size in (len(board), 10 * len(board), 999_000):
        text = remark * ((size - len(board)) // len(remark)) + board
        report("read_board", f"{len(text):,} bytes", lambda text=text: read_board(text))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.json")
        for count in (100, 1000, 1_000_000):
            text, size = shuttle(count), f"{count:,} moves"
            played = replay(game, text)
            report("replay", size, lambda text=text: replay(game, text))
            report("save", size, lambda played=played: played.save(path))
            report("load", size, lambda: load(path))
    report("replay, no reading", "10,002 moves", fruitless_search)


if __name__ == "__main__":
    main()
