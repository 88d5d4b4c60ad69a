"""The errors that the core raises. `solitaire` exports them."""


class SolitaireError(ValueError):
    """Bad input of any kind. The message names the cause.

    >>> new_game("classic-freecell", cells=9)
    Traceback (most recent call last):
    solitaire.SolitaireError: cells must be from 0 to 6, not 9
    """

    __module__ = "solitaire"


class IllegalMoveError(SolitaireError):
    """A move, undo or redo that the rules forbid. The game is unchanged.

    `rule` is a short, stable name for the rule that refused, such as "does-not-fit".

    >>> try:
    ...     new_game("classic-freecell", 1).play("12")
    ... except IllegalMoveError as error:
    ...     print(error.rule)
    does-not-fit
    """

    __module__ = "solitaire"

    def __init__(self, *args: object, rule: str = "not-a-move") -> None:
        super().__init__(*args)
        self.rule = rule


class BoardError(SolitaireError):
    """A position that cannot be read, or that no game has.

    >>> read_board("Game: pouchikha")
    Traceback (most recent call last):
    solitaire.BoardError: ...
    """

    __module__ = "solitaire"
