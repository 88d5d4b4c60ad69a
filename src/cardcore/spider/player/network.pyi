from typing import Self, final

from cardcore.rules import Rules
from cardcore.spider.player.features import FEATURE_NAMES as FEATURE_NAMES
from cardcore.spider.player.features import STAGE_NAMES as STAGE_NAMES

UNIT_COUNT: int
WEIGHT_SCALE: int
ROW_NAMES: tuple[str, ...]

@final
class Network:
    def __new__(cls, text: str) -> Self: ...

@final
class Judge:
    def __new__(cls, rules: Rules, network: Network) -> Self: ...
