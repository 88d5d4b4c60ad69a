"""Finding the moves in a text that may also hold numbering, prose and printed boards."""

import re
from collections.abc import Iterator
from itertools import islice

from cardcore.errors import SolitaireError
from cardcore.moves import PLACE_LETTERS
from solitaire._notation.decoding import decode, json_in, parse_json
from solitaire._notation.files import MAX_FILE_BYTES, MAX_MOVES
from solitaire._reading.solutions.boards import without_boards
from solitaire._reading.solutions.prose import MOVE, moves_on
from solitaire._reading.solutions.written import Written

_MOST_LINES = 2 * MAX_MOVES
_ANY_MOVE = re.compile(rf"\b(?:{MOVE})\b", re.IGNORECASE)
_TITLE = re.compile(r"\W*+deal\s++#?\d++\W*", re.IGNORECASE)
_ENGLISH = re.compile(
    r"move (?:a|(?P<count>[1-9]\d?)) cards? from (?P<source>stack|freecell) (?P<from>\d) "
    r"to (?:(?P<target>stack|freecell) (?P<to>\d)|the foundations?)\b"
)
_ENGLISH_START = re.compile(r"\W*+(?:\d++\W++)?move (?:a|\d+) cards? from")


def scan(data: str | bytes, has_stock: bool) -> list[Written]:
    text = decode(data, "the solution", MAX_FILE_BYTES, SolitaireError)
    if text.count("\n") > _MOST_LINES:
        raise SolitaireError(f"the solution is too long: the limit is {_MOST_LINES:,} lines")
    if len(text) > MAX_MOVES and any(islice(_ANY_MOVE.finditer(text), MAX_MOVES + 1000, None)):
        raise _too_many()  # At once: reading the lines takes far longer.
    document = json_in(text)
    found = _from_json(document) if document else _from_lines(text, has_stock)
    written = list(islice(found, MAX_MOVES + 1))
    if len(written) > MAX_MOVES:
        raise _too_many()
    if not written and text.strip() and not document:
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
        counted = first == str(counter) and bool(rest) and _ANY_MOVE.match(rest[0]) is not None
        moves = moves_on(rest[0] if counted else line, counted)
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
