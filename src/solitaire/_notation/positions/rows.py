"""Finding the column of each card, when the lines are rows as on a screen."""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from solitaire._notation.positions.lines import Line
from solitaire._notation.positions.sheets import Sheet
from solitaire._notation.positions.tokens import Token
from solitaire._notation.spellings import EMOJI_MARK

# For each row, the column of each of its tokens.
Places = list[list[int]]
Span = tuple[int, int]

# Whoever padded the rows counted each character, or no emoji mark, or two for every card.
_WIDTHS: tuple[Callable[[str], int], ...] = (
    len,
    lambda text: len(text) - text.count(EMOJI_MARK),
    lambda text: 2,
)
_EDGES: tuple[Callable[[Span], int], ...] = (lambda span: span[0], lambda span: span[1])


def placements(sheet: Sheet, rows: list[Line], width: int) -> Iterator[Places]:
    """Every way in which the rows line up. There is seldom more than one."""
    if by_field := _by_field(sheet.header, rows, width):
        yield by_field
        return
    first = rows[0].tokens
    if len(first) == width and not _has_room(rows):
        yield packed(rows)
        return
    found = False
    for measure in _WIDTHS:
        spans = [_spans(row.tokens, measure) for row in rows]
        for edge in _EDGES:
            edges = [[edge(span) for span in row] for row in spans]
            under, tops = _under_first_row(edges, 0), _first_row(sheet, rows, edges[0], width)
            if under and tops:
                found = True
                yield [[tops[index] for index in row] for row in under]
    if not found:
        yield from _roughly(sheet, rows, width)


def packed(rows: list[Line]) -> Places:
    return [list(range(len(row.tokens))) for row in rows]


def _by_field(header: Line | None, rows: list[Line], width: int) -> Places | None:
    fields = [[token.field for token in row.tokens] for row in rows]
    if not any(map(any, fields)) or any(len(set(row)) < len(row) for row in fields):
        return None
    if header and len({token.field for token in header.tokens}) == width:
        first = header.tokens[0].field
    elif len(fields[0]) == width:
        first = fields[0][0]
    else:
        first = int(
            all(row.margin and row.text[row.margin :].lstrip('"')[:1] in "\t,;|" for row in rows)
        )
    return [[field - first for field in row] for row in fields]


def _has_room(rows: list[Line]) -> bool:
    """Whether any row has a gap in which a card could be missing."""
    spacing = min(1, *(after.start - before.end for before, after in pairwise(rows[0].tokens)))
    left = rows[0].tokens[0].start
    return any(
        row.tokens[0].start - left >= 2 + spacing
        or any(b.start - a.end >= 2 + 2 * spacing for a, b in pairwise(row.tokens))
        for row in rows
        if len(row.tokens) < len(rows[0].tokens)
    )


def _spans(tokens: list[Token], measure: Callable[[str], int]) -> list[Span]:
    shifts = accumulate((len(token.text) - measure(token.text) for token in tokens), initial=0)
    return [
        (token.start - shift, token.start - shift + measure(token.text))
        for token, shift in zip(tokens, shifts, strict=False)
    ]


def _under_first_row(points: list[list[int]], slack: int) -> Places | None:
    """For each token, the one in the first row that it lies under. No card floats, so one does."""
    anchors = points[0]
    under = [
        list(range(len(row))) if len(row) == len(anchors) else _nearest(row, anchors, slack)
        for row in points
    ]
    return under if all(under) else None


def _nearest(points: list[int], anchors: list[int], slack: int) -> list[int]:
    """The anchor of each point, or nothing unless each has one to itself."""
    near = [[i for i, at in enumerate(anchors) if abs(at - point) <= slack] for point in points]
    found = [indexes[0] for indexes in near if len(indexes) == 1]
    return found if len(set(found)) == len(points) else []


def _first_row(sheet: Sheet, rows: list[Line], points: list[int], width: int) -> list[int]:
    """The columns of the first row's tokens: an empty column may be only a gap."""
    first = rows[0].tokens
    if len(first) >= width:
        return list(range(len(first)))
    if sheet.header:
        anchors = _centres(sheet.header.tokens)
        if numbered := _nearest(_centres(first), anchors, (_pitch(anchors) - 1) // 2):
            return numbered
    pitch = _pitch(points)
    if not pitch or any((point - points[0]) % pitch for point in points):
        return []
    steps = [(point - points[0]) // pitch for point in points]
    # Cards in every other column look like neighbours set wide apart.
    if pitch >= 6 and 2 * steps[-1] < width:
        return []
    margin = max(sheet.indent, rows[0].margin and rows[0].margin + 1)
    lead = 0 if steps[-1] == width - 1 else max(0, first[0].start - margin) // pitch
    return [lead + step for step in steps]


def _roughly(sheet: Sheet, rows: list[Line], width: int) -> Iterator[Places]:
    """Rows lined up by eye: each card within a third of the pitch of the one above it."""
    centres = [_centres(row.tokens) for row in rows]
    pitch = _pitch(centres[0])
    tops = _first_row(sheet, rows, centres[0], width)
    if tops and pitch >= 2 * 4 and (under := _under_first_row(centres, pitch // 3)):
        yield [[tops[index] for index in row] for row in under]


def _centres(tokens: list[Token]) -> list[int]:
    """In half characters."""
    return [token.start + token.end for token in tokens]


def _pitch(points: list[int]) -> int:
    return min((after - before for before, after in pairwise(points)), default=0)
