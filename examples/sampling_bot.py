"""A bot that imagines the hidden cards, matched against the player behind hints.

It guesses the hidden cards, has the solver win that guess, and follows the win until a card shows.
Then it guesses again.

    python examples/sampling_bot.py [DEALS]
"""

import sys

import solitaire
from solitaire import GameName, MatchResult, Move, Player, Position

GAME: GameName = "spider1"
GUESSES, POSITIONS_A_GUESS = 5, 20_000


class SamplingBot:
    """It keeps to its plan: a fresh search at each move could take the last one back for ever."""

    def __init__(self) -> None:
        self.plan: dict[Position, Move] = {}

    def __call__(self, position: Position) -> Move | None:
        if position not in self.plan:
            self.plan = plan_from(position)
        return self.plan.get(position)


def plan_from(position: Position) -> dict[Position, Move]:
    """The move for each table up to the next card that shows. Empty if no guess was won."""
    plan = {}
    for seed in range(GUESSES):
        guess = position.sample(seed)
        for move in solitaire.solve(guess, max_positions=POSITIONS_A_GUESS).moves:
            plan[guess.masked()] = move
            guess = guess.after(move)
            if guess.unseen() != position.unseen():
                break
        if plan:
            break
    return plan


def main(deals: int = 100) -> MatchResult:
    players: dict[str, Player] = {"hints": solitaire.fair_player, "sampling": SamplingBot()}
    result = solitaire.match(GAME, range(1, deals + 1), players, progress=True)
    print(result)
    low, high = result.difference("sampling", "hints").interval
    if low <= 0 <= high:
        print("These are too few deals to tell the two apart.")
    return result


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
