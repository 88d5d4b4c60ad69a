"""Sorting a position's lines into cells, foundations, stock and table."""

import re
from dataclasses import dataclass, field

from cardcore import Card
from cardcore.errors import BoardError
from solitaire._notation.positions.lines import Line, Role, classify
from solitaire._notation.positions.names import game_in_title, games_called
from solitaire._notation.positions.tokens import Kind, Token, not_a_card, suit_named
from solitaire._variants.games import GAME_NAMES

_MOST_LINES, _MOST_CARDS = 20_000, 1000
_SECTIONS = (Role.CELLS, Role.HOME, Role.STOCK, Role.TABLE, Role.HEADER, Role.TOP_HEADING)
_STOCK_SIZE = re.compile(r"(\d{1,2})(?: cards?(?: \d deals?)?)?")
_STOCK_DEALS = re.compile(r"(?:deals\D*(\d)|\D*(\d) deals?(?: left| remaining)?)\W*", re.IGNORECASE)
# Freecell Solver writes an empty cell as blanks, in places this wide.
_CELL_WIDTH = 4


@dataclass(slots=True)
class Sheet:
    """A position's parts as written. A part that the text leaves out is None.

    `table` keeps its blank lines, which may be empty columns.
    """

    games: tuple[str, ...] = GAME_NAMES
    gold_active: bool = False
    cells: list[Token | None] | None = None
    home: list[Token] | None = None
    stock: list[Token] | None = None
    # Whether `stock` has a card for each deal that is left. Their size depends on the game.
    counts_deals: bool = False
    table: list[Line] = field(default_factory=list)
    header: Line | None = None
    prose: list[Line] = field(default_factory=list)


def sheet_from_text(text: str) -> Sheet:
    if not text.strip():
        raise BoardError("the position is empty: write one column of cards to a line")
    sheet = Sheet()
    blocks = _blocks(_bounded_lines(text), sheet)
    _check_one_position([block[0] for block in blocks])
    table = _table_block(blocks)
    for block in blocks:
        head, *body = block
        if block is table:
            own = _lines_of_label(head, body)
            sheet.table = body[own:]
            body = body[:own]
        _read_section(sheet, head, [line for line in body if line.role is Role.CARDS])
    _trim_table(sheet)
    is_drawing = any(block[0].role is Role.TOP_HEADING for block in blocks)
    for line in sheet.prose:
        if (name := game_in_title(line.text, is_drawing)) and name in sheet.games:
            sheet.games = (name,)
    return sheet


def _bounded_lines(text: str) -> list[Line]:
    if text.count("\n") > _MOST_LINES:
        raise BoardError(f"the position is too long: the limit is {_MOST_LINES:,} lines")
    lines, cards = [], 0
    for line in classify(text):
        lines.append(line)
        if (cards := cards + len(line.cards)) > _MOST_CARDS:
            raise BoardError(
                f"over {_MOST_CARDS} cards by line {line.number}: give only one position"
            )
    return lines


def _blocks(lines: list[Line], sheet: Sheet) -> list[list[Line]]:
    """Each label with the lines under it. The first block has a blank for its label."""
    blocks = [[Line(Role.BLANK, 0, "")]]
    for line in lines:
        if line.role is Role.CARDS and any(token.kind is Kind.PILE for token in line.tokens):
            blocks += _cells_beside_home(line)
        elif line.role in _SECTIONS:
            blocks.append([line])
        else:
            blocks[-1].append(line)
        if line.role is Role.PROSE:
            sheet.prose.append(line)
        elif line.role is Role.GAME:
            _read_game(sheet, line)
        elif line.role is Role.GOLD:
            _read_gold(sheet, line)
    return blocks


def _check_one_position(heads: list[Line]) -> None:
    seen = set()
    for head in heads:
        if head.role in seen and head.role is not Role.STOCK:
            raise _second_position(head)
        seen.add(head.role)


