"""Choosing the game and the reading, or saying why the text does not settle them."""

from dataclasses import replace

from cardcore import Card
from cardcore.errors import BoardError
from solitaire._notation.positions.lines import Role
from solitaire._notation.positions.readings import Pile, Reading, Support, readings
from solitaire._notation.positions.shapes import shape_of
from solitaire._notation.positions.sheets import Sheet
from solitaire._notation.positions.tokens import Token
from solitaire._notation.positions.validation import Mismatch, Position, validate
from solitaire._wording.cards import counted

_FORMS = {
    "columns": "as one column to a line",
    "rows": "as rows on a screen",
    "patsolve": "as columns followed by cells and home piles",
    "deck": "as a deck",
}


def possible_games(sheet: Sheet, named: str | None) -> list[str]:
    if named and named not in sheet.games:
        raise BoardError(f"the text says that the game is {' or '.join(sheet.games)}, not {named}")
    if named or len(sheet.games) == 1:
        return [named or sheet.games[0]]
    tokens = _tokens(sheet)
    gold = sheet.gold_active or any(token.card is Card.GOLD for token in tokens)
    # These two have another game's cards, so only a name or a gold card tells them apart.
    twins = ("childrens-pouchikha", "classic-freecell" if gold else "freecell")
    games = [name for name in sheet.games if name not in twins]
    piles = [token.card.rank for token in sheet.home or [] if token.card]
    if sheet.stock or (_hides_cards(sheet) and not sheet.cells):
        wanted = [name for name in games if shape_of(name).stock]
    elif gold or sheet.cells is not None or any(rank not in (1, 13) for rank in piles):
        wanted = [name for name in games if not shape_of(name).stock]
    else:
        wanted = [name for name in games if sheet.stock is None or shape_of(name).stock]
    return wanted or games


def choose(sheet: Sheet, games: list[str]) -> Position:
    candidates = [
        (name, reading)
        for name in games
        for reading in readings(sheet, shape_of(name))
        if len(games) == 1 or not _is_far_fetched(sheet, name, reading)
    ]
    if not candidates:
        raise _no_reading(sheet, games)
    legal, faults = [], []
    for name, reading in candidates:
        try:
            legal.append(validate(sheet, reading, name))
        except BoardError as error:
            faults.append((name, reading, error))
    legal = legal or _with_clubs_as_spades(sheet, candidates)
    if not legal:
        raise _likeliest_fault(faults, len(games) > 1)
    if any(position.name == "pouchikha" for position in legal):
        legal = [
            position
            for position in legal
            if "spider" not in position.name or not _assumes_empty_columns(sheet, position.reading)
        ]
    best = max(position.reading.support for position in legal)
    return _only([position for position in legal if position.reading.support == best])


def _tokens(sheet: Sheet) -> list[Token]:
    cells = [token for token in sheet.cells or [] if token]
    return [token for line in sheet.table for token in line.cards] + cells + (sheet.stock or [])


def _hides_cards(sheet: Sheet) -> bool:
    return any(token.face_down for line in sheet.table for token in line.tokens)


def _is_far_fetched(sheet: Sheet, name: str, reading: Reading) -> bool:
    """FreeCell's 52 cards are also Pouchikha's, and Spider's once four runs have left."""
    if not shape_of(name).stock or sheet.stock is not None or _hides_cards(sheet):
        return False
    if name != "pouchikha":
        return _assumes_empty_columns(sheet, reading)
    return reading.form == "deck" or (reading.form == "rows" and reading.support == Support.PLAIN)


def _assumes_empty_columns(sheet: Sheet, reading: Reading) -> bool:
    """Whether an empty column rests on nothing but blanks."""
    written = [line for line in sheet.table if line.role is Role.CARDS]
    if reading.form == "rows":
        return sheet.header is None and len(written[0].tokens) < len(reading.columns)
    return reading.form == "columns" and len(written) < len(reading.columns)


