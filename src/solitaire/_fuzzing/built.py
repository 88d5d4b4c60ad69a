"""Pools of tables that are built, not played: sequences cut up and laid out to nearly fit."""

from itertools import chain
from random import Random

from cardcore import Card
from solitaire._fuzzing.detours import BENTS, activations, cramping, detour
from solitaire._fuzzing.lines import quick_win
from solitaire._fuzzing.situations import Situation
from solitaire._fuzzing.sketch import KING, SUITS, Sketch, stock_sizes
from solitaire._fuzzing.stops import Stop
from solitaire._variants.variant import Ruleset

Pile = list[Card]

_TABLES, _LONGEST_DETOUR = 6, 3
_TABLES_FOR_A_SITUATION, _LONGEST_WAY_TO_A_SITUATION = 2, 12
_FEWEST_CARDS, _MOST_CARDS_TO_WIN = 3, 3 * KING


def built_pool(
    ruleset: Ruleset, most_cards: int, variation: int, dice: Random, situation: Situation | None
) -> list[Stop]:
    """A table has more than `most_cards` only if it must: Spider's cards come in sets of 13."""
    pool = []
    for _ in range(_TABLES_FOR_A_SITUATION if situation else _TABLES):
        most = max(_FEWEST_CARDS, most_cards)
        size = most if dice.random() < 0.3 else dice.randint(_FEWEST_CARDS, most)
        if situation is None:
            start = _table(ruleset, size, dice.random() < 0.02, dice)
            steps = dice.randint(0, _LONGEST_DETOUR)
            pool += [start, *detour(start, dice.choice(BENTS), steps, dice)]
        elif bent := situation.bent:
            start = _table(ruleset, size, bent is cramping, dice)
            pool += [start, *detour(start, bent, _LONGEST_WAY_TO_A_SITUATION, dice)]
        else:
            start = _table(ruleset, min(size, _MOST_CARDS_TO_WIN), False, dice)
            pool += start.along(quick_win(start))
    return pool + activations(pool) if ruleset.rules.has_gold else pool


def _table(ruleset: Ruleset, size: int, is_cramped: bool, dice: Random) -> Stop:
    """Not one that automatic play wins."""
    build = _spider_table if ruleset.variant.has_stock else _freecell_table
    if is_cramped:
        size = max(size, 3 * (ruleset.rules.column_count + ruleset.rules.cell_count))
    while True:
        table = build(ruleset, size, dice)
        if is_cramped:
            _cramp(table, dice)
        if (position := table.position()).status != "won":
            return Stop(position)
        size += 1


def _cramp(table: Sketch, dice: Random) -> None:
    """Lay the cards out again, with every place taken by ranks of which no two are neighbours."""
    cards = [*chain(*table.columns), *filter(None, table.cells), *table.stock]
    parity = dice.randrange(2)

    def could_move(card: Card) -> bool:
        is_due = table.home.get(card.suit or "") == (card.rank or 0) - 1
        return card.rank is None or card.rank % 2 == parity or is_due

    dice.shuffle(cards)
    cards.sort(key=could_move, reverse=True)
    table.stock, table.gold_active = [], False
    table.cells = [cards.pop() for _ in table.cells]
    table.columns = [[cards.pop()] for _ in table.columns]
    for card in cards:
        min(dice.choices(table.columns, k=3), key=len).insert(0, card)
    if table.ruleset.variant.has_stock:
        table.face_down = [dice.choice([0, len(pile) - 1, len(pile) - 1]) for pile in table.columns]


def _lay_out(sequences: list[Pile], columns: list[Pile], dice: Random) -> None:
    """Neighbouring pieces of a sequence often end up exposed, so that one fits on the other."""
    longest, pieces = dice.choice([2, 4, 7, KING, KING]), []
    for sequence in sequences:
        while sequence:
            cut = dice.randint(1, longest)
            pieces.append(sequence[:cut])
            sequence = sequence[cut:]
    while len(pieces) < len(columns) and (long := [p for p in pieces if len(p) > 1]):
        piece = dice.choice(long)
        at, cut = pieces.index(piece), dice.randrange(1, len(piece))
        pieces[at : at + 1] = piece[:cut], piece[cut:]
    if dice.random() < 0.3:
        dice.shuffle(pieces)
    exposed, buried = pieces[: len(columns)], pieces[len(columns) :]
    dice.shuffle(buried)
    for piece in buried:
        min(dice.choices(columns, k=2), key=len).extend(piece)
    for column, piece in zip(columns, exposed, strict=False):
        column.extend(piece)


def _columns_in_use(table: Sketch, dice: Random) -> list[Pile]:
    width = len(table.columns)
    empty = dice.choice([0, 0, 0, 0, 1, 1, 1, 2, 2, dice.randrange(width)])
    return dice.sample(table.columns, width - empty)


