"""The reference or a mutant of it, as a user would test it."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tests import reference

GOLD, CLASSIC, FREECELLS = ("freecell",), ("classic-freecell",), reference.FREECELLS
SPIDERS = reference.SPIDERS
TWO_DECKS, POUCHIKHAS = SPIDERS[:3], SPIDERS[3:]
SUITED = ("spider2", "spider4", "pouchikha")


@dataclass(frozen=True)
class Mutant:
    name: str
    # Those in which it is wrong.
    games: tuple
    old: str
    new: str
    options: dict = field(default_factory=dict)
    # "table" covers the moves too. An adapter is not asked for the "points" or the "deal".
    wrong_in: str = "table"
    # The games in which play gets to the fault, if not all.
    reached_in: tuple | None = None


@cache
def _source(family):
    """A family's modules as one, so that a mutant can change any of them."""
    folder = Path(reference.__file__).parent
    text = "\n".join((folder / f"{name}.py").read_text() for name in ("cards", "deals", family))
    return re.sub(r"^from \.\w+ import (\([^)]*\)|.*)$", "", text, flags=re.MULTILINE)


@cache
def _mutated(family, old, new):
    assert _source(family).count(old) == 1, f"the reference must have this just once: {old}"
    names = {"__name__": reference.__name__}
    exec(_source(family).replace(old, new), names)
    return names["FreeCellPosition" if family == "freecell" else "SpiderPosition"]


class Engine:
    """An adapter for `check_engine`."""

    def __init__(self, mutant=None):
        self.mutant = mutant

    def family(self, name):
        if self.mutant is None:
            return reference.family(name)
        family = "freecell" if name in FREECELLS else "spider"
        return _mutated(family, self.mutant.old, self.mutant.new)

    def start(self, position):
        return self.family(position.name).typed(
            *reference.parts(position.to_text(reveal=True)), **position.options
        )

    def legal_moves(self, state):
        return state.legal_moves()

    def play(self, state, move):
        return state.after(move)

    def table(self, state):
        if state.name in FREECELLS:
            return {
                "columns": state.columns,
                "cells": state.cells,
                "foundations": [
                    [rank + suit for rank in "A23456789TJQK"[:height]]
                    for suit, height in state.home.items()
                ],
                "gold_active": state.gold_active,
            }
        return {
            "columns": [[card.strip("<>") for card in column] for column in state.columns],
            "face_down": ["".join(column).count("<") for column in state.columns],
            "stock": state.stock,
        }

    def agrees_at(self, game):
        """A user's test of one drawn position: the legal moves, and the table after each."""
        wrong_in = self.mutant.wrong_in if self.mutant else "table"
        try:
            return getattr(self, f"agrees_on_the_{wrong_in}")(game)
        except (IndexError, ValueError):
            return False

    def agrees_on_the_table(self, game):
        position = game.position
        state, moves = self.start(position), list(map(str, game.legal_moves()))
        return set(state.legal_moves()) == set(moves) and all(
            state.after(move).text() == position.after(move).to_text(reveal=True) for move in moves
        )

    def agrees_on_the_points(self, game):
        state = self.start(game.position)
        if game.name in GOLD:
            state.charged, state.cashed = game.score.charged_moves, game.score.gold // 400
        for move in game.legal_moves():
            after, trial = state.after(str(move)), game.copy()
            trial.play(move)
            if after.points(trial.tally.moves) != trial.score.total:
                return False
            if game.name in GOLD and after.charged != trial.score.charged_moves:
                return False
        return True

    def agrees_on_the_deal(self, game):
        dealt = self.family(game.name).dealt(game.name, game.deal, **game.options).settled()
        return dealt.text() == game.position_at(0).to_text(reveal=True)
