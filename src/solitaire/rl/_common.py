"""What the single and the vector environment share."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from cardcore.arguments import one_of
from cardcore.rules import Rules
from cardcore.training.encoding import Encoding
from solitaire import Game, SolitaireError, new_game
from solitaire._variants.types import GameName

Observation = NDArray[np.uint8]
Info = dict[str, Any]

STEP_LIMIT = 1000
# Gymnasium warns of a render mode without a frame rate.
METADATA: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 4}
_HIGHEST_CARD = 55


@cache
def encoding_for(rules: Rules) -> Encoding:
    return Encoding(rules)


def model_game(name: GameName, options: dict[str, Any]) -> Game:
    """A game with the environment's rules."""
    if "deal" in options:
        raise SolitaireError('a deal is chosen later, with reset(options={"deal": N})')
    if "clock" in options:
        raise SolitaireError("an environment's games are untimed, so it takes no clock")
    return new_game(name, 1, clock=None, **options)


def observation_space(rules: Rules) -> Space[Any]:
    highest = np.full(encoding_for(rules).shape, _HIGHEST_CARD, np.uint8)
    highest[-1] = max(_HIGHEST_CARD, len(rules.deck))
    return Box(0, highest, dtype=np.uint8)


def checked_render_mode(mode: str | None) -> str | None:
    return None if mode is None else one_of("render_mode", mode, ("ansi",))


def checked_options(options: Mapping[str, Any] | None, *known: str) -> Mapping[str, Any]:
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must be a dict, not {type(options).__name__}")
    for name in options or ():
        one_of("an option of reset", name, known)
    return options or {}


def new_stream(random: np.random.Generator) -> int:
    """The state of a stream of deals. The core draws from it, where NumPy is out of reach."""
    return int(random.integers(2**63))


def require_reset(was_reset: bool) -> None:
    if not was_reset:
        raise ResetNeeded("no cards are dealt yet: call reset first")
