# A card is one byte: rank * 4 + suit. Suits are numbered C D S H, so that bit 0 is the colour.
from libc.stdint cimport uint8_t

ctypedef uint8_t card_t

cdef enum:
    NO_CARD = 0
    ACE = 1
    KING = 13
    SUITS = 4
    # Ranks 15 and 17: neither is next to a real rank or to the other, so nothing builds on them.
    GOLD = 60
    HIDDEN = 68


cdef inline card_t card_of(int rank, int suit) noexcept nogil:
    return <card_t>(rank << 2 | suit)


cdef inline int rank_of(card_t card) noexcept nogil:
    return card >> 2


cdef inline int suit_of(card_t card) noexcept nogil:
    return card & 3


cdef inline bint is_gold(card_t card) noexcept nogil:
    # FreeCell numbers its four gold cards GOLD to GOLD + 3.
    return card >> 2 == GOLD >> 2


cdef inline bint follows_in_rank(card_t card, card_t base) noexcept nogil:
    # Arithmetic in bytes lets a loop over cards take sixteen at a time.
    return <card_t>(card + 4 | 3) == <card_t>(base | 3)


cdef inline bint follows_in_suit(card_t card, card_t base) noexcept nogil:
    return <card_t>(card + 4) == base


# The Card for a code, or None for NO_CARD.
cdef object card_object(card_t card)
# The code of a Card. Anything else is a TypeError.
cdef int card_code(object card) except -1
