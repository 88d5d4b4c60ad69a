from collections.abc import Iterable
from typing import Any, Self

from typing_extensions import disjoint_base

from cardcore.moves import Move
from cardcore.position import CorePosition
from cardcore.rules import Rules

@disjoint_base
class Space:
    def __new__(cls, rules: Rules, *args: Any, **kwargs: Any) -> Self: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def complete(self) -> bool: ...
    def estimate_of(self, root: CorePosition) -> int: ...
    def cost_of(self, root: CorePosition, moves: Iterable[Move]) -> int: ...
