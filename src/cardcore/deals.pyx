"""The numbered shuffles: Microsoft's with FreeCell Pro's extension, and PySolFC's."""

from cardcore.cards cimport GOLD, KING, card_of
from cardcore.moves cimport MAX_CARDS
from cardcore.twister cimport Twister, seed, uniform

from cardcore.arguments import whole_number
from cardcore.cards import SUIT_LETTERS

cdef unsigned FIRST_MERSENNE_DEAL = 32000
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


cdef DealNumber deal_number(object number, object last) except *:
    number = whole_number("the deal number", number, 1, last)
    return DealNumber(number & 0xFFFF_FFFF_FFFF_FFFF, number >> 64)


cdef void shuffle_freecell(DealNumber number, int golds, card_t* dealt) noexcept nogil:
    cdef card_t[56] deck
    cdef int i
    _sort_by_rank(deck)
    for i in range(golds):
        deck[52 + i] = GOLD
    _shuffle_as_microsoft(number.low, deck, 52 + golds, dealt)


cdef void shuffle_spider(
    DealNumber number, const char* suits, int sets, card_t* dealt
) noexcept nogil:
    cdef card_t[MAX_CARDS] deck
    cdef int size = KING * sets, i, left
    cdef Twister twister
    for i in range(size):
        deck[i] = card_of(i % KING + 1, suits[i // KING])
    if number.high == 0 and number.low < FIRST_MERSENNE_DEAL:
        if size == 52:
            _sort_by_rank(deck)
        _shuffle_as_microsoft(number.low, deck, size, dealt)
        return
    seed(&twister, number.low, number.high)
    for left in range(size, 0, -1):
        dealt[size - left] = _take(deck, left, <int>(uniform(&twister) * left) % left)
