"""The numbered shuffles."""

import random

from .cards import GOLD, RANKS, face_down

SORTED_DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
SUITS = {
    "spider1": "SSSSSSSS",
    "spider2": "SSHHSSHH",
    "spider4": "CSHDCSHD",
    "pouchikha": "CSHD",
    "childrens-pouchikha": "CSHD",
}
SPIDER_ROW = [0, 4, 5, 1, 6, 7, 2, 8, 9, 3]


def microsoft_draws(number):
    state = number % 2**32
    while True:
        state = (214013 * state + 2531011) % 2**32
        high = state >> 16
        if number < 2**31:
            yield high % 32768
        elif number < 2**32:
            yield high | 32768
        else:
            yield high + 1


def freecell_columns(number, gold, width=8):
    deck = SORTED_DECK + [GOLD] * (4 if gold else 0)
    draws = microsoft_draws(number)
    dealt = []
    while deck:
        index = next(draws) % len(deck)
        dealt.append(deck[index])
        deck[index] = deck[-1]
        deck.pop()
    return [dealt[column::width] for column in range(width)]


def blocks(name):
    return [rank + suit for suit in SUITS[name] for rank in RANKS]


def shuffled(deck, number):
    deck = list(deck)
    draws, twister = microsoft_draws(number), random.Random(number)
    for i in range(len(deck) - 1, 0, -1):
        j = next(draws) % (i + 1) if number < 32000 else int(twister.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def spider_layout(name, number):
    deck = shuffled(blocks(name), number)
    columns = [[] for _ in range(10)]
    for column in SPIDER_ROW * 4 + [0, 1, 2, 3]:
        columns[column].append(face_down(deck.pop()))
    for column in SPIDER_ROW:
        columns[column].append(deck.pop())
    stock = []
    while deck:
        row = {column: deck.pop() for column in SPIDER_ROW}
        stock += [row[column] for column in range(10)]
    return columns, stock


def pouchikha_layout(name, number):
    deck = shuffled(SORTED_DECK if number < 32000 else blocks(name), number)
    columns = [[] for _ in range(7)]
    for first in range(1, 7):
        for column in columns[first:]:
            column.append(face_down(deck.pop()))
    for column in columns:
        column.append(deck.pop())
    return columns, deck[::-1]
