from cardcore.moves import Move
from cardcore.position import CorePosition
from cardcore.spider.player.choice import Player
from cardcore.spider.player.scout import Scout

def study_deal(
    player: Player, deal: int, margin: float
) -> tuple[bool, float, list[bytes], list[tuple[int, bytes, bytes | bool]]]: ...
def luck_of(scout: Scout, position: CorePosition, move: Move) -> float: ...
