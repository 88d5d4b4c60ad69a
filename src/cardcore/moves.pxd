# A move is 16 bits: kind (3), source (4), target (4), count (4) and the RUN_TO_EMPTY flag.
# An extraction keeps its depth where the others keep target and count.
cimport cython
from libc.stdint cimport uint16_t

ctypedef uint16_t move_t

cdef enum:
    TO_COLUMN = 0
    TO_CELL = 1
    TO_HOME = 2
    ACTIVATE = 3
    CASH = 4
    EXTRACT = 5
    DEAL = 6

cdef enum:
    MAX_COLUMNS = 10
    MAX_CELLS = 6
    MAX_CARDS = 104
    # A source is a column's index, or FIRST_CELL plus a cell's.
    FIRST_CELL = 10
    # Set when more than one card goes to an empty column: notation then writes the count.
    RUN_TO_EMPTY = 1 << 15
    # No position has more legal moves. Five runs of 13 and five empty columns come closest.
    MAX_MOVES = 512


cdef inline move_t pack_move(int kind, int source, int target, int count) noexcept nogil:
    return <move_t>(kind | source << 3 | target << 7 | count << 11)


cdef inline move_t to_empty_column(int source, int target, int count) noexcept nogil:
    return <move_t>(pack_move(TO_COLUMN, source, target, count) | (count > 1) * RUN_TO_EMPTY)


cdef inline move_t extraction(int column, int depth) noexcept nogil:
    return <move_t>(EXTRACT | column << 3 | depth << 7)


cdef inline int kind_of(move_t move) noexcept nogil:
    return move & 7


cdef inline int source_of(move_t move) noexcept nogil:
    return move >> 3 & 15


cdef inline int target_of(move_t move) noexcept nogil:
    return move >> 7 & 15


cdef inline int count_of(move_t move) noexcept nogil:
    return move >> 11 & 15


cdef inline int depth_of(move_t move) noexcept nogil:
    return move >> 7 & 255


@cython.final
cdef class Move:
    cdef move_t code


# The shared Move for a code, and a list of them.
cdef Move move_object(move_t code)
cdef list move_list(const move_t* codes, Py_ssize_t count)
