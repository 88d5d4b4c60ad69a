from typing import Self, final

from cardcore.spider.player.network import Judge

@final
class Planner:
    def __new__(cls, judge: Judge, capacity: int) -> Self: ...
