"""Proves a late Spider position lost, by playing a looser game that has few positions.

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

Pouchikha's last deal, of three cards, may come at any time. Each card *covers* a descending
sequence: an anchor and free cards on it, or free cards on a floor. The looser game tries every
range of ranks that the free cards allow, and forgets the suits. Covered cards take and give one
seat a rank, so covering only takes away the top one's seat and, on a floor, the floor and the
deepest card's need of a seat. The dealt card is an anchor, whose going gives those back, unless it
lands on a seat or a bare floor. Covered cards still count for runs and ready suits, which can only
help. A sequence whose ranks are *undecided* takes nothing away, which is looser still: if that is
lost, no range need be tried.

Seats are counted by rank and kings by suit, so none of this minds how many copies a card has.
Every real line is therefore a line of the looser game. If that cannot undo every knot, nothing can.
"""

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from cardcore.cards cimport ACE, KING, SUITS, card_of, card_t, rank_of, suit_of
from cardcore.moves cimport MAX_CARDS, MAX_COLUMNS
from cardcore.search.bits cimport bit, lower_in_suit
from cardcore.spider.findings cimport (
    LAST_DEAL, Cover, Finding, make_room_for_board, name_column, slot_for, verdict_in,
)
from cardcore.spider.rules cimport base_rank, builds_on, height

cdef enum:
    # It gives up with this many floors to spare, since such a position is hardly ever lost.
    AMPLE_FLOORS = 3

cdef enum:
    LOST = 1
    HOPEFUL = 2

# The top of a Cover whose ranks are still to be chosen.
cdef enum:
    UNDECIDED = KING + 2


cdef struct Loose:
    Finding key
    uint64_t free  # A set of cards.
    uint8_t free_kings[SUITS]
    int8_t spare[KING + 1]  # For each rank, its seats on cards less its free cards.
    uint8_t anchor[MAX_COLUMNS]  # An index of `cards`, in a column that has a knot.
    int floors  # Columns with no knot, less the free cards that have no seat on a card.

cdef struct Trial:
    const SpiderBoard* board
    Findings* findings
    uint16_t names[MAX_CARDS]  # For each index of `cards`, that of its column up to there.
    card_t last_deal[LAST_DEAL]
    int column_count, steps
    bint mixed_runs, deals_on_floors


cdef inline void _take_seat(Loose* loose, int rank) noexcept nogil:
    loose.floors -= loose.spare[rank] <= 0
    loose.spare[rank] -= 1


cdef inline void _give_seat(Loose* loose, int rank) noexcept nogil:
    loose.floors += loose.spare[rank] < 0
    loose.spare[rank] += 1


cdef inline void _set_free(Loose* loose, card_t card) noexcept nogil:
    loose.free |= bit(card)
    loose.free_kings[suit_of(card)] += rank_of(card) == KING
    _take_seat(loose, rank_of(card))


cdef inline bint _is_seated(const SpiderBoard* board, int column, int i) noexcept nogil:
    return (
        i > board.start[column] + board.face_down[column]
        and builds_on(board.cards[i], board.cards[i - 1])
    )


cdef inline int _anchor_of(const SpiderBoard* board, int column) noexcept nogil:
    """Its index; else that of the deepest card, or in an empty column the one before."""
    cdef int i = board.start[column + 1] - 1
    while _is_seated(board, column, i):
        i -= 1
    return i


cdef inline void _uncover(const Trial* trial, Loose* loose, int column, int i) noexcept nogil:
    """Bring in the column's cards from index `i` down to the next knot."""
    cdef const SpiderBoard* board = trial.board
    cdef card_t card
    while True:
        card = board.cards[i]
        _give_seat(loose, rank_of(card) - 1)
        if not _is_seated(board, column, i):
            break
        _set_free(loose, card)
        i -= 1
    loose.anchor[column], loose.key.names[column] = i, trial.names[i]
    if i == board.start[column]:
        loose.key.names[column] = 0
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


cdef inline int _spare_floors(const Loose* loose) noexcept nogil:
    cdef int suit, floors = loose.floors
    for suit in range(SUITS):
        floors += loose.free_kings[suit] * _is_ready(loose, suit)
    return floors


cdef bint _may_untie(Trial* trial, const Loose* loose) noexcept nogil:
    cdef Finding* slot = slot_for(trial.findings, &loose.key)
    cdef int verdict = verdict_in(slot, &loose.key)
    trial.steps -= 1
    if verdict or trial.steps <= 0:
        return verdict != LOST
    verdict = HOPEFUL if _may_untie_afresh(trial, loose) else LOST
    if verdict == LOST or trial.steps > 0:
        slot[0] = loose.key
        slot.verdict = verdict
    return verdict != LOST


cdef inline bint _may_untie_afresh(Trial* trial, const Loose* loose) noexcept nogil:
    cdef Loose after
    cdef card_t card
    cdef int column, floors = _spare_floors(loose)
    cdef bint untied = True, covered
    if floors >= AMPLE_FLOORS:
        return True
    for column in range(trial.column_count):
        covered = column < LAST_DEAL and loose.key.covers[column].top
        if not (covered or loose.key.names[column]):
            continue
        untied = False
        card = trial.last_deal[column] if covered else trial.board.cards[loose.anchor[column]]
        if not _can_move(loose, card, floors, trial.mixed_runs):
            continue
        after = loose[0]
        if covered:
            _free_dealt_card(&after, column, card)
        else:
            _set_free(&after, card)
            _uncover(trial, &after, column, loose.anchor[column] - 1)
        if _may_untie(trial, &after):
            return True
    return _may_untie_dealt(trial, loose, 0) if loose.key.stock else untied


