"""The compiled core of the `solitaire` package.

`Card`, `Move` and `MoveKind` are public. Every submodule is private and may change in any release.
"""

from cardcore.cards import Card
from cardcore.moves import Move, MoveKind

__all__ = ["Card", "Move", "MoveKind"]
