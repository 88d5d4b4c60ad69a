from typing import Self, final

from cardcore.rules import Rules
from cardcore.search.space import Space

@final
class QuickSpace(Space):
    def __new__(cls, rules: Rules, terms: dict[str, int], complete: bool = False) -> Self: ...
