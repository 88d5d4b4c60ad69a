from typing import Self, final

from cardcore.rules import Rules
from cardcore.search.space import Space

GOALS: tuple[str, ...]

@final
class FreeCellSpace(Space):
    def __new__(
        cls, rules: Rules, goal: str, weights: dict[str, int], complete: bool = False
    ) -> Self: ...
