from cardcore.freecell.rules cimport FreeCellBoard, Law

# The fewest moves, other than moves home, that any win without an extraction needs, or `enough`
# if it is at least that.
cdef int moves_aside(const Law* law, const FreeCellBoard* board, int enough) noexcept nogil
