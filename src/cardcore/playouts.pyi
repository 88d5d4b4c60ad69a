from typing import Literal

from cardcore.position import CorePosition
from cardcore.spider.player.choice import Player

MOST_PLAYOUTS: int
MOST_MOVES: int

def play_out(
    root: CorePosition,
    count: int,
    seed: int,
    policy: Literal["random", "casual"] | Player,
    max_moves: int,
) -> tuple[int, float, int]: ...
