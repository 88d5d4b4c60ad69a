"""A bot that imagines the hidden cards, matched against the player behind hints.

It tries each move on a few guesses at the hidden cards, lets the casual player finish those games,
and takes the move that does best.

    python examples/sampling_bot.py [DEALS]
"""

import sys
from itertools import pairwise

import solitaire
from solitaire import GameName, MatchResult, Move, Player, Position

GAME: GameName = "spider1"
GUESSES, PLAYOUTS = 3, 2


def sampling_bot(position: Position) -> Move | None:
    # A move that turns a card needs a card to turn, so moves are tried on samples.
    guesses = [position.masked().sample(seed) for seed in range(GUESSES)]
    # Most moves can be taken back. Making only those that get somewhere, the bot cannot circle.
    now = headway(position)
    moves = [move for move in position.legal_moves() if headway(guesses[0].after(move)) > now]
    return max(moves, key=lambda move: promise(guesses, move), default=None)


def headway(position: Position) -> tuple[int, int, int, int]:
    """What counts, most of all first: cards shown, runs finished, cards in order, columns used."""
    ranks = [[card.rank for card in column if card.rank] for column in position.columns]
    in_order = sum(base == rank + 1 for column in ranks for base, rank in pairwise(column))
    return -len(position.unseen()), len(position.foundations), in_order, sum(map(bool, ranks))


def promise(guesses: list[Position], move: Move) -> float:
    """Every move gets the same guesses and seeds, so that luck favours none."""
    total = 0.0
    for seed, guess in enumerate(guesses):
        wins, progress = solitaire.playouts(guess.after(move), PLAYOUTS, seed, "casual")
        total += wins / PLAYOUTS + progress
    return total


def main(deals: int = 100) -> MatchResult:
    players: dict[str, Player] = {"hints": solitaire.fair_player, "sampling": sampling_bot}
    result = solitaire.match(GAME, range(1, deals + 1), players, progress=True)
    print(result)
    low, high = result.difference("sampling", "hints").interval
    if low <= 0 <= high:
        print("These are too few deals to tell the two apart.")
    return result


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
