"""Telling the moves on a line from the numbers and words around them."""

import re
from itertools import groupby

MOVE = r"[0-9a-d][0-9a-dhg]|\d\dv[1-9a-d]|gh|g\d:\d{1,3}|g:\w{2,3}|deal"
_MOVE = re.compile(MOVE, re.ASCII)
# Neither a number nor a word looks like one of these.
_SURE_MOVE = re.compile(r"\d[a-dhg]|[a-d]\d|\d\dv.|g.*:.*")
_MISPRINT = re.compile(r"\w\w?|(?=.*\d)\S{3,6}")
_SURE_MISPRINT = re.compile(r"\d[a-z]|[a-z]\d|\d\dv\w*")

_WORD = re.compile(r"""[^\s,;|"'`*\[\]]+""")
_DASHED = re.compile(r"\b([0-9a-d])(?:-|->|→|–)([0-9a-dh])\b")
_NUMBERING = re.compile(r"#?\d{1,7}[.):]|#\d+")
_ASIDE = re.compile(r"\([^()]*\)|\{[^{}]*\}|(?:^|\s)(?:#|//)(?:\s.*|$)")
_LABEL = re.compile(r"([^:]{0,200}):(?:\s|$)")
_NUMBER_LABEL = re.compile(r"\W*+(?:(?:move|step|ход)?\s*+#?\d*|(?:moves )?\d++(?:[-–]\d+)?)")
# A move with the words of `Game.describe`, as `solve`, `hint` and `play` print it.
_DESCRIBED = re.compile(
    rf"\s*+(?:\d+[.):]\s++|hint: )?({MOVE})[:,]?\s++"
    r"(?:(?:\S++ ){1,14}?from (?:column|cell|the stock)|(?:cash|activate) the gold)"
)


def moves_on(line: str, numbered: bool) -> list[str]:
    """The moves on a line in lower case, with any misprints among them.

    `numbered` says that a move's number has been taken off the front.
    """
    if all(map(_MOVE.fullmatch, words := line.split())):
        return words
    if described := _DESCRIBED.match(line):
        return [described[1]]
    line = _DASHED.sub(r"\1\2", _ASIDE.sub(" ", line))
    words = _WORD.findall(line)
    numbered |= bool(words and _NUMBERING.fullmatch(words[0]))
    label = None if numbered else _LABEL.match(line)
    if label and not any(map(_SURE_MOVE.fullmatch, _WORD.findall(label[1]))):
        words = _WORD.findall(line, label.end())
        numbered = _NUMBER_LABEL.fullmatch(label[1]) is not None
        if not numbered and not any(map(_SURE_MOVE.fullmatch, words)) and len(words) < 3:
            return []  # "Moves: 35" gives a number, not a move.
    if words[1:]:
        words[-1] = words[-1].rstrip(".!")  # A sentence's end, not a move's number.
    kept = (word for word in words if any(map(str.isalnum, word)))
    return _move_list(
        [word.rstrip(".!") for word in kept if not _NUMBERING.fullmatch(word)], numbered
    )


def _move_list(words: list[str], numbered: bool) -> list[str]:
    """The stretch of the words that is a list of moves."""
    is_move = [_MOVE.fullmatch(word) is not None for word in words]
    short = all(
        move or _MISPRINT.fullmatch(word) for word, move in zip(words, is_move, strict=True)
    )
    mostly_moves = 2 * sum(is_move) > len(words)
    if short and (numbered or mostly_moves or any(map(_SURE_MISPRINT.fullmatch, words))):
        return words
    runs, start = [], 0
    for are_moves, group in groupby(is_move):
        end = start + len(list(group))
        runs += [(start, end)] * are_moves
        start = end
    lists = [(a, b) for a, b in runs if _is_list(words[a:b], leads=a == 0, numbered=numbered)]
    if not lists:
        return []
    start, end = lists[0][0], lists[-1][1]
    # One stray word between moves is a misprint, to be reported and not passed over.
    for a, b in runs:
        if a == end + 1 and (b == len(words) or _SURE_MOVE.fullmatch(words[a]) or b - a > 1):
            end = b
    for a, b in reversed(runs):
        if b == start - 1 and any(map(_SURE_MOVE.fullmatch, words[a:b])):
            start = a
    start -= start > 0 and _SURE_MISPRINT.fullmatch(words[start - 1]) is not None
    end += end < len(words) and _SURE_MISPRINT.fullmatch(words[end]) is not None
    return words[start:end]


def _is_list(run: list[str], *, leads: bool, numbered: bool) -> bool:
    """Whether moves in a row, among other words, are too many to be numbers in prose."""
    lettered = any(map(_SURE_MOVE.fullmatch, run))
    if leads and (numbered or (lettered and len(run) > 1)):
        return True
    return len(run) >= (3 if lettered else 6)
