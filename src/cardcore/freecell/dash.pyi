from typing import final

from cardcore.freecell.spelling import Spelling
from cardcore.freecell.terms import Terms
from cardcore.position import CorePosition
from cardcore.search.base import Search
from cardcore.search.memory import Allowance

@final
class Dash(Search):
    def __new__(
        cls,
        space: Spelling,
        root: CorePosition,
        allowance: Allowance,
        terms: Terms,
        positions: int,
    ) -> Dash: ...
    @property
    def judged(self) -> int: ...
