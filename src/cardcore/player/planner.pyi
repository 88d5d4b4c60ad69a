from typing import Self, final

from cardcore.layout import Layout
from cardcore.moves import Move
from cardcore.player.network import Network
from cardcore.rules import Rules

AIMS: tuple[str, ...]

@final
class Planner:
    def __new__(cls, rules: Rules, network: Network, budget: int) -> Self: ...

def plan(
    rules: Rules, network: Network, layout: Layout, budget: int
) -> tuple[str, list[tuple[Move, Layout]]]: ...
