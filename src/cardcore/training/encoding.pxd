cimport cython
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t

from cardcore.hashing cimport scramble
from cardcore.moves cimport move_t
from cardcore.rules cimport Board, Rules


# Immutable, so threads may share it.
@cython.final
cdef class Encoding:
    cdef Rules rules
    cdef readonly tuple actions, shape
    cdef int action_count, observation_size
    # The action of each move that can be legal, by its code.
    cdef uint16_t action_of[1 << 16]

    # Fill the observation and the mask. If `is_open`, list the legal moves; return their number.
    cdef int write(
        self, const Board* position, bint is_open, move_t* moves, uint8_t* observation,
        int8_t* mask
    ) noexcept nogil


cdef inline uint64_t draw(uint64_t* stream) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    return scramble(stream[0])


cdef inline uint64_t draw_deal(uint64_t* stream) noexcept nogil:
    return draw(stream) % 0x7FFFFFFFU + 1
