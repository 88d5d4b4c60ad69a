from typing import Self, final

from cardcore.search.base import Search
from cardcore.search.memory import Allowance
from cardcore.search.space import Space
from cardcore.session import Session

@final
class Sweep(Search):
    def __new__(cls, space: Space, game: Session, allowance: Allowance) -> Self: ...
