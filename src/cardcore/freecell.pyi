from typing import Self, final

from cardcore.cards import Card
from cardcore.moves import Move
from cardcore.rules import Rules
from cardcore.session import Session

AUTO_HOME_CHOICES: tuple[str, ...]

@final
class FreeCellRules(Rules):
    def __new__(cls, gold: bool, cells: int, auto_home: str) -> Self: ...

def landing_of(game: Session, card: Card) -> Move: ...
