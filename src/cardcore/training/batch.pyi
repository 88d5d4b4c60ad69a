from typing import Self, final

from typing_extensions import Buffer

from cardcore.layout import Layout
from cardcore.position import CorePosition
from cardcore.training.encoding import Encoding

MOST_GAMES: int
REWARDS: tuple[str, ...]

@final
class Batch:
    def __new__(
        cls, encoding: Encoding, size: int, step_limit: int, reward: str = "cards"
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def last_deal(self) -> int: ...
    def seed(self, index: int, stream: int) -> None: ...
    def deal(self, index: int, number: int | None) -> None: ...
    def arrange(self, index: int, position: CorePosition) -> None: ...
    def layout(self, index: int) -> Layout: ...
    def sample(self, actions: Buffer) -> None: ...
    def step(
        self,
        actions: Buffer | None,
        observations: Buffer,
        masks: Buffer,
        rewards: Buffer,
        deals: Buffer,
        flags: Buffer,
        in_place: bool = False,
    ) -> None: ...
