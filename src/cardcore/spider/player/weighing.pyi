from cardcore.moves import Move
from cardcore.position import CorePosition
from cardcore.spider.player.choice import Player

def weigh_moves(
    player: Player, position: CorePosition, budget: int
) -> tuple[dict[Move, float], int]: ...
