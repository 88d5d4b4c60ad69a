"""How many random steps a second run through the public interface, beside two other engines?

A step lists the legal moves, picks one with `random.choice` and plays it. A new game starts at the
end or after 200 steps, and its set-up is timed. Our games keep their history and default clock.
"""

import random
from functools import partial

import chess
import pyspiel
from report import judge_games, row, sized, table
from timing import rates

import solitaire

LONGEST_GAME = 200
ROUNDS = sized(1, 7, 15)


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
    games = {name: partial(ours, name, sized(1000, 200_000)) for name in solitaire.GAME_NAMES}
    measured = rates(peers | games, ROUNDS)
    spiel, board = (measured[peer] for peer in peers)
    table("engine", "random steps a second", "× OpenSpiel", "× python-chess")
    for name, rate in measured.items():
        rounded = f"{float(f'{rate:.3g}'):,.0f}"
        if name in peers:
            row(name, rounded, "", "")
        else:
            row(f"`{name}`", rounded, f"{rate / spiel:.1f}", f"{rate / board:.0f}")
    met = {name: measured[name] >= max(5 * spiel, 40 * board) for name in games}
    judge_games("5× OpenSpiel and 40× python-chess", met)


if __name__ == "__main__":
    main()
