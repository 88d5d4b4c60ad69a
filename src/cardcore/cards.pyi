from typing import ClassVar

RANK_LETTERS: str
SUIT_LETTERS: str

class Card:
    __slots__ = ("_text", "color", "is_gold", "rank", "suit")
    GOLD: ClassVar[Card]
    HIDDEN: ClassVar[Card]
    def __new__(cls, text: str) -> Card: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def suit(self) -> str | None: ...
    @property
    def color(self) -> str | None: ...
    @property
    def is_gold(self) -> bool: ...
