"""Telling printed boards from moves. `4H 5C` could be two cards or two moves."""

import re
from collections.abc import Iterator
from itertools import groupby

from solitaire._notation.spellings import ANY_SIGN, card_spelled

_PART_OF_BOARD = re.compile(
    r"""\s*+(?:
        : | (?:foundations|founds|freecells|fc|stock|talon|finished|gold):
      | (?:[a-d]\ ++){0,4}home\s*$ | 1\W+2\W+3\W+4\W+5\W+6\W+7\b | (?:--\ ++){6}
      | .{0,40}\bH-\w+\ C-\w+\ D-
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_PIECE = re.compile(r"[^\s,;|<>\[\]-]+")
_ALSO_A_MOVE = re.compile(r"[2-9a][cdh]|[cd][2-9a]", re.IGNORECASE)
_LONGEST_LINE = 1000


def without_boards(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The other lines that are not blank, each with its number."""
    for filled, group in groupby(enumerate(lines, 1), lambda pair: bool(pair[1].strip())):
        if filled:
            yield from _outside_boards(list(group))


def _outside_boards(paragraph: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A line of nothing but cards is a board's if it touches one that cannot be moves."""
    for could_be_board, group in groupby(paragraph, lambda pair: _could_be_board(pair[1])):
        lines = list(group)
        sure = [line for _, line in lines if could_be_board and _is_board(line)]
        lower_case = any(line.islower() and not _PART_OF_BOARD.match(line) for line in sure)
        for number, line in lines:
            if not sure or not (_is_board(line) or line.islower() == lower_case):
                yield number, line


def _could_be_board(line: str) -> bool:
    if _PART_OF_BOARD.match(line):
        return True
    return len(line) < _LONGEST_LINE and all(
        card_spelled(piece[0]) or piece[0] in ANY_SIGN for piece in _PIECE.finditer(line)
    )


def _is_board(line: str) -> bool:
    if _PART_OF_BOARD.match(line):
        return True
    only_cards = [piece for piece in _PIECE.findall(line) if not _ALSO_A_MOVE.fullmatch(piece)]
    # One such word in lower case is more likely a misprinted move.
    return len(only_cards) > (line.islower() and line.isascii())