def _freecell_table(ruleset: Ruleset, size: int, dice: Random) -> Sketch:
    table = Sketch.blank(ruleset)
    golds = min(dice.randint(0, ruleset.rules.deck.count(Card.GOLD)), size // 3)
    table.gold_active = golds > 0 and dice.random() < 0.3
    # Suits that keep step decide what is safe. One that lags leaves low cards on a small table.
    head_starts = {suit: dice.uniform(0, dice.choice([2, 2, 4, 30])) for suit in SUITS}
    table.home = dict.fromkeys(SUITS, KING)
    for _ in range(min(size - golds, len(SUITS) * KING)):
        highest = max(SUITS, key=lambda s: table.home[s] and table.home[s] + head_starts[s])
        table.home[highest] -= 1
    cards = [card for suit, home in table.home.items() for card in SUITS[suit][home:]]
    cards += [Card.GOLD] * (golds - table.gold_active)
    dice.shuffle(cards)

    cells = len(table.cells)
    held = dice.choice([0, cells, cells, cells, cells - 1, dice.randint(0, cells)])
    for cell in dice.sample(range(cells), max(0, min(held, len(cards) - 2))):
        table.cells[cell] = cards.pop()
    columns = _columns_in_use(table, dice)
    _lay_out(_sequences(cards, ruleset.rules.builds_by == "suit", dice), columns, dice)
    if dice.random() < (0.3 if ruleset.rules.has_gold else 0.1):
        _leave_one_block(columns, dice)
    for column in columns:
        while len(column) > ruleset.rules.tallest_column:
            min(table.columns, key=len).insert(0, column.pop(0))
    return table


def _sequences(cards: Pile, by_suit: bool, dice: Random) -> list[Pile]:
    """All the cards, in descending sequences that look like runs, with a flaw here and there."""
    by_rank: list[Pile] = [[] for _ in range(KING + 1)]
    for card in cards:
        by_rank[card.rank or 0].append(card)
    stickiness, sequences = dice.choice([0.4, 0.8, 1, 1]), [[gold] for gold in by_rank[0]]
    for rank in range(KING, 0, -1):
        while by_rank[rank]:
            sequences.append(sequence := [by_rank[rank].pop()])
            for lower in by_rank[rank - 1 : 0 : -1]:
                last, is_flaw = sequence[-1], dice.random() < 0.05
                fitting = [
                    card
                    for card in lower
                    if is_flaw or (card.suit == last.suit if by_suit else card.color != last.color)
                ]
                if not fitting or dice.random() > stickiness:
                    break
                sequence.append(fitting[0])
                lower.remove(fitting[0])
    dice.shuffle(sequences)
    return sequences


def _leave_one_block(columns: list[Pile], dice: Random) -> None:
    """Put every column in order, and then one card over lower ones: a move from auto-solve."""
    for column in columns:
        column.sort(key=lambda card: card.rank or dice.uniform(0, KING + 1), reverse=True)
    if tall := [column for column in columns if len(column) > 1]:
        column = dice.choice(tall)
        column.insert(len(column) - dice.choice([1, 1, 2]), column.pop(0))


def _spider_table(ruleset: Ruleset, size: int, dice: Random) -> Sketch:
    table = Sketch.blank(ruleset)
    suits = [card.suit or "" for card in ruleset.rules.deck if card.rank == KING]
    dice.shuffle(suits)
    in_play = min(len(suits), max(1, size // KING))
    for suit in suits[in_play:]:
        table.home[suit] += KING
    sets = [SUITS[suit][::-1] for suit in suits[:in_play]]
    for _ in range(dice.choice([0, 0, 1, 2, KING]) if sets[1:] else 0):
        (one, other), at = dice.sample(sets, 2), dice.randrange(KING)
        end = dice.choice([at + 1, KING])
        one[at:end], other[at:end] = other[at:end], one[at:end]

    sizes = [stock for stock in stock_sizes(ruleset) if stock <= KING * in_play]
    stock = dice.choice([0, 0, sizes[1], sizes[1], dice.choice(sizes), sizes[-1]])
    columns = _columns_in_use(table, dice)
    # One set may be kept back, to lie a move or a deal from leaving.
    nearly_done = sets.pop(0) if stock <= KING * (in_play - 1) and dice.random() < 0.4 else []
    awaits_a_deal = bool(nearly_done and stock) and dice.random() < 0.7
    for _ in range(stock - awaits_a_deal):
        # From the last sets, which leaves the first ones whole.
        source = [each for each in sets if each][-dice.choice([1, 1, 0])]
        table.stock.append(source.pop(dice.randrange(len(source))))
    _lay_out(sets, columns, dice)
    # How likely a column is to have face-down cards; past 1, it has nothing else.
    hidden = dice.choice([0, 0, 0.5, 0.5, 1, 1, 2])
    for index, column in enumerate(table.columns):
        if dice.random() < hidden:
            down = len(column) if hidden > 1 else dice.choice([1, dice.randint(0, len(column))])
            table.face_down[index] = min(down, len(column))
    if awaits_a_deal:
        _await_the_deal(table, nearly_done, dice)
    elif nearly_done:
        _await_a_move(table, nearly_done, dice)
    return table


def _await_a_move(table: Sketch, run: Pile, dice: Random) -> None:
    """Lay a run out in two pieces, maybe on face-down cards, or with its own king so."""
    base, other = dice.sample(range(len(table.columns)), 2)
    cut = dice.randrange(1, KING)
    beneath = len(table.columns[base])
    table.face_down[base] = dice.choice([0, 0, beneath, beneath, beneath, beneath + 1])
    table.columns[base] += run[:cut]
    table.columns[other] += run[cut:]


def _await_the_deal(table: Sketch, run: Pile, dice: Random) -> None:
    """Lay all of a run but its ace where the next deal brings that."""
    index = dice.randrange(min(len(table.columns), len(table.stock) + 1))
    table.stock.insert(index, run.pop())
    table.face_down[index] = dice.choice([0, len(table.columns[index])])
    table.columns[index] += run
