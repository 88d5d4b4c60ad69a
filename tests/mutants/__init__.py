"""Engines that are wrong in one rule each: the plain reference, with one piece of text replaced.

They measure the public strategies and `check_engine`. See benches/fuzzing.py.
"""

from .engine import Engine, Mutant
from .fresh import FRESH
from .held_out import HELD_OUT
from .hunting import failing_game, survivors
from .tuning import TUNING

__all__ = ["FRESH", "HELD_OUT", "TUNING", "Engine", "Mutant", "failing_game", "survivors"]
