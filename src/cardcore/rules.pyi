from typing_extensions import disjoint_base

from cardcore.cards import Card

@disjoint_base
class Rules:
    @property
    def column_count(self) -> int: ...
    @property
    def cell_count(self) -> int: ...
    @property
    def deck(self) -> tuple[Card, ...]: ...
