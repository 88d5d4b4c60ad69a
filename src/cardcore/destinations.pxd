# Listing where a run may go, with few branches: in a batch of games they are all mispredicted.
#
# A family puts its cards on the rungs 1 to 31 of a ladder, so that n cards of a run go onto the
# card that is n rungs above the run's exposed one. An empty column is on rung 0.
from libc.stdint cimport uint64_t

from cardcore.moves cimport TO_COLUMN, move_t, pack_move, to_empty_column
from cardcore.words cimport lowest_bit

cdef enum:
    LANE = 6


cdef struct Ladder:
    uint64_t lanes  # Each column's rung, in LANE bits, of which the highest is spare.
    uint64_t ones  # A 1 in each column's lane.
    uint64_t rungs  # The set of rungs that some column is on.


cdef inline void add_column(Ladder* ladder, int column, uint64_t rung) noexcept nogil:
    ladder.lanes |= rung << LANE * column
    ladder.ones |= <uint64_t>1 << LANE * column
    ladder.rungs |= <uint64_t>1 << rung


cdef inline bint has_empty_column(const Ladder* ladder) noexcept nogil:
    return ladder.rungs & 1


cdef inline bint fits_somewhere(const Ladder* ladder, int rung, int run) noexcept nogil:
    # Onto a card.
    return ladder.rungs >> rung & (2 << run) - 2 != 0


cdef inline uint64_t _above(const Ladder* ladder, int rung) noexcept nogil:
    # The sum carries into a lane's spare bit just if the column is above that rung.
    return ladder.lanes + ladder.ones * (31 - rung)


cdef inline move_t* write_column_moves(
    move_t* move, const Ladder* ladder, int source, int rung, int run, int to_empty
) noexcept nogil:
    # Up to `run` cards may go onto a card, and `to_empty` to an empty column. Returns the end.
    cdef uint64_t targets = _above(ladder, rung) & ~_above(ladder, rung + run) | ~_above(ladder, 0)
    cdef unsigned lane, base
    cdef int count
    targets = targets >> LANE - 1 & ladder.ones
    while targets:
        lane = lowest_bit(targets)
        targets &= targets - 1
        base = ladder.lanes >> lane & 31
        move[0] = pack_move(TO_COLUMN, source, lane // LANE, base - rung if base else 1)
        move += 1
        if base == 0:
            for count in range(2, to_empty + 1):
                move[0] = to_empty_column(source, lane // LANE, count)
                move += 1
    return move
