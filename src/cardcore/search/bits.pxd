# Sets of cards as 64-bit masks, one bit for each card's code.
from libc.stdint cimport uint64_t


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline int count_bits(uint64_t mask) noexcept nogil:
    # The processor's own instruction would tie the wheel to newer machines.
    mask -= mask >> 1 & 0x5555555555555555ULL
    mask = (mask & 0x3333333333333333ULL) + (mask >> 2 & 0x3333333333333333ULL)
    return <int>(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56)


cdef inline uint64_t lower_in_suit(int card) noexcept nogil:
    return (0x1111111111111111ULL << (card & 3)) & (bit(card) - 1)
