# Work on 64-bit words, portably. Compilers turn each function into an instruction or three.
from libc.stdint cimport uint8_t, uint64_t


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int lowest_bit(unsigned long long set) {
        unsigned long i;
        if (_BitScanForward(&i, (unsigned long)set)) return (int)i;
        _BitScanForward(&i, (unsigned long)(set >> 32));
        return (int)i + 32;
    }
    #else
    #define lowest_bit __builtin_ctzll
    #endif
    """
    # The set must not be empty.
    int lowest_bit(uint64_t bits) noexcept nogil


cdef inline uint64_t load_word(const uint8_t* b) noexcept nogil:
    # The first byte is the lowest.
    return (
        <uint64_t>b[0] | <uint64_t>b[1] << 8 | <uint64_t>b[2] << 16 | <uint64_t>b[3] << 24
        | <uint64_t>b[4] << 32 | <uint64_t>b[5] << 40 | <uint64_t>b[6] << 48 | <uint64_t>b[7] << 56
    )


cdef inline void store_reversed(uint8_t* b, uint64_t word) noexcept nogil:
    b[0], b[1], b[2], b[3] = word >> 56, word >> 48, word >> 40, word >> 32
    b[4], b[5], b[6], b[7] = word >> 24, word >> 16, word >> 8, word


cdef inline unsigned gather_bits(const uint8_t* flags) noexcept nogil:
    # Eight bytes of 0 or 1 as bits, the first the lowest.
    return load_word(flags) * 0x0102040810204080ULL >> 56


cdef inline unsigned gather_bits_reversed(const uint8_t* flags) noexcept nogil:
    return load_word(flags) * 0x8040201008040201ULL >> 56
