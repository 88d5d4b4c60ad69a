"""Proves a Spider position with no stock lost, by playing a looser game that has few positions.

A *knot* is a card that lies on anything but a face-up card one rank higher, the floor aside. Only a
deal makes knots, so without a stock they can only come undone, each column's from the top. Call a
column's top knot its *anchor*, and call *free* the cards over an anchor or in a column with no
knot. Real play wastes millions of positions on the ways to stack the free cards. The looser game
keeps only how many knots each column has left, and what must hold however they are stacked:

- Each free card has a seat to itself: an anchor or free card one rank higher, or else the floor of
  a column with no knot.
- When an anchor moves, it needs a seat too, before anything under it can serve as one. The run that
  it heads, all free cards of its suit, ends in a card on which nothing sits.
- A run can leave only if its king is an anchor or free, and its other cards are free.

Every real line, up to the first run that leaves, is therefore a line of the looser game. If no run
can leave in that, none can in the real one.
"""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from cardcore.cards cimport ACE, KING, SUITS, card_of, card_t, follows_in_rank, rank_of
from cardcore.moves cimport MAX_COLUMNS
from cardcore.search.bits cimport bit, lower_in_suit
from cardcore.spider cimport SpiderBoard, height

cdef enum:
    SLOT_BITS = 9
    # After this many positions of the looser game it gives up.
    MOST_POSITIONS = 1 << SLOT_BITS - 1


cdef struct Loose:
    uint64_t key  # How far down each column has been opened, as digits.
    uint64_t free, kings  # Sets of cards. The kings are those that are anchors or free.
    int8_t spare[KING + 1]  # For each rank, its seats on cards less its free cards.
    uint8_t anchor[MAX_COLUMNS]  # An index of `cards`; the column's start if it has no knot.
    int floors  # Columns with no knot, less the free cards that have no seat on a card.

cdef struct Trial:
    const SpiderBoard* board
    int column_count, positions
    bint mixed_runs
    uint64_t seen[1 << SLOT_BITS]


cdef inline void _set_free(Loose* loose, card_t card) noexcept nogil:
    loose.free |= bit(card)
    loose.floors -= loose.spare[rank_of(card)] <= 0
    loose.spare[rank_of(card)] -= 1


cdef inline void _uncover(const SpiderBoard* board, Loose* loose, int column, int i) noexcept nogil:
    """Bring in the column's cards from index `i` down to the next knot."""
    cdef int face_up = board.start[column] + board.face_down[column]
    cdef card_t card
    while True:
        card = board.cards[i]
        loose.floors += loose.spare[rank_of(card) - 1] < 0
        loose.spare[rank_of(card) - 1] += 1
        loose.kings |= bit(card) * (rank_of(card) == KING)
        if i <= face_up or not follows_in_rank(card, board.cards[i - 1]):
            break
        _set_free(loose, card)
        i -= 1
    loose.anchor[column] = i
    if i == board.start[column]:
        _set_free(loose, card)
        loose.floors += 1


cdef inline bint _can_move(const Loose* loose, card_t card, bint mixed_runs) noexcept nogil:
    cdef int floors = loose.floors - (loose.spare[rank_of(card)] <= 0)
    if floors != 0 or mixed_runs:
        return floors >= 0
    while rank_of(card) > ACE and loose.spare[rank_of(card) - 1] <= 0:
        card -= SUITS
        if not loose.free & bit(card):
            return False
    return True


cdef inline bint _is_new(Trial* trial, uint64_t key) noexcept nogil:
    cdef int slot = key * 0x9E3779B97F4A7C15ULL >> (64 - SLOT_BITS)
    while trial.seen[slot]:
        if trial.seen[slot] == key:
            return False
        slot = (slot + 1) & ((1 << SLOT_BITS) - 1)
    trial.seen[slot] = key
    trial.positions += 1
    return True


cdef bint _may_finish(Trial* trial, const Loose* loose) noexcept nogil:
    cdef const SpiderBoard* board = trial.board
    cdef Loose after
    cdef uint64_t key
    cdef int suit, column, anchor
    for suit in range(SUITS):
        if loose.kings & bit(card_of(KING, suit)) and not (
            lower_in_suit(card_of(KING, suit)) & ~loose.free
        ) >> SUITS:
            return True
    for column in range(trial.column_count):
        anchor = loose.anchor[column]
        if anchor == board.start[column] or not _can_move(
            loose, board.cards[anchor], trial.mixed_runs
        ):
            continue
        key = loose.key + bit(6 * column)
        if trial.positions == MOST_POSITIONS or (key >> 6 * column & 63) == 63:
            return True
        if _is_new(trial, key):
            after = loose[0]
            after.key = key
            _set_free(&after, board.cards[anchor])
            _uncover(board, &after, column, anchor - 1)
            if _may_finish(trial, &after):
                return True
    return False


cdef bint is_dead_end(const SpiderBoard* board, int column_count, bint mixed_runs) noexcept nogil:
    cdef Trial trial
    cdef Loose loose
    cdef int column
    memset(&trial, 0, sizeof(Trial))
    memset(&loose, 0, sizeof(Loose))
    trial.board, trial.column_count, trial.mixed_runs = board, column_count, mixed_runs
    for column in range(column_count):
        if height(board, column):
            _uncover(board, &loose, column, board.start[column + 1] - 1)
        else:
            loose.anchor[column] = board.start[column]
            loose.floors += 1
    return board.start[MAX_COLUMNS] != 0 and not _may_finish(&trial, &loose)
