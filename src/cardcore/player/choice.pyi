from cardcore.layout import Layout
from cardcore.moves import Move
from cardcore.player.network import Network
from cardcore.rules import Rules

def plan(
    rules: Rules, network: Network, layout: Layout, budget: int, scout_budget: int
) -> tuple[str, list[tuple[Move, Layout]]]: ...
