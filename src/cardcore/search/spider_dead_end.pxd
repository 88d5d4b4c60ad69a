from cardcore.spider cimport SpiderBoard


# True only if the board, whose stock must be empty, cannot be won. False says nothing.
cdef bint is_dead_end(const SpiderBoard* board, int column_count, bint mixed_runs) noexcept nogil
