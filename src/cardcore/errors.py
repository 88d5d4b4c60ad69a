"""The errors that the core raises. `solitaire` exports them."""


class SolitaireError(ValueError):
    """Bad input of any kind. The message names the cause."""

    __module__ = "solitaire"


class IllegalMoveError(SolitaireError):
    """A move, undo or redo that the rules forbid. The game is unchanged."""

    __module__ = "solitaire"


class BoardError(SolitaireError):
    """A position that cannot be read, or that no game has."""

    __module__ = "solitaire"
