"""The numbered shuffles: Microsoft's with FreeCell Pro's extension, and PySolFC's."""

from libc.stdint cimport uint32_t, uint64_t

from cardcore.cards cimport GOLD, KING, card_of
from cardcore.moves cimport MAX_CARDS

from cardcore.arguments import whole_number
from cardcore.cards import SUIT_LETTERS

LAST_FREECELL_DEAL = (<object>2) ** 33 - 1
LAST_SPIDER_DEAL = (<object>10) ** 20 - 1

cdef int FIRST_MERSENNE_DEAL = 32000
cdef int[4] SUITS_BY_LETTER = [SUIT_LETTERS.index("C"), SUIT_LETTERS.index("D"),
                               SUIT_LETTERS.index("H"), SUIT_LETTERS.index("S")]


cdef inline uint32_t _draw(uint32_t* state, uint64_t number) noexcept nogil:
    state[0] = state[0] * 214013U + 2531011U
    cdef uint32_t high = state[0] >> 16
    if number >> 31 == 0:
        return high & 0x7FFF
    return high | 0x8000 if number >> 32 == 0 else high + 1


cdef void _sort_by_rank(card_t* deck) noexcept nogil:
    cdef int i
    for i in range(52):
        deck[i] = card_of(i // 4 + 1, SUITS_BY_LETTER[i % 4])


cdef inline card_t _take(card_t* deck, int left, int pick) noexcept nogil:
    """Swapping with the last card and dealing from the end is the same as this."""
    cdef card_t card = deck[pick]
    deck[pick] = deck[left - 1]
    return card


cdef void _shuffle_as_microsoft(
    uint64_t number, card_t* deck, int size, card_t* dealt
) noexcept nogil:
    cdef uint32_t state = <uint32_t>number
    cdef int left
    for left in range(size, 0, -1):
        dealt[size - left] = _take(deck, left, _draw(&state, number) % left)


cdef int shuffle_freecell(object number, int golds, card_t* dealt) except -1:
    cdef card_t[56] deck
    cdef int i
    _sort_by_rank(deck)
    for i in range(golds):
        deck[52 + i] = GOLD
    _shuffle_as_microsoft(
        whole_number("the deal number", number, 1, LAST_FREECELL_DEAL), deck, 52 + golds, dealt
    )
    return 0


cdef int shuffle_spider(object number, str suits, card_t* dealt) except -1:
    cdef card_t[MAX_CARDS] deck
    cdef int size = KING * len(suits), block, suit, rank, left
    number = whole_number("the deal number", number, 1, LAST_SPIDER_DEAL)
    for block in range(len(suits)):
        suit = SUIT_LETTERS.index(suits[block])
        for rank in range(KING):
            deck[block * KING + rank] = card_of(rank + 1, suit)
    if number < FIRST_MERSENNE_DEAL:
        if size == 52:
            _sort_by_rank(deck)
        _shuffle_as_microsoft(number, deck, size, dealt)
        return 0
    uniform = _mersenne_twister(number).random
    for left in range(size, 0, -1):
        dealt[size - left] = _take(deck, left, <int>(<double>uniform() * left) % left)
    return 0


cdef object _random_class = None


cdef object _mersenne_twister(number):
    global _random_class
    if _random_class is None:  # Importing random takes as long as importing all of solitaire.
        from random import Random
        _random_class = Random
    return _random_class(number)