def _cells_beside_home(line: Line) -> list[list[Line]]:
    """Freecell Solver's top line: ` 6D  KD      4D         H-3 C-6 D-A S-2`."""
    split = next(index for index, token in enumerate(line.tokens) if token.kind is Kind.PILE)
    cells = Line(Role.CELLS, line.number, "", line.tokens[:split], margin=-1)
    home = Line(Role.HOME, line.number, ":", line.tokens[split:], margin=1)
    return [[cells], [home]] if split else [[home]]


def _table_block(blocks: list[list[Line]]) -> list[Line]:
    def claim(block: list[Line]) -> tuple[bool, int]:
        lines = [line for line in block[1:] if line.role is Role.CARDS]
        opens = block[0].role in (Role.TABLE, Role.HEADER) and bool(lines or block[0].tokens)
        return opens, len(lines)

    table = max(reversed(blocks), key=claim)
    head = table[0]
    if head.role is Role.TABLE and head.tokens:
        table.insert(1, Line(Role.CARDS, head.number, head.text, head.tokens, head.margin))
        head.tokens = []
    return table


def _lines_of_label(head: Line, body: list[Line]) -> int:
    """How many of the lines between a label and the end of the table belong to the label."""
    filled = [index for index, line in enumerate(body) if line.role is Role.CARDS]
    marked = [index for index in filled if body[index].marks]
    if head.role is Role.STOCK and len(marked) in (7, 10):
        return marked[0]
    bare = head.role in (Role.CELLS, Role.HOME) and not head.tokens and ":" not in head.label
    unmarked = filled and not body[filled[0]].marks and not re.search("[,;\t]", head.text)
    if filled and (head.role is Role.TOP_HEADING or (bare and unmarked and head.text)):
        return filled[0] + 1
    return 0


def _read_section(sheet: Sheet, head: Line, body: list[Line]) -> None:
    below = [token for line in body for token in line.tokens]
    if head.role is Role.HEADER:
        sheet.header = head
    if head.role is Role.CELLS and head.tokens and not any(line.cards for line in body):
        sheet.cells = _cells(head)
    elif head.role is Role.CELLS and not head.tokens and len(body) < 2:
        sheet.cells = _cells(body[0]) if body else []
    elif head.role is Role.HOME and len(body) < 5:
        sheet.home = _home(head.tokens + below)
    elif head.role is Role.STOCK and not below and (deals := _STOCK_DEALS.fullmatch(head.text)):
        sheet.stock, sheet.counts_deals = _unknown(head, int(deals[1] or deals[2])), True
    elif head.role is Role.STOCK:
        sheet.stock = (sheet.stock or []) + _stock(head, below)
    elif head.role is Role.TOP_HEADING and len(body) == 1:
        _read_top_row(sheet, head, below)
    elif stray := [line for line in body if line.cards]:
        raise BoardError(
            f"line {stray[0].number}: these cards belong to no part of the position: label them "
            "(Freecells:, Foundations:, Stock:), and give only one position"
        )


def _cells(line: Line) -> list[Token | None]:
    tokens = [_place(token) for token in line.tokens]
    places = list(range(len(tokens)))
    fields = [token.field for token in tokens]
    if any(fields) and len(set(fields)) == len(fields):
        # In a spreadsheet the label has a field to itself.
        first = len(re.findall("[\t,;|]", line.label))
        first += bool(line.label and re.match('"?[\t,;|]', line.text[line.margin :]))
        places = [number - first for number in fields]
    elif line.margin < 0 or line.label.lower().endswith("freecells:"):
        ends = [divmod(token.end - line.margin, _CELL_WIDTH) for token in tokens]
        if all(0 < place <= 4 and not rest for place, rest in ends):
            places = [place - 1 for place, _ in ends]
    held = {place: token for place, token in zip(places, tokens, strict=True) if token.card}
    return [held.get(place) for place in range(max(held, default=-1) + 1)]


def _home(tokens: list[Token]) -> list[Token]:
    return [_top_card(token) for token in tokens]


