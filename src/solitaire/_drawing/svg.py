"""The table as a picture. It has no ids and no style sheet, so many can share a notebook's page."""

from collections.abc import Iterator
from itertools import accumulate

from solitaire import Card, FreeCell, Game
from solitaire._drawing.captions import standing, stock_size, title
from solitaire._wording.cards import CELL_LETTERS, card_name

_WIDTH, _HEIGHT, _PITCH, _MARGIN = 64, 88, 74, 20
_TOP_ROW, _COLUMNS_TOP = 66, 190
_FACE_UP_STEP, _FACE_DOWN_STEP = 25, 9
_FELT, _CHALK, _GOLD_INK = "#1d6b45", "#d5eadd", "#6b4a00"
_INKS = {"red": "#c8202f", "black": "#1b1d22"}

# Shapes on a square of side 20 about the origin: fonts differ in their suit signs, or lack them.
_STEM = "M0 2Q0 8-4 10H4Q0 8 0 2Z"
_SHAPES = {
    "H": "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-10-2-11.5 0-5C2-11.5 9.5-10 9.5-4.5C9.5 1 3 5 0 10Z",
    "D": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
    "S": "M0-10C3-5 9-2 9 2.5C9 7 3 8 0 3C-3 8-9 7-9 2.5C-9-2-3-5 0-10Z" + _STEM,
    "C": "M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 .6 3.5H-.6A4.6 4.6 0 1 1-2.5-1.5Z" + _STEM,
    "star": "M0-10L2.9-3.6 10-2.9 4.7 1.9 6.2 9 0 5.4-6.2 9-4.7 1.9-10-2.9-2.9-3.6Z",
}


def svg_table(game: Game) -> str:
    columns = game.columns
    tops = [list(accumulate(map(_step, column), initial=_COLUMNS_TOP)) for column in columns]
    width = _left(len(columns) - 1) + _WIDTH + _MARGIN
    height = max(ys[max(0, len(ys) - 2)] for ys in tops) + _HEIGHT + 2 * _MARGIN
    parts = [
        f"<title>{title(game)}</title>",
        f'<rect width="{width}" height="{height}" rx="12" fill="{_FELT}"/>',
        _text(_MARGIN, 30, title(game), 15, "#fff", "start", "bold"),
        *(_cells_and_home(game) if game.name.endswith("freecell") else _stock_and_runs(game)),
    ]
    lit = game.lit() if isinstance(game, FreeCell) else {}
    for index, column in enumerate(columns):
        x = _left(index)
        parts.append(_label(x, _COLUMNS_TOP, str((index + 1) % 10)))
        parts += [
            _card(x, tops[index][depth], card, (index, depth) in lit)
            for depth, card in enumerate(column)
        ] or [_slot(x, _COLUMNS_TOP)]
    gold = "gold active, " if isinstance(game, FreeCell) and game.gold_active else ""
    parts.append(_text(width - _MARGIN, height - 14, gold + standing(game), 13, _CHALK, "end"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" style="max-width:100%;height:auto" '
        f'font-family="Helvetica,Arial,sans-serif">{"".join(parts)}</svg>'
    )


def _cells_and_home(game: Game) -> Iterator[str]:
    for index, card in enumerate(game.cells):
        x = _left(index)
        yield _label(x, _TOP_ROW, CELL_LETTERS[index])
        yield _card(x, _TOP_ROW, card) if card else _slot(x, _TOP_ROW)
    for index, (suit, pile) in enumerate(zip("HCDS", game.foundations, strict=True), 4):
        x = _left(index)
        yield _label(x, _TOP_ROW, "home")
        if pile:
            yield _card(x, _TOP_ROW, pile[-1])
        else:
            yield _slot(x, _TOP_ROW)
            yield _shape(suit, x + _WIDTH // 2, _TOP_ROW + _HEIGHT // 2, 1.4, "#4b9270")


def _stock_and_runs(game: Game) -> Iterator[str]:
    columns = len(game.columns)
    yield _text(_MARGIN, _TOP_ROW - 8, f"stock: {stock_size(game)}", 13, _CHALK, "start")
    yield _slot(_MARGIN, _TOP_ROW)
    for first in range(0, len(game.stock), columns):
        yield _card(_MARGIN + min(first // columns, 6) * 12, _TOP_ROW, Card.HIDDEN)
    finished, runs = game.foundations, len(game._rules.deck) // 13
    for index in range(runs):
        x = _left(columns - runs + index)
        yield _card(x, _TOP_ROW, finished[index][0]) if finished[index:] else _slot(x, _TOP_ROW)


def _left(index: int) -> int:
    return _MARGIN + index * _PITCH


def _step(card: Card) -> int:
    return _FACE_DOWN_STEP if card is Card.HIDDEN else _FACE_UP_STEP


def _card(x: int, y: int, card: Card, lit: bool = False) -> str:
    if card is Card.HIDDEN:
        return _outline(x, y, 'fill="#2b55a2" stroke="#e8eefb"') + (
            f'<rect x="{x + 5}" y="{y + 5}" width="{_WIDTH - 10}" height="{_HEIGHT - 10}" rx="3" '
            'fill="#3a68bd" stroke="#8fb0ea"/>'
        )
    paper = "#f6c944" if card.is_gold else "#fff0a8" if lit else "#fffefa"
    edge = "#b47d00" if lit else "#59625d"
    ink, shape = _INKS.get(card.color or "", _GOLD_INK), card.suit or "star"
    rank, size = ("GOLD", 12) if card.is_gold else (card_name(card)[:-1], 19)
    return (
        _outline(x, y, f'fill="{paper}" stroke="{edge}"')
        + _text(x + 6, y + 12 + size // 3 + 1, rank, size, ink, "start", "bold")
        + _shape(shape, x + _WIDTH - 12, y + 13, 0.75, ink)
        + _shape(shape, x + _WIDTH // 2, y + 55, 2, ink)
    )


def _slot(x: int, y: int) -> str:
    return _outline(x, y, 'fill="#185a3a" stroke="#4b9270"')


def _outline(x: int, y: int, paint: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="6" {paint}/>'


def _shape(name: str, x: int, y: int, scale: float, ink: str) -> str:
    return f'<path d="{_SHAPES[name]}" transform="translate({x} {y}) scale({scale})" fill="{ink}"/>'


def _label(x: int, top: int, words: str) -> str:
    return _text(x + _WIDTH // 2, top - 8, words, 13, _CHALK, "middle")


def _text(
    x: int, y: int, words: str, size: int, ink: str, anchor: str, weight: str = "normal"
) -> str:
    """`words` are the program's own, never a user's, and so need no escaping."""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{ink}" '
        f'text-anchor="{anchor}">{words}</text>'
    )
