from typing import Self, final

from cardcore.rules import Rules

AUTO_HOME_CHOICES: tuple[str, ...]

@final
class FreeCellRules(Rules):
    def __new__(cls, gold: bool, cells: int, auto_home: str) -> Self: ...
