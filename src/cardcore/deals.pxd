from libc.stdint cimport uint32_t, uint64_t

from cardcore.cards cimport card_t


# Spider's deal numbers pass 64 bits.
cdef struct DealNumber:
    uint64_t low
    uint32_t high


# A Python value as a number from 1 to `last`. Anything else raises.
cdef DealNumber deal_number(object number, object last) except *

# Write a numbered deal's cards to `dealt` in the order in which they are dealt.
cdef void shuffle_freecell(DealNumber number, int golds, card_t* dealt) noexcept nogil
# `suits` has the suit of each of the deck's `sets` of ace to king.
cdef void shuffle_spider(
    DealNumber number, const char* suits, int sets, card_t* dealt
) noexcept nogil
