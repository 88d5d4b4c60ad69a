# How far a FreeCell position looks from a win: a weighted sum of what a player would notice.
#
# Most terms depend only on what lies under a card, so they are summed up each column, and the sums
# are kept from one position to the next. A move is judged from them without being made.
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from cardcore.cards cimport KING, NO_CARD, card_of, card_t, follows_in_other_colour, is_gold, rank_of
from cardcore.freecell cimport CELLS, COLUMNS, FreeCellBoard, available
from cardcore.moves cimport FIRST_CELL, TO_CELL, count_of, kind_of, move_t, source_of, target_of
from cardcore.search.bits cimport bit, count_bits, differing_bytes, lower_in_suit


# A block is a stretch of a column that is in sequence; its head is its deepest card.
cdef struct Weights:
    int card  # Each card in a column.
    int head  # A head that lies on another card,
    int head_on_lower  # and on one of lower rank.
    int base, base_rank  # A column's deepest card, and each rank that it is short of a king.
    int blocking_head, blocking_head_gap, blocking_head_low  # A head somewhere over a lower rank.
    int blocking_tail, blocking_tail_gap  # The same for the rest of its block.
    int lower_under  # Each lower card under a head.
    int own_suit_block, own_suit_card  # Over a lower card of its own suit: it must move aside.
    int over_parent, over_both_parents  # A head over the cards that it could go on.
    int cell_1, cell_2, cell_3, cell_4  # With fewer empty cells than that.
    int column_1, column_2, column_3  # With fewer empty columns than that.
    int no_room, little_room  # With no empty place, or only one.
    int cell_rank, cell_card_fits, head_fits  # A cell's card or a top block's head has a place.
    int cell_card_fits_tight, head_fits_tight  # The same with no empty place.
    int next_depth, next_depth_behind, second_depth  # Each card over one that is soon due home.
    int home_spread, colour_spread, cards_left


# A column from its bottom up to and including one card.
cdef struct Stack:
    uint64_t cards
    int16_t estimate
    uint8_t height, column, lowest
    card_t head
    uint8_t block_length
    uint8_t must_move  # Blocks with a card over a lower one of its suit.
    uint8_t block_must_move
    uint8_t unsorted  # Some card lies over a lower one.
    uint8_t padding[14]


# The last position looked at, summed up.
cdef struct View:
    Weights weights
    int cell_count
    int room[CELLS + 1][COLUMNS + 1]  # By empty cells and columns.
    Stack stacks[64]  # By card. NO_CARD's is the bottom of a column, and a cell's card has it too.
    card_t under[64]
    int16_t urgency[64]  # What each card over this one weighs,
    int column_urgency[COLUMNS + 1]  # and the sum for each column.
    uint64_t tops, heads, in_cells
    int total  # The estimate, less what `_freedom` adds.
    int cells, columns, must_move, unsorted


cdef struct Glance:
    int estimate, must_move
    card_t uncovered
    bint may_be_sorted


cdef inline uint64_t wanted_by(uint64_t tops) noexcept nogil:
    # The cards that would go on any of these: one rank down, and of the other colour.
    cdef uint64_t lower = tops >> 4 | tops >> 6
    return 5 * ((lower & 0x0001111111111110ULL) << 1 | lower >> 1 & 0x0001111111111110ULL)


cdef inline void open_view(View* view, const Weights* w, int cell_count) noexcept nogil:
    cdef int cells, columns, card
    memset(view, 0, sizeof(View))
    memset(view.under, 0xFF, sizeof(view.under))
    view.weights, view.cell_count = w[0], cell_count
    for card in range(64):
        view.stacks[card].column, view.stacks[card].lowest = COLUMNS, KING + 1
    for cells in range(CELLS + 1):
        for columns in range(COLUMNS + 1):
            view.room[cells][columns] = (
                w.cell_1 * (cells < 1) + w.cell_2 * (cells < 2) + w.cell_3 * (cells < 3)
                + w.cell_4 * (cells < 4) + w.column_1 * (columns < 1) + w.column_2 * (columns < 2)
                + w.column_3 * (columns < 3) + w.no_room * (cells + columns == 0)
                + w.little_room * (cells + columns == 1)
            )


cdef inline int _in_sequence(const Weights* w, int rank, int lowest) noexcept nogil:
    return w.card + (rank > lowest) * (w.blocking_tail + w.blocking_tail_gap * (rank - lowest))


