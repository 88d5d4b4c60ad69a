"""Does a step cost more late in a long game, and how much memory does its history take?

One card goes back and forth, so that the early and the late steps do the same work.
"""

import tracemalloc
from statistics import median
from time import process_time

from report import judged, row, sized, table

import solitaire

EARLY, LATE = 10, 100_000
STEPS = 1000
ROUNDS = sized(1, 101)


def shuttle(name):
    """A fresh game, and two moves that can follow one another for ever."""
    for deal in range(1, 1000):
        game = solitaire.new_game(name, deal)
        for first in game.legal_moves():
            game.play(first)
            for there in game.legal_moves():
                start = game.to_text(reveal=True)
                game.play(there)
                for back in game.legal_moves():
                    game.play(back)
                    if game.to_text(reveal=True) == start:
                        return game, there, back
                    game.undo()
                game.undo()
            game.undo()
    raise LookupError(f"no early position of {name} has a move that can be reversed")


def advance(game, there, back, steps):
    for _ in range(steps // 2):
        game.legal_moves()
        game.play(there)
        game.legal_moves()
        game.play(back)


def nanoseconds(game, there, back):
    """The cost of a step and of an undo. The game ends where it began."""
    start = process_time()
    advance(game, there, back, STEPS)
    middle = process_time()
    for _ in range(STEPS):
        game.undo()
    return (middle - start) / STEPS * 1e9, (process_time() - middle) / STEPS * 1e9


def main():
    growth, memory = [], []
    for name in solitaire.GAME_NAMES:
        early, there, back = shuttle(name)
        advance(early, there, back, EARLY)
        tracemalloc.start()
        late, _, _ = shuttle(name)
        advance(late, there, back, LATE)
        memory.append(tracemalloc.get_traced_memory()[1] / LATE)
        tracemalloc.stop()
        samples = [
            nanoseconds(early, there, back) + nanoseconds(late, there, back) for _ in range(ROUNDS)
        ]
        step, undo, late_step, late_undo = map(median, zip(*samples, strict=True))
        growth.append((late_step / step, late_undo / undo))
    step, undo = map(max, zip(*growth, strict=True))
    peak = max(memory)
    table("measure", "here", "target")
    title = f"a step at move {LATE:,}, against one at move {EARLY}, in the worst game"
    row(title, f"{step:.2f}×", judged("within 10%", step <= 1.1))
    row("an undo, likewise", f"{undo:.2f}×", judged("within 10%", undo <= 1.1))
    row("history, peak bytes a move", f"{peak:.1f}", judged("at most 200", peak <= 200))


if __name__ == "__main__":
    main()
