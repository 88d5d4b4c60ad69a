"""Finding the moves in a text that may also hold numbering, prose and printed boards."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

from cardcore.moves import PLACE_LETTERS
from solitaire import SolitaireError
from solitaire._notation.decoding import decode, looks_like_json, parse_json
from solitaire._notation.files import MAX_FILE_BYTES, MAX_MOVES
from solitaire._notation.solutions.boards import without_boards
from solitaire._notation.solutions.written import Written

_MOST_LINES = 2 * MAX_MOVES
_MOVE = re.compile(r"[0-9a-d][0-9a-dhg]|\d\dv[1-9a-d]|gh|g\d:\d{1,3}|g:\w{2,3}|deal", re.ASCII)
_SURE_MOVE = re.compile(r"\d[a-dhg]|[a-d]\d|\d\dv.|g.*:.*")
_MISPRINT = re.compile(r"\w\w?|(?=.*\d)(?=.*\D)\S{3,6}")
_WORD = re.compile(r"""[^\s,;|"'`*\[\]]+""")
_DASHED = re.compile(r"\b([0-9a-d])(?:-|->|→|–)([0-9a-dh])\b")
_NUMBERING = re.compile(r"#?\d{1,7}[.):]|#\d+")
_ASIDE = re.compile(r"\([^()]*\)|\{[^{}]*\}|(?:^|\s)(?:#|//)(?:\s.*|$)")
_LABEL = re.compile(r"([^:]{0,200}):(?:\s|$)")
_ONE_MOVE_LABEL = re.compile(r"\W*(?:move|step|ход)?\s*#?\d*")
# What `describe` writes after a move, and so `solve`, `hint` and `play`.
_DESCRIBED = re.compile(
    r"\s*(?:\d+[.):]\s+)?([^\s:]+(?::\w+)?):?\s+"
    r"(?:(?:\S+ ){1,14}?from (?:column|cell|the stock)|(?:cash|activate) the gold)"
)
_TITLE = re.compile(r"\W*deal\s+#?\d+\W*", re.IGNORECASE)
_ENGLISH = re.compile(
    r"move (?:a|(?P<count>[1-9]\d?)) cards? from (?P<source>stack|freecell) (?P<from>\d) "
    r"to (?:(?P<target>stack|freecell) (?P<to>\d)|the foundations?)\b"
)
_ENGLISH_START = re.compile(r"\W*(?:\d+\W+)?move (?:a|\d+) cards? from")


def scan(data: str | bytes, has_stock: bool) -> list[Written]:
    text = decode(data, "the solution", MAX_FILE_BYTES, SolitaireError)
    if text.count("\n") > _MOST_LINES:
        raise SolitaireError(f"the solution is too long: the limit is {_MOST_LINES:,} lines")
    is_json = looks_like_json(text) and not re.match(r"\s*\{[^\"]*\}\s*\w", text)
    found = _from_json(text) if is_json else _from_lines(text, has_stock)
    written = list(islice(found, MAX_MOVES + 1))
    if len(written) > MAX_MOVES:
        raise _too_many()
    if not written and text.strip() and not is_json:
        raise SolitaireError("the solution holds no moves: write them as in 3a 32 7b 35v2 4h")
    return written


def _too_many() -> SolitaireError:
    return SolitaireError(f"the solution is too long: the limit is {MAX_MOVES:,} moves")


def _from_json(text: str) -> Iterator[Written]:
    document = parse_json(text, "the solution", SolitaireError)
    moves = document.get("moves") if isinstance(document, dict) else document
    if isinstance(moves, str):
        moves = moves.split(None, MAX_MOVES)
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise SolitaireError('a solution in JSON needs "moves": a list such as ["3a", "32"]')
    return (_written(move.strip().lower(), 1) for move in moves)


def _from_lines(text: str, has_stock: bool) -> Iterator[Written]:
    counter, started = 1, False
    for number, line in without_boards(text.split("\n")):
        # In Spider, "deal 24" is two moves. As a title, it stands first and has a capital.
        if _TITLE.fullmatch(line) and not (has_stock and (started or "Deal" not in line)):
            continue
        line = line.lower()
        if _ENGLISH_START.match(line):
            started = True
            yield from _english(line, number)
            continue
        # Numbers with no dot after them look like moves from the tenth on, so follow the count.
        first, *rest = re.split(r"[\s,;]+", line.strip(), maxsplit=1)
        counted = first == str(counter) and bool(rest)
        moves = _moves_on(rest[0] if counted else line, counted)
        counter += counted and bool(moves)
        started |= bool(moves)
        yield from (_written(move, number) for move in moves)


