# Listing where a run may go. Sets of columns are bit masks, so no pair is tried in vain.
from cardcore.cards cimport NO_CARD, card_t, rank_of
from cardcore.moves cimport TO_COLUMN, move_t, pack_move, to_empty_column


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int leftmost(unsigned set) { unsigned long i; _BitScanForward(&i, set); return i; }
    #else
    #define leftmost __builtin_ctz
    #endif
    """
    int leftmost(unsigned columns) noexcept nogil


cdef inline int write_column_moves(
    move_t* moves, int source, card_t exposed, unsigned targets, const card_t* tops, int to_empty
) noexcept nogil:
    # Each of `targets` is empty, and takes 1 to `to_empty` cards, or is known to take the run.
    cdef int found = 0, target, count
    while targets:
        target = leftmost(targets)
        targets &= targets - 1
        if tops[target] == NO_CARD:
            for count in range(1, to_empty + 1):
                moves[found] = to_empty_column(source, target, count)
                found += 1
        else:
            count = rank_of(tops[target]) - rank_of(exposed)
            moves[found] = pack_move(TO_COLUMN, source, target, count)
            found += 1
    return found
