from typing import Self, final

from cardcore.player.network import Network
from cardcore.rules import Rules

@final
class Planner:
    def __new__(cls, rules: Rules, network: Network, budget: int) -> Self: ...