cdef inline int _as_base(const Weights* w, int rank) noexcept nogil:
    return w.card + w.base + w.base_rank * (KING - rank)


cdef inline int _as_head(
    const Weights* w, const Stack* under, card_t card, card_t base
) noexcept nogil:
    cdef int rank = rank_of(card)
    cdef uint64_t parents = <uint64_t>(10 >> (card & 1)) << (4 * rank + 4)
    return (
        w.card + w.head + w.head_on_lower * (rank > rank_of(base))
        + (rank > under.lowest) * (
            w.blocking_head + w.blocking_head_gap * (rank - under.lowest)
            + w.blocking_head_low * (KING - under.lowest)
        )
        + w.lower_under * count_bits(under.cards & (bit(4 * rank) - 1))
        + w.over_parent * (under.cards & parents != 0)
        + w.over_both_parents * (under.cards & parents == parents)
    )


cdef inline void _stack_card(View* view, card_t card, card_t base, int column) noexcept nogil:
    cdef const Weights* w = &view.weights
    cdef const Stack* under = view.stacks + base
    cdef Stack* stack = view.stacks + card
    cdef int rank = rank_of(card), total
    stack[0] = under[0]
    stack.column = column
    stack.cards = under.cards | bit(card)
    if is_gold(card):
        # It can be cashed for nothing once it is exposed, so it is as good as absent.
        stack.head = NO_CARD
        return
    cdef bint marked = False, over_own_suit = under.cards & lower_in_suit(card) != 0
    if follows_in_other_colour(card, base):
        total = _in_sequence(w, rank, under.lowest)
        marked = under.block_must_move
        stack.block_length = under.block_length + 1
    else:
        total = _as_head(w, under, card, base) if under.height else _as_base(w, rank)
        stack.head, stack.block_length = card, 1
    total += w.own_suit_card * over_own_suit + w.own_suit_block * (over_own_suit > marked)
    stack.estimate = under.estimate + total
    stack.must_move = under.must_move + (over_own_suit > marked)
    stack.block_must_move = marked | over_own_suit
    stack.unsorted = under.unsorted | (rank > under.lowest)
    stack.height = under.height + 1
    stack.lowest = min(under.lowest, rank)


cdef inline void _restack(View* view, const FreeCellBoard* board) noexcept nogil:
    # Sum up anew only what lies on or over a card that has moved since the last look.
    cdef uint64_t moved = differing_bytes(view.under, board.under)
    cdef card_t[57] cards
    cdef card_t card
    cdef int column, length, i
    memcpy(view.under, board.under, sizeof(view.under))
    for i in range(CELLS):
        view.stacks[board.cells[i]] = view.stacks[NO_CARD]
    for column in range(COLUMNS):
        card = cards[0] = board.top[column]
        length = 0
        while card != NO_CARD and (
            (view.stacks[card].cards | bit(card)) & moved or view.stacks[card].column != column
        ):
            length += 1
            card = board.under[card]
            cards[length] = card
        for i in range(length - 1, -1, -1):
            _stack_card(view, cards[i], cards[i + 1], column)


cdef inline void look_at(View* view, const FreeCellBoard* board) noexcept nogil:
    cdef const Weights* w = &view.weights
    cdef const Stack* stack
    cdef int[COLUMNS + 1] heights
    cdef uint64_t tops = 0, heads = 0, in_cells = 0
    cdef int total = 0, cells = view.cell_count, columns = 0, must_move = 0, unsorted = 0, i
    _restack(view, board)
    for i in range(COLUMNS):
        stack = view.stacks + board.top[i]
        total += stack.estimate
        must_move += stack.must_move
        unsorted += stack.unsorted
        heights[i] = stack.height
        columns += board.top[i] == NO_CARD
        tops |= bit(board.top[i])
        heads |= bit(stack.head)
    heights[COLUMNS] = 0
    for i in range(CELLS):
        cells -= board.cells[i] != NO_CARD
        in_cells |= bit(board.cells[i])
        total += w.cell_rank * rank_of(board.cells[i])

    cdef const uint8_t* home = board.home
    cdef int lowest = min(min(home[0], home[1]), min(home[2], home[3]))
    cdef int highest = max(max(home[0], home[1]), max(home[2], home[3]))
    cdef int urgency
    cdef card_t card
    memset(view.urgency, 0, sizeof(view.urgency))
    memset(view.column_urgency, 0, sizeof(view.column_urgency))
    for i in range(8):
        card = card_of(min(home[i & 3] + 1 + (i >> 2), KING + 1), i & 3)
        urgency = w.second_depth if i >> 2 else w.next_depth + w.next_depth_behind * (
            home[i & 3] == lowest
        )
        stack = view.stacks + card
        view.urgency[card] = urgency
        view.column_urgency[stack.column] += urgency
        total += urgency * (heights[stack.column] - stack.height)
    view.total = (
        total + w.home_spread * (highest - lowest)
        + w.colour_spread * abs(home[0] + home[2] - home[1] - home[3])
        + w.cards_left * (4 * KING - home[0] - home[1] - home[2] - home[3])
    )
    view.tops, view.heads, view.in_cells = tops, heads, in_cells
    view.cells, view.columns, view.must_move, view.unsorted = cells, columns, must_move, unsorted


