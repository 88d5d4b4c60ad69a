from typing import Self, final

from cardcore.rules import Rules
from cardcore.spider.player.features import FEATURE_NAMES as FEATURE_NAMES
from cardcore.weights.files import Weights

UNIT_COUNT: int
LIMITS: dict[str, int]

@final
class Network:
    def __new__(cls, weights: Weights, plain: bool = False) -> Self: ...

@final
class Judge:
    def __new__(cls, rules: Rules, network: Network) -> Self: ...
