"""Proves a Spider position with no stock lost, by playing a looser game that has few positions.

A *knot* is a card that lies on anything but a face-up card one rank higher, the floor aside. Only a
deal makes knots, so without a stock they can only come undone, each column's from the top. Call a
column's top knot its *anchor*, and call *free* the cards over an anchor or in a column with no
knot. Real play wastes millions of positions on the ways to stack the free cards. The looser game
keeps only how many knots each column has left, and what must hold however they are stacked:

- Each free card has a seat to itself: an anchor or free card one rank higher, or else the floor of
  a column with no knot.
- When an anchor moves, it needs a seat too, before anything under it can serve as one. The run that
  it heads, all free cards of its suit, ends in a card on which nothing sits. With mixed runs
  whatever sits on the anchor goes along, so its own seat is all that is asked.
- A run can leave only once its suit is *ready*: a card of each rank up to the queen is free. Those
  cards take and give one seat a rank, so they may as well stay. Only the king's going matters, and
  so a king of a ready suit needs no seat and may always move.

Seats are counted by rank and kings by suit, so none of this minds how many copies a card has.
Every real line is therefore a line of the looser game. If that cannot undo every knot, nothing can.
"""

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from cardcore.cards cimport ACE, KING, SUITS, card_of, card_t, rank_of, suit_of
from cardcore.moves cimport MAX_COLUMNS
from cardcore.search.bits cimport bit, lower_in_suit
from cardcore.spider.rules cimport SpiderBoard, builds_on, height

cdef enum:
    # It gives up with this many floors to spare, since such a position is hardly ever lost.
    AMPLE_FLOORS = 3


cdef struct Loose:
    uint64_t key  # How far down each column has been opened, as digits.
    uint64_t free  # A set of cards.
    uint8_t free_kings[SUITS]
    int8_t spare[KING + 1]  # For each rank, its seats on cards less its free cards.
    uint8_t anchor[MAX_COLUMNS]  # An index of `cards`; the column's start if it has no knot.
    int floors  # Columns with no knot, less the free cards that have no seat on a card.

cdef struct Trial:
    const SpiderBoard* board
    int column_count, positions, effort
    bint mixed_runs
    uint64_t seen[2 << GREATEST_EFFORT]


cdef inline void _set_free(Loose* loose, card_t card) noexcept nogil:
    loose.free |= bit(card)
    loose.free_kings[suit_of(card)] += rank_of(card) == KING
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
        if i <= face_up or not builds_on(card, board.cards[i - 1]):
            break
        _set_free(loose, card)
        i -= 1
    loose.anchor[column] = i
    if i == board.start[column]:
        _set_free(loose, card)
        loose.floors += 1


cdef inline bint _is_ready(const Loose* loose, int suit) noexcept nogil:
    return (lower_in_suit(card_of(KING, suit)) & ~loose.free) >> SUITS == 0


cdef inline bint _can_move(
    const Loose* loose, card_t card, int floors, bint mixed_runs
) noexcept nogil:
    if rank_of(card) == KING and _is_ready(loose, suit_of(card)):
        return True
    floors -= loose.spare[rank_of(card)] <= 0
    if floors != 0 or mixed_runs:
        return floors >= 0
    while rank_of(card) > ACE and loose.spare[rank_of(card) - 1] <= 0:
        card -= SUITS
        if not loose.free & bit(card):
            return False
    return True


cdef inline bint _is_new(Trial* trial, uint64_t key) noexcept nogil:
    cdef int slot = key * 0x9E3779B97F4A7C15ULL >> (63 - trial.effort)
    while trial.seen[slot]:
        if trial.seen[slot] == key:
            return False
        slot = (slot + 1) & ((2 << trial.effort) - 1)
    trial.seen[slot] = key
    trial.positions += 1
    return True


cdef bint _may_untie(Trial* trial, const Loose* loose) noexcept nogil:
    cdef const SpiderBoard* board = trial.board
    cdef Loose after
    cdef uint64_t key
    cdef int suit, column, anchor, floors = loose.floors
    cdef bint untied = True
    for suit in range(SUITS):
        floors += loose.free_kings[suit] * _is_ready(loose, suit)
    if floors >= AMPLE_FLOORS:
        return True
    for column in range(trial.column_count):
        anchor = loose.anchor[column]
        if anchor == board.start[column]:
            continue
        untied = False
        if not _can_move(loose, board.cards[anchor], floors, trial.mixed_runs):
            continue
        key = loose.key + bit(6 * column)
        if trial.positions == 1 << trial.effort or (key >> 6 * column & 63) == 63:
            return True
        if _is_new(trial, key):
            after = loose[0]
            after.key = key
            _set_free(&after, board.cards[anchor])
            _uncover(board, &after, column, anchor - 1)
            if _may_untie(trial, &after):
                return True
    return untied


cdef bint is_dead_end(
    const SpiderBoard* board, int column_count, bint mixed_runs, int effort
) noexcept nogil:
    cdef Trial trial
    cdef Loose loose
    cdef int column
    trial.positions, trial.effort = 0, effort
    memset(trial.seen, 0, (2 << effort) * sizeof(uint64_t))
    memset(&loose, 0, sizeof(Loose))
    trial.board, trial.column_count, trial.mixed_runs = board, column_count, mixed_runs
    for column in range(column_count):
        if height(board, column):
            _uncover(board, &loose, column, board.start[column + 1] - 1)
        else:
            loose.anchor[column] = board.start[column]
            loose.floors += 1
    return not _may_untie(&trial, &loose)
