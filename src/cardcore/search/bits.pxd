# Sets of cards as 64-bit masks, one bit for each card's code.
from libc.stdint cimport uint8_t, uint64_t

from cardcore.words cimport gather_bits


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline int count_to_two(uint64_t mask) noexcept nogil:
    return (mask != 0) + (mask & (mask - 1) != 0)


cdef inline uint64_t lower_in_suit(int card) noexcept nogil:
    return (0x1111111111111111ULL << (card & 3)) & (bit(card) - 1)


cdef inline uint64_t differing_bytes(const uint8_t* one, const uint8_t* other) noexcept nogil:
    # A bit for each of 64 bytes. Written so that compilers vectorise it on any processor.
    cdef uint8_t[64] differs
    cdef uint64_t mask = 0
    cdef int i
    for i in range(64):
        differs[i] = one[i] != other[i]
    for i in range(8):
        mask |= <uint64_t>gather_bits(differs + 8 * i) << 8 * i
    return mask
