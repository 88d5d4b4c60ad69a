from cardcore.layout import Layout
from cardcore.moves import Move
from cardcore.rules import Rules
from cardcore.spider.player.network import Network

def plan(
    rules: Rules, network: Network, layout: Layout, budget: int, scout_budget: int
) -> tuple[str, list[tuple[Move, Layout]]]: ...
