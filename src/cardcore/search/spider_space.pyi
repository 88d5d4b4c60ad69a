from collections.abc import Sequence
from typing import Self, final

from cardcore.rules import Rules
from cardcore.search.space import Space

FEATURES: dict[str, int]
WEIGHT_COUNT: int

@final
class SpiderSpace(Space):
    def __new__(
        cls, rules: Rules, weights: Sequence[Sequence[int]], complete: bool = False, luck: int = 100
    ) -> Self: ...