def _with_clubs_as_spades(sheet: Sheet, candidates: list[tuple[str, Reading]]) -> list[Position]:
    """PySolFC's one-suit and two-suit Spider have clubs where ours have spades."""

    def swapped(pile: Pile) -> Pile:
        return [
            token._replace(card=Card(str(token.card).replace("C", "S"))) if token.card else token
            for token in pile
        ]

    if any(token.card and token.card.suit == "S" for token in _tokens(sheet)):
        return []
    stock = sheet.stock and swapped(sheet.stock)
    sheet = replace(sheet, stock=stock, home=sheet.home and swapped(sheet.home))
    legal = []
    for name, reading in candidates:
        if name in ("spider1", "spider2"):
            columns = list(map(swapped, reading.columns))
            reading = replace(
                reading, columns=columns, stock=reading.stock and swapped(reading.stock)
            )
            try:
                legal.append(validate(sheet, reading, name))
            except BoardError:
                continue
    return legal


def _only(positions: list[Position]) -> Position:
    first = positions[0]
    others = [other for other in positions[1:] if _identity(other) != _identity(first)]
    if not others:
        return first
    forms = list(dict.fromkeys(_FORMS[position.reading.form] for position in (first, *others)))
    names = list(dict.fromkeys(position.name for position in (first, *others)))
    if len(forms) > 1:
        raise BoardError(
            f"the lines can be read {' or '.join(forms)}, and each is a legal position: start "
            "each column's line with a colon (:), or write the column numbers 1 2 3 ... above rows"
        )
    if len(names) > 1:
        raise BoardError(
            f"these cards fit {' and '.join(names)}: add a line such as Game: {names[0]}, "
            "or name the game with --game (game= in Python)"
        )
    if first.reading.form == "rows":
        raise BoardError("the rows line up in more than one way: write - in each empty place")
    raise BoardError(
        "the blank lines do not settle which column is empty: write a colon (:) for an empty one"
    )


def _identity(position: Position) -> tuple[object, ...]:
    layout = position.layout
    return position.name, layout.columns, layout.cells, layout.home


def _likeliest_fault(faults: list[tuple[str, Reading, BoardError]], guessed: bool) -> BoardError:
    def distance(fault: tuple[str, Reading, BoardError]) -> tuple[int, int]:
        _, reading, error = fault
        return error.size if isinstance(error, Mismatch) else 0, -reading.support

    name, reading, error = min(faults, key=distance)
    message = str(error)
    if reading.form == "patsolve":
        message += " (the lines after the eighth were read as cells and home piles)"
    elif guessed and shape_of(name).stock and isinstance(error, Mismatch):
        message += f" (read as {name}, since there are {len(reading.columns)} columns)"
    return BoardError(message)


def _no_reading(sheet: Sheet, games: list[str]) -> BoardError:
    lines = [line for line in sheet.table if line.role is Role.CARDS]
    if not lines:
        return BoardError("no cards were found: write one column to a line, such as 7D 10H KS")
    widths = {shape_of(name).width: name.rstrip("124").removeprefix("classic-") for name in games}
    if len(games) == 1:
        widths = {shape_of(games[0]).width: games[0]}
    wanted = ", ".join(f"{name} has {width}" for width, name in widths.items())
    span = (
        f"lines {lines[0].number} to {lines[-1].number}" if lines[1:] else f"line {lines[0].number}"
    )
    if any(line.marks == "column" for line in lines) and len(lines) not in widths:
        fix = "join a column that takes two lines"
        if len(lines) < min(sorted(widths), key=lambda width: abs(width - len(lines))):
            fix = "write a colon (:) for each empty column"
        return BoardError(f"{span}: found {counted(len(lines), 'column')}, but {wanted}: {fix}")
    return BoardError(
        f"{span}: these are neither columns ({counted(len(lines), 'line')}, but {wanted} columns) "
        "nor rows that line up: write a colon (:) for an empty column, or - for a row's empty place"
    )
