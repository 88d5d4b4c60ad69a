from typing import Self, final

from cardcore.moves import Move
from cardcore.position import CorePosition
from cardcore.spider.player.network import Judge

@final
class Planner:
    def __new__(cls, judge: Judge, capacity: int) -> Self: ...
    def steady_move(self, position: CorePosition) -> tuple[Move | None, int]: ...
