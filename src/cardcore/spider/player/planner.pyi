from typing import Self, final

from cardcore.rules import Rules
from cardcore.spider.player.network import Network

@final
class Planner:
    def __new__(cls, rules: Rules, network: Network, budget: int) -> Self: ...
