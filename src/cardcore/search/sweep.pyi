from typing import Self, final

from cardcore.position import CorePosition
from cardcore.search.base import Search
from cardcore.search.memory import Allowance
from cardcore.search.space import Space

@final
class Sweep(Search):
    def __new__(cls, space: Space, root: CorePosition, allowance: Allowance) -> Self: ...
