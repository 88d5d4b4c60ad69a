from cardcore.spider.rules cimport SpiderBoard

cdef enum:
    GREATEST_EFFORT = 11


# True only if the board, whose stock must be empty, cannot be won. False says nothing.
# It gives up after 2 ** `effort` steps.
cdef bint is_dead_end(
    const SpiderBoard* board, int column_count, bint mixed_runs, int effort
) noexcept nogil