cdef inline void _free_dealt_card(Loose* loose, int column, card_t card) noexcept nogil:
    cdef Cover cover = loose.key.covers[column]
    _set_free(loose, card)
    if cover.top != UNDECIDED:
        _give_seat(loose, cover.top - 1)
    if cover.deepest:
        _take_seat(loose, cover.deepest)
        loose.floors += 1
    loose.key.covers[column] = Cover(0, 0)


cdef inline uint64_t _of_rank(uint64_t cards, int rank) noexcept nogil:
    return cards & <uint64_t>15 << card_of(rank, 0)


cdef inline uint64_t _less_one(uint64_t cards, int rank) noexcept nogil:
    return cards ^ (_of_rank(cards, rank) & -_of_rank(cards, rank))


cdef inline bint _may_land_free(const Trial* trial, const Loose* loose, int column) noexcept nogil:
    cdef int rank, wanted = base_rank(trial.last_deal[column])
    if not loose.key.names[column]:
        return trial.deals_on_floors or _of_rank(loose.free, wanted) != 0
    cdef int anchor = rank_of(trial.board.cards[loose.anchor[column]])
    for rank in range(wanted, anchor):
        if not _of_rank(loose.free, rank):
            return False
    return wanted <= anchor


cdef bint _may_untie_dealt(Trial* trial, const Loose* loose, int column) noexcept nogil:
    """After choosing which dealt cards, from this column on, land free."""
    if column == loose.key.stock:
        return _may_untie_decided(trial, loose, 0, loose.free)
    if _may_land_free(trial, loose, column) and _may_untie_dealt(trial, loose, column + 1):
        return True
    cdef Loose after = loose[0]
    after.key.covers[column].top = UNDECIDED
    return _may_untie_dealt(trial, &after, column + 1)


cdef bint _may_untie_decided(
    Trial* trial, const Loose* loose, int column, uint64_t left
) noexcept nogil:
    """After choosing what the others cover, from this column on, out of the free cards `left`."""
    cdef Loose after
    cdef int rank
    if not _may_untie_landed(trial, loose[0]):
        return False
    while column < loose.key.stock and loose.key.covers[column].top != UNDECIDED:
        column += 1
    if column == loose.key.stock:
        return True
    if loose.key.names[column]:
        rank = rank_of(trial.board.cards[loose.anchor[column]])
        return _may_untie_covered(trial, loose, column, rank, left)
    for rank in range(ACE, KING + 1):
        if _of_rank(left, rank):
            after = loose[0]
            after.key.covers[column].deepest = rank
            after.floors -= 1
            _give_seat(&after, rank)
            if _may_untie_covered(trial, &after, column, rank, _less_one(left, rank)):
                return True
    return False


cdef bint _may_untie_covered(
    Trial* trial, const Loose* loose, int column, int top, uint64_t left
) noexcept nogil:
    """With the column's sequence ending at the rank `top`, or lower."""
    cdef Loose after
    while True:
        after = loose[0]
        after.key.covers[column].top = top
        _take_seat(&after, top - 1)
        if (
            top != base_rank(trial.last_deal[column])
            and _spare_floors(&after) >= 0
            and _may_untie_decided(trial, &after, column + 1, left)
        ):
            return True
        top -= 1
        if not _of_rank(left, top):
            return False
        left = _less_one(left, top)


cdef bint _may_untie_landed(Trial* trial, Loose loose) noexcept nogil:
    cdef int column
    for column in range(loose.key.stock):
        _give_seat(&loose, rank_of(trial.last_deal[column]) - 1)
        if not loose.key.covers[column].top:
            _set_free(&loose, trial.last_deal[column])
    loose.key.stock = 0
    return _may_untie(trial, &loose)


cdef bint is_late(SpiderRules rules, const SpiderBoard* board) noexcept nogil:
    return board.stock == 0 or (board.stock <= LAST_DEAL and rules.sets == SUITS)


cdef bint is_dead_end(
    SpiderRules rules, const SpiderBoard* board, Findings* findings, int* steps
) noexcept nogil:
    cdef Trial trial
    cdef Loose loose
    cdef int column, i
    cdef uint16_t name
    trial.board, trial.findings, trial.steps = board, findings, steps[0]
    trial.column_count, trial.mixed_runs = rules.column_count, rules.mixed_runs
    # As runs leave, the table may come to have too few cards to fill its columns.
    trial.deals_on_floors = (
        rules.deal_over_empty or board.start[MAX_COLUMNS] % KING < rules.column_count
    )
    for i in range(board.stock):
        trial.last_deal[i] = board.cards[MAX_CARDS - board.stock + i]
    memset(&loose, 0, sizeof(Loose))
    memcpy(loose.key.finished, board.finished, SUITS)
    loose.key.stock = board.stock
    make_room_for_board(findings)
    for column in range(rules.column_count):
        name = 0
        for i in range(board.start[column], _anchor_of(board, column) + 1):
            trial.names[i] = name = name_column(
                findings, name, board.cards[i], i <= board.start[column] + board.face_down[column]
            )
        if height(board, column):
            _uncover(&trial, &loose, column, board.start[column + 1] - 1)
        else:
            loose.floors += 1
    cdef bint lost = not _may_untie(&trial, &loose)
    steps[0] = trial.steps
    return lost
