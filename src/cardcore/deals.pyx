"""The numbered shuffles: Microsoft's with FreeCell Pro's extension, and PySolFC's."""

from libc.stdint cimport uint8_t

from cardcore.cards cimport GOLD, KING, card_of
from cardcore.moves cimport MAX_CARDS
from cardcore.twister cimport FIRST_MERSENNE_DEAL, WORDS, draw_picks, seed, sort_by_suit, take

from cardcore.arguments import whole_number
from cardcore.cards import SUIT_LETTERS

cdef int[4] SUITS_BY_LETTER = [SUIT_LETTERS.index("C"), SUIT_LETTERS.index("D"),
                               SUIT_LETTERS.index("H"), SUIT_LETTERS.index("S")]
cdef uint64_t[MAX_CARDS + 1] RECIPROCALS
for _left in range(1, MAX_CARDS + 1):
    RECIPROCALS[_left] = (<uint64_t>1 << 32) // _left + 1


cdef inline uint32_t _draw(uint32_t* state, uint64_t number) noexcept nogil:
    state[0] = state[0] * 214013U + 2531011U
    cdef uint32_t high = state[0] >> 16
    if number >> 31 == 0:
        return high & 0x7FFF
    return high | 0x8000 if number >> 32 == 0 else high + 1


cdef inline uint32_t _remainder(uint32_t drawn, int left) noexcept nogil:
    """`drawn % left` without a division, which is slow. Exact below 2**25."""
    return drawn - <uint32_t>(drawn * RECIPROCALS[left] >> 32) * left


cdef void _sort_by_rank(card_t* deck) noexcept nogil:
    cdef int i
    for i in range(52):
        deck[i] = card_of(i // 4 + 1, SUITS_BY_LETTER[i % 4])


cdef void _shuffle_as_microsoft(
    uint64_t number, card_t* deck, int size, card_t* dealt
) noexcept nogil:
    cdef uint32_t state = <uint32_t>number
    cdef int left
    for left in range(size, 0, -1):
        dealt[size - left] = take(deck, left, _remainder(_draw(&state, number), left))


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
    cdef int size = KING * sets, i
    cdef uint32_t[3] key = [<uint32_t>number.low, number.low >> 32, number.high]
    cdef uint32_t[WORDS] words
    cdef uint8_t[MAX_CARDS] picks
    sort_by_suit(deck, suits, sets)
    if number.high == 0 and number.low < FIRST_MERSENNE_DEAL:
        if size == 52:
            _sort_by_rank(deck)
        _shuffle_as_microsoft(number.low, deck, size, dealt)
        return
    seed(words, key, 3 if key[2] else 2 if key[1] else 1, 1)
    draw_picks(words, size, picks, 1)
    for i in range(size):
        dealt[i] = take(deck, size - i, picks[i])
