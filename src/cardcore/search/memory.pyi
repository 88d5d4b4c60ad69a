from typing import Self, final

@final
class Allowance:
    def __new__(cls, size: int) -> Self: ...
    @property
    def left(self) -> int: ...