cdef inline int _freedom(
    const View* view, int cells, int columns, uint64_t tops, uint64_t heads, uint64_t in_cells
) noexcept nogil:
    cdef const Weights* w = &view.weights
    cdef uint64_t wanted = wanted_by(tops)
    cdef bint tight = cells + columns == 0
    return (
        view.room[cells][columns]
        + (w.cell_card_fits + tight * w.cell_card_fits_tight) * (wanted & in_cells != 0)
        + (w.head_fits + tight * w.head_fits_tight) * count_bits(wanted & heads)
    )


cdef inline int estimate(const View* view) noexcept nogil:
    return view.total + _freedom(
        view, view.cells, view.columns, view.tops, view.heads, view.in_cells
    )


cdef inline Glance glance_at(
    const View* view, const FreeCellBoard* board, move_t move
) noexcept nogil:
    # What `look_at` and `estimate` would give after a move of ordinary cards to a cell or column.
    cdef const Weights* w = &view.weights
    cdef int source = source_of(move), count = count_of(move)
    cdef card_t exposed = available(board, source), head = exposed, card
    cdef int total = view.total, cells = view.cells, columns = view.columns
    cdef int must_move = view.must_move, carried_urgency = view.urgency[exposed]
    cdef uint64_t tops = view.tops, heads = view.heads, in_cells = view.in_cells
    cdef const Stack* before = view.stacks + exposed
    cdef const Stack* after
    cdef Glance glance
    for _ in range(count - 1):
        head = board.under[head]
        carried_urgency += view.urgency[head]

    if source >= FIRST_CELL:
        glance.uncovered, glance.may_be_sorted = NO_CARD, False
        total -= w.cell_rank * rank_of(exposed)
        in_cells ^= bit(exposed)
        cells += 1
    else:
        glance.uncovered = board.under[head]
        after = view.stacks + glance.uncovered
        glance.may_be_sorted = view.unsorted == before.unsorted - after.unsorted
        total += after.estimate - before.estimate
        total -= count * (view.column_urgency[source] - carried_urgency)
        must_move += after.must_move - before.must_move
        tops = tops ^ bit(exposed) | bit(glance.uncovered)
        heads = heads ^ bit(before.head) | bit(after.head)
        columns += glance.uncovered == NO_CARD

    cdef card_t base = board.top[target_of(move)]
    cdef const Stack* under = view.stacks + base
    cdef int over_own_suit = 0
    cdef bint newly_marked
    if kind_of(move) == TO_CELL:
        total += w.cell_rank * rank_of(exposed)
        in_cells |= bit(exposed)
        cells -= 1
    elif base == NO_CARD:
        total += _as_base(w, rank_of(head)) + (count - 1) * w.card
        tops |= bit(exposed)
        heads |= bit(head)
        columns -= 1
    else:
        card = exposed
        for _ in range(count):
            total += _in_sequence(w, rank_of(card), under.lowest)
            over_own_suit += under.cards & lower_in_suit(card) != 0
            card = board.under[card]
        newly_marked = (over_own_suit != 0) > under.block_must_move
        total += w.own_suit_card * over_own_suit + w.own_suit_block * newly_marked
        total += count * view.column_urgency[target_of(move)]
        must_move += newly_marked
        tops = tops ^ bit(base) | bit(exposed)
    glance.estimate = total + _freedom(view, cells, columns, tops, heads, in_cells)
    glance.must_move = must_move
    return glance
