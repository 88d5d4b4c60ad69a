from cardcore.moves import Move
from cardcore.position import CorePosition
from cardcore.spider.player.scout import Scout

def luck_of(scout: Scout, position: CorePosition, move: Move) -> float: ...