def _english(line: str, number: int) -> Iterator[Written]:
    """Freecell Solver's sentences, which count stacks and cells from 0."""
    sentences = list(_ENGLISH.finditer(line))
    if not sentences:
        yield Written(line.strip(), number)
    for words in sentences:
        source, target = (
            _place(words["source"], words["from"]),
            _place(words["target"], words["to"]),
        )
        count = int(words["count"] or 1) if (source + target).isdigit() else None
        yield Written(source + target, number, count)


def _place(kind: str | None, index: str) -> str:
    if kind is None:
        return "h"
    return (PLACE_LETTERS + "?" * 6)[int(index) + 10 * (kind == "freecell")]


def _written(move: str, line: int) -> Written:
    return (
        Written(move[:2], line, 1)
        if move[2:] == "v1" and move[:2].isdigit()
        else Written(move, line)
    )


def _moves_on(line: str, numbered: bool) -> list[str]:
    if (described := _DESCRIBED.match(line[:300])) and _MOVE.fullmatch(described[1]):
        return [described[1]]
    line = _DASHED.sub(r"\1\2", _ASIDE.sub(" ", line))
    whole = _WORD.finditer(line)
    words = [word[0] for word in islice(whole, 2 * MAX_MOVES + 1)]
    if len(words) > 2 * MAX_MOVES:
        raise _too_many()
    numbered |= bool(words and _NUMBERING.fullmatch(words[0]))
    if not numbered and (label := _LABEL.match(line)):
        before = _WORD.findall(label[1])
        if not any(map(_SURE_MOVE.fullmatch, before)):
            words = words[len(_WORD.findall(label[0])) :]
            numbered = _ONE_MOVE_LABEL.fullmatch(label[1]) is not None
            # "Moves: 35" and "Score: 12" give a number, not a move.
            if not numbered and len(words) == 1 and words[0].rstrip(".").isdigit():
                return []
    ended = (
        bool(words) and words[-1].endswith(".") and (len(words) > 1 or not words[0][:-1].isdigit())
    )
    if ended and not (numbered and len(words) == 1):
        words[-1] = words[-1][:-1]
    words = [
        word.rstrip(".!") if not word[0].isdigit() or not word[:-1].isdigit() else word
        for word in words
        if word and not _NUMBERING.fullmatch(word) and any(map(str.isalnum, word))
    ]
    return _move_list(words, numbered)


def _move_list(words: list[str], numbered: bool) -> list[str]:
    """The stretch of the words that is a list of moves, with any misprints in it."""
    is_move = [_MOVE.fullmatch(word) is not None for word in words]
    if all(is_move):
        return words
    short = [_MISPRINT.fullmatch(word) is not None for word in words]
    if all(map(max, is_move, short)) and (
        numbered or 2 * sum(is_move) >= len(words) or _is_lone_misprint(words)
    ):
        return words
    runs, start = [], 0
    for moves, group in groupby(is_move):
        end = start + len(list(group))
        runs += [(start, end)] * moves
        start = end
    sure = [run for run in runs if _is_sure(words[slice(*run)], run[0] == 0, numbered)]
    if not sure:
        return []
    start, end = sure[0][0], sure[-1][1]
    # One stray word between moves is a misprint, to be reported and not passed over.
    for before, after in runs:
        if before == end + 1 and _is_sure(words[before:after], True, after == len(words)):
            end = after
    for before, after in reversed(runs):
        if after == start - 1 and _is_sure(words[before:after], True, False):
            start = before
    while end < len(words) and short[end] and not words[end].isalpha():
        end += 1
    while (
        start
        and short[start - 1]
        and not words[start - 1].isalpha()
        and not words[start - 1].isdigit()
    ):
        start -= 1
    return words[start:end]


def _is_lone_misprint(words: list[str]) -> bool:
    return len(words) == 1 and re.fullmatch(r"\d[a-z]|[a-z]\d|\d\dv\w*", words[0]) is not None


def _is_sure(run: list[str], leads: bool, numbered: bool) -> bool:
    """Whether moves in a row, among other words, are too many to be numbers in prose."""
    lettered = any(map(_SURE_MOVE.fullmatch, run))
    if leads and (numbered or (lettered and len(run) > 1)):
        return True
    return len(run) >= (3 if lettered else 6)
