"""One game as a Gymnasium environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from cardcore.arguments import integer
from cardcore.training.encoding import next_deal
from solitaire import Game, new_game
from solitaire._variants.types import GameName
from solitaire.rl import _common
from solitaire.rl._common import Info, Observation


class SolitaireEnv(Env[Observation, np.int64]):
    """The game of that name, with `new_game`'s options and no clock.

    `actions` has each action's move in notation. `gymnasium.make` adds the limit on steps.
    """

    __module__ = "solitaire.rl"

    metadata = _common.METADATA.copy()

    def __init__(self, name: GameName, render_mode: str | None = None, **options: Any) -> None:
        self._game = _common.model_game(name, options)
        self._stream: int | None = None
        self._cards = self._cards_at_start = 0
        self.render_mode = _common.checked_render_mode(render_mode)
        self.actions = _common.encoding_for(self._game._rules).actions
        self.action_space = Discrete(len(self.actions))
        self.observation_space = _common.observation_space(self._game._rules)

    @property
    def game(self) -> Game:
        """The game in progress, for `hint`, `history`, `save` and the like."""
        _common.require_reset(self._stream is not None)
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start on `options["deal"]`, or on a random deal below 2**31."""
        deal = _common.checked_options(options, "deal").get("deal")
        game = None if deal is None else self._dealt(deal)
        super().reset(seed=seed)
        if seed is not None or self._stream is None:
            self._stream = _common.new_stream(self.np_random)
        if game is None:
            deal, self._stream = next_deal(self._stream)
            game = self._dealt(deal)
        self._game = game
        observation, mask, _, self._cards = self._look()
        self._cards_at_start = self._cards
        return observation, self._info(mask, illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Make the action's move. An illegal one moves no card, and earns nothing."""
        number, legal = integer("the action", action), self.action_masks()
        illegal = not (0 <= number < len(legal) and legal[number])
        if not illegal:
            self._game.play(self.actions[number])
        cards_before = self._cards
        observation, mask, moves, self._cards = self._look()
        reward = (cards_before - self._cards) / max(self._cards_at_start, 1)
        return observation, reward, moves == 0, False, self._info(mask, illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        _common.require_reset(self._stream is not None)
        return self._look()[1].view(np.bool_)

    def render(self) -> Any:
        """The table as text, if `render_mode` is "ansi"."""
        return str(self.game) if self.render_mode else None

    def _dealt(self, deal: int) -> Game:
        return new_game(self._game.name, deal, clock=None, **self._game.options)

    def _look(self) -> tuple[Observation, NDArray[np.int8], int, int]:
        """The observation, the mask, and the numbers of legal moves and of cards in play."""
        encoding = _common.encoding_for(self._game._rules)
        observation, mask = np.empty(encoding.shape, np.uint8), np.empty(len(self.actions), np.int8)
        return observation, mask, *encoding.observe(self._game, observation.data, mask.data)

    def _info(self, mask: NDArray[np.int8], illegal: bool) -> Info:
        return {
            "action_mask": mask,
            "deal": self._game.deal,
            "won": self._cards == 0,
            "illegal_action": illegal,
        }
