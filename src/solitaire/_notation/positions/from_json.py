"""A position in JSON: Solvitaire's object, or a list of columns."""

import json
import re

from cardcore.arguments import quoted
from cardcore.errors import BoardError
from solitaire._notation.decoding import parse_json
from solitaire._notation.positions.lines import Line, Role
from solitaire._notation.positions.names import games_called
from solitaire._notation.positions.sheets import Sheet
from solitaire._notation.positions.tokens import Kind, Token, not_a_card, tokenize

_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_SOLVITAIRE_TABLE = "tableau piles"
_TABLES = (_SOLVITAIRE_TABLE, "columns", "tableau")
_MOST_ITEMS = 1000


def sheet_from_json(text: str) -> Sheet:
    if '"' not in text:
        text = text.replace("'", '"')  # As Python prints a list.
    parse_json(text, "the position", BoardError)
    # Each string takes its line's number along, for the messages.
    lines = enumerate(text.split("\n"), 1)
    numbered = (_STRING.sub(rf'"{n} \1"', line) if '"' in line else line for n, line in lines)
    document = json.loads("".join(numbered))
    if isinstance(document, list):
        document = {"0 columns": document}
    parts = {key.partition(" ")[2].lower(): value for key, value in document.items()}
    if "history" in parts:
        raise BoardError("this is a saved game, not a position: open it with solitaire.load")
    table = next((key for key in _TABLES if key in parts), None)
    if table is None or not isinstance(parts[table], list) or len(parts[table]) > _MOST_ITEMS:
        raise BoardError(f'the JSON needs "{_SOLVITAIRE_TABLE}": a list of columns of cards')
    return _sheet(parts, parts.pop(table), table == _SOLVITAIRE_TABLE)


def _sheet(parts: dict[str, object], columns: list[object], is_solvitaire: bool) -> Sheet:
    sheet = Sheet()
    piles = [_cards(column) for column in columns]
    # Solvitaire gives a face-down card a lower-case suit. If all are so, the case means nothing.
    if is_solvitaire and any(card.text[-1].isupper() for pile in piles for card in pile):
        piles = [[_turned_by_case(card) for card in pile] for pile in piles]
    sheet.table = [
        Line(Role.CARDS, pile[0].line if pile else 0, "", pile, marks="column") for pile in piles
    ]
    for key, value in parts.items():
        if key == "stock":
            sheet.stock = _cards(value)[:: -1 if is_solvitaire else 1]
        elif key in ("cells", "freecells") and isinstance(value, list):
            sheet.cells = []
            for cell in value:
                sheet.cells += _cards(cell) or [None]
            while sheet.cells and sheet.cells[-1] is None:
                sheet.cells.pop()
        elif key == "foundations" and isinstance(value, list):
            sheet.home = [card for pile in value for card in _cards(pile)]
        elif key == "game" and isinstance(value, str):
            line, _, name = value.partition(" ")
            sheet.games = games_called(name, int(line))
        elif value and isinstance(value, list | dict):
            raise BoardError(f"the JSON has {quoted(key)}, which none of these games has")
    return sheet


def _turned_by_case(card: Token) -> Token:
    return card._replace(face_down=True) if card.text[-1].islower() else card


def _cards(pile: object) -> list[Token]:
    cards = []
    for item in pile if isinstance(pile, list) else [pile]:
        if item is None:
            continue
        if not isinstance(item, str):
            raise BoardError(f'a card in JSON is a string such as "7H", not {type(item).__name__}')
        line, _, text = item.partition(" ")
        for token in tokenize(text, int(line)):
            if token.kind is Kind.WORD:
                raise not_a_card(token)
            cards += [token._replace(field=0, start=0)] * (token.card is not None)
    return cards
