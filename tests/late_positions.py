"""Endgames, made directly, because random play rarely reaches them.

Each maker takes a `random.Random` and a game's name, and returns a position of the reference
before automatic play.
"""

from tests.reference import FREECELLS, SPIDERS, FreeCellPosition, SpiderPosition
from tests.reference.cards import GOLD, RANKS, face_down, rank, suit
from tests.reference.deals import SORTED_DECK, SUITS


def random_options(rng, name):
    if name == "freecell":
        return {}
    if name == "classic-freecell":
        return {"cells": rng.randint(0, 4), "auto_home": rng.choice(["safe", "low", "off"])}
    return {"deal_over_empty": rng.random() < 0.3}


def _freecell(rng, name, options, full_cells=False, gold_active=False):
    """Columns that hold many runs, with some cards home and some columns empty."""
    position = FreeCellPosition.laid_out(name, [[] for _ in range(8)], **options)
    level = rng.randint(0, 9)
    position.home = {letter: max(0, level + rng.randint(-2, 2)) for letter in "HCDS"}
    position.gold_active = gold_active
    cards = [card for card in SORTED_DECK if rank(card) > position.home[suit(card)]]
    if name == "freecell":
        cards += [GOLD] * rng.randint(0, 4 - gold_active)
    rng.shuffle(cards)
    for index in range(len(position.cells)):
        if full_cells or rng.random() < 0.4:
            position.cells[index] = cards.pop()
    used = rng.sample(position.columns, rng.choice([3, 5, 7, 8, 8]))
    while cards:
        column = rng.choice(used)
        column.append(cards.pop())
        while rng.random() < 0.8 and (
            fitting := [c for c in cards if position.fits(c, column[-1])]
        ):
            cards.remove(fitting[0])
            column.append(fitting[0])
    return position


def freecell_endgame(rng, name, options):
    return _freecell(rng, name, options)


def gold_active_over_full_cells(rng, name, options):
    return _freecell(rng, name, options, full_cells=True, gold_active=True)


def close_to_auto_solve(rng, name, options):
    position = _freecell(rng, name, options, gold_active=rng.random() < 0.3)
    for column in position.columns:
        column.sort(key=lambda card: rng.uniform(0, 14) if card == GOLD else rank(card))
        column.reverse()
    column = max(position.columns, key=len)
    column.insert(len(column) - rng.randint(1, 2), column.pop(0))
    return position


def _spider(rng, name, options):
    """An empty table, and the sets of king to ace that are still in play."""
    width = 10 if name.startswith("spider") else 7
    suits = rng.sample(SUITS[name], rng.randint(2, 4))
    sets = [[letter + each for letter in reversed(RANKS)] for each in suits]
    return SpiderPosition(name, [[] for _ in range(width)], [], **options), sets


def _stock_sizes(position):
    return range(10, 51, 10) if len(position.columns) == 10 else range(3, 25, 7)


def _scatter(rng, cards, columns):
    """Lay the cards out in stretches, and turn the deepest ones over."""
    while cards:
        stretch = rng.choice([1, 1, 2, 4, 7, 12])
        rng.choice(columns).extend(cards[:stretch])
        del cards[:stretch]
    for column in columns:
        down = rng.choice([0, 0, 1, rng.randint(0, len(column))])
        column[:down] = map(face_down, column[:down])


def spider_endgame(rng, name, options):
    position, sets = _spider(rng, name, options)
    cards = [card for each in sets for card in each]
    for _ in range(rng.choice([0, 0, _stock_sizes(position)[0]])):
        position.stock.append(cards.pop(rng.randrange(len(cards))))
    _scatter(rng, cards, position.columns)
    return position


def run_finished_by_a_deal(rng, name, options):
    position, sets = _spider(rng, name, options)
    whole = sets.pop()
    cards = [card for each in sets for card in each]
    rng.shuffle(cards)
    position.stock = [cards.pop() for _ in range(_stock_sizes(position)[0] - 1)]
    index = rng.randint(0, len(position.stock))
    position.stock.insert(index, whole.pop())
    for column in position.columns[: len(cards)]:
        column.append(cards.pop())
    _scatter(rng, cards, position.columns)
    position.columns[index] += whole
    return position


def few_cards_on_the_table(rng, name, options):
    position, sets = _spider(rng, name, options)
    cards = [card for each in sets[: rng.randint(1, 2)] for card in each]
    size = max(size for size in _stock_sizes(position) if size <= len(cards))
    position.stock = [cards.pop(rng.randrange(len(cards))) for _ in range(size)]
    _scatter(rng, cards, position.columns)
    return position


MAKERS = {
    freecell_endgame: FREECELLS,
    gold_active_over_full_cells: ("freecell",),
    close_to_auto_solve: ("freecell",),
    spider_endgame: SPIDERS,
    run_finished_by_a_deal: SPIDERS,
    few_cards_on_the_table: SPIDERS,
}


def late_position(rng, name, maker=None):
    """The text of an endgame, and the options to read it with."""
    maker = maker or rng.choice([maker for maker, names in MAKERS.items() if name in names])
    options = random_options(rng, name)
    return maker(rng, name, options).text(), options
