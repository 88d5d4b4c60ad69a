"""How many random steps a second run through the public interface, beside two other engines?

A step lists the legal moves, picks one with `random.choice` and plays it. A new game starts at the
end or after 200 steps, and its set-up is timed. Our games keep their history and default clock.
"""

import random
from functools import partial

import chess
import pyspiel
from report import judged, row, table
from timing import rates

import solitaire

LONGEST_GAME = 200
ROUNDS = 9


def ours(name, steps):
    choice, done, deal = random.Random(1).choice, 0, 0
    while done < steps:
        deal += 1
        game = solitaire.new_game(name, deal)
        for _ in range(LONGEST_GAME):
            moves = game.legal_moves()
            if not moves:
                break
            game.play(choice(moves))
            done += 1
    return done


def open_spiel(klondike, steps):
    """Its chance nodes, which turn up a card, count as steps: they are equally likely actions."""
    choice, done = random.Random(1).choice, 0
    while done < steps:
        state = klondike.new_initial_state()
        for _ in range(LONGEST_GAME):
            moves = state.legal_actions()
            if not moves:
                break
            state.apply_action(choice(moves))
            done += 1
    return done


def python_chess(steps):
    choice, done = random.Random(1).choice, 0
    while done < steps:
        board = chess.Board()
        for _ in range(LONGEST_GAME):
            moves = list(board.legal_moves)
            if not moves:
                break
            board.push(choice(moves))
            done += 1
    return done


def main():
    peers = {
        "OpenSpiel solitaire": partial(open_spiel, pyspiel.load_game("solitaire"), 40_000),
        "python-chess": partial(python_chess, 5_000),
    }
    games = {name: partial(ours, name, 300_000) for name in solitaire.GAME_NAMES}
    measured = rates(peers | games, ROUNDS)
    spiel, board = (measured[peer] for peer in peers)
    table("engine", "random steps a second", "× OpenSpiel", "× python-chess", "target")
    for name, rate in measured.items():
        target = judged("5× and 40×", rate >= 5 * spiel and rate >= 40 * board)
        row(
            f"`{name}`" if name in games else name,
            f"{float(f'{rate:.3g}'):,.0f}",
            *(
                [f"{rate / spiel:.1f}", f"{rate / board:.0f}", target]
                if name in games
                else [""] * 3
            ),
        )


if __name__ == "__main__":
    main()