def _top_card(token: Token) -> Token:
    """A suit by itself is a finished run in Spider. FreeCell takes it for an empty pile."""
    if suit := suit_named(token):
        return token._replace(card=Card("K" + suit))
    return token if token.kind is Kind.PILE else _place(token)


def _unknown(line: Line, count: int) -> list[Token]:
    return [Token(Kind.CARD, "??", line.number, card=Card.HIDDEN)] * count


def _stock(head: Line, below: list[Token]) -> list[Token]:
    tokens = head.tokens
    if size := _STOCK_SIZE.fullmatch(" ".join(token.text for token in tokens).lower()):
        tokens = [] if below else _unknown(head, int(size[1]))
    cards = [token for token in map(_place, tokens + below) if token.card]
    # Solvitaire prints a pile under a ruled heading, a card to a line, with its top card last.
    upright = "---" in head.label and len({card.line for card in cards}) == len(cards)
    return cards[::-1] if upright else cards


def _read_top_row(sheet: Sheet, heading: Line, tokens: list[Token]) -> None:
    words = [token.text.lower() for token in heading.tokens]
    cells = len(words) - 1 if all(len(word) == 1 for word in words[:-1]) else 4
    if len(tokens) != cells + 4:
        raise BoardError(
            f"line {heading.number + 1}: which cards are in cells and which are home? Write - for "
            "each empty place, or use the labels Freecells: and Foundations:"
        )
    if cells and re.match("found|home|дом", words[0]):
        tokens = tokens[4:] + tokens[:4]
    sheet.cells = _cells(Line(Role.CELLS, 0, "", [t._replace(field=0) for t in tokens[:cells]]))
    sheet.home = _home(tokens[cells:])


def _trim_table(sheet: Sheet) -> None:
    """Keep the table's lines and the blank ones that touch them, and check every word."""
    lines, above = sheet.table, True
    for line in lines:
        above &= line.role is not Role.CARDS or not line.cards
        strokes = len(line.tokens) > 1 and not line.marks and line.index is None
        if line.role is Role.CARDS and strokes and all(t.kind is Kind.EMPTY for t in line.tokens):
            line.role = Role.PROSE if above else Role.BLANK
            if above and sheet.header is None and len(line.tokens) in (7, 8, 10):
                sheet.header = line
    filled = [index for index, line in enumerate(lines) if line.role is Role.CARDS]
    if not filled:
        sheet.table = []
        return
    first, last = filled[0], filled[-1]
    for line in lines[first:last]:
        # Between columns, a card or a lone short word is a misprint and not a remark.
        short = len(line.tokens) == 1 and len(line.tokens[0].text) < 4
        if line.role is Role.PROSE and (line.cards or short):
            line.role = Role.CARDS
    while first and lines[first - 1].role is Role.BLANK:
        first -= 1
    while last + 1 < len(lines) and lines[last + 1].role is Role.BLANK:
        last += 1
    sheet.table = [
        line for line in lines[first : last + 1] if line.role in (Role.CARDS, Role.BLANK)
    ]
    for line in sheet.table:
        line.tokens = [_place(token) for token in line.tokens] if line.role is Role.CARDS else []


def _read_game(sheet: Sheet, line: Line) -> None:
    games = games_called(line.text[line.margin :], line.number)
    sheet.games = tuple(name for name in sheet.games if name in games)
    if not sheet.games:
        raise _second_position(line)


def _read_gold(sheet: Sheet, line: Line) -> None:
    value = " ".join(token.text.lower() for token in line.tokens)
    if value not in ("active", "inactive", "no", "none", "-", ""):
        raise BoardError(f"line {line.number}: write Gold: active, or leave the line out")
    sheet.gold_active = value == "active"


def _place(token: Token) -> Token:
    """The token, which must be a card or an empty place."""
    if token.kind not in (Kind.CARD, Kind.EMPTY):
        raise not_a_card(token)
    return token


def _second_position(line: Line) -> BoardError:
    return BoardError(f"line {line.number} starts a second position, or repeats a label: give one")
