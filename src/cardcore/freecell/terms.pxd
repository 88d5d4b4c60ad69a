# A quick estimate for any classic win: a weighted sum of what a player would notice. It knows less
# than the network in estimate.pxd, and takes two thirds of the time.
#
# Most terms depend only on what lies under a card, so they are summed up each column, and the sums
# are kept from one position to the next. A move is judged from them without being made.
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from cardcore.cards cimport KING, NO_CARD, card_of, card_t, rank_of, suit_of
from cardcore.freecell.rules cimport FreeCellBoard, Law, bases_for, builds_on, wanted_by
from cardcore.moves cimport MAX_CELLS, MAX_COLUMNS
from cardcore.search.bits cimport bit, count_bits, count_to_two, differing_bytes, lower_in_suit


# A block is a stretch of a column that is in sequence; its head is its deepest card.
cdef struct Terms:
    int card  # Each card in a column.
    int head  # A head that lies on another card,
    int head_on_lower  # and on one of lower rank.
    int second_head, third_head, king_head  # More for these heads.
    int height_2, height_3, height_4, height_6  # A column of at least that many cards.
    int base, base_rank  # A column's deepest card, and each rank that it is short of a king.
    int blocking_head, blocking_head_gap, blocking_head_low  # A head somewhere over a lower rank.
    int blocking_tail, blocking_tail_gap  # The same for the rest of its block.
    int lower_under  # Each lower card under a head.
    int own_suit_block, own_suit_card  # Over a lower card of its own suit: it must move aside.
    int over_parent, over_both_parents  # A head over the cards that it could go on.
    int cell_1, cell_2, cell_3, cell_4  # With fewer empty cells than that.
    int column_1, column_2, column_3  # With fewer empty columns than that.
    int no_room, little_room  # With no empty place, or only one.
    int cell_rank, cell_king, cell_gap  # A cell's card, and each rank until it is due home.
    int cell_card_fits, head_fits  # A cell's card or a top block's head has a place.
    int cell_pair  # One cell's card would go on another's.
    int fits_under  # A cell's card or a head would go on the card under a top block.
    int cell_card_fits_tight, head_fits_tight  # The same with no empty place.
    int next_depth, next_depth_behind, second_depth  # Each card over one that is soon due home.
    int home_spread, colour_spread, cards_left
    int cascade, unsafe_home  # Guesses at a move that sends cards home.


# A column from its bottom up to and including one card.
cdef struct TermStack:
    uint64_t cards
    int16_t estimate
    uint8_t height, column, lowest
    card_t head
    uint8_t block_length
    uint8_t block_must_move  # A card of the block lies over a lower one of its suit.
    uint8_t blocks
    card_t under_head
    uint8_t padding[14]


cdef struct TermTotals:
    uint64_t tops, heads, under_heads, in_cells
    int sum  # The estimate, less what depends on the other fields.
    int cells, columns


# The last position looked at, summed up.
cdef struct TermView:
    Terms weights
    Law law
    int room[MAX_CELLS + 1][MAX_COLUMNS + 1]  # By empty cells and columns.
    int by_height[57]
    # By card. NO_CARD's is the bottom of a column, and a cell's card has it too.
    TermStack stacks[64]
    card_t under[64]
    int16_t urgency[64]  # What each card over this one weighs,
    int column_urgency[MAX_COLUMNS + 1]  # and the sum for each column.
    TermTotals totals


cdef inline void open_view(TermView* view, const Terms* w, const Law* law) noexcept nogil:
    cdef int cells, columns, card
    memset(view, 0, sizeof(TermView))
    memset(view.under, 0xFF, sizeof(view.under))
    view.weights, view.law = w[0], law[0]
    for card in range(64):
        view.stacks[card].column, view.stacks[card].lowest = MAX_COLUMNS, KING + 1
    for card in range(57):
        view.by_height[card] = (
            w.height_2 * (card >= 2) + w.height_3 * (card >= 3) + w.height_4 * (card >= 4)
            + w.height_6 * (card >= 6)
        )
    for cells in range(MAX_CELLS + 1):
        for columns in range(MAX_COLUMNS + 1):
            view.room[cells][columns] = (
                w.cell_1 * (cells < 1) + w.cell_2 * (cells < 2) + w.cell_3 * (cells < 3)
                + w.cell_4 * (cells < 4) + w.column_1 * (columns < 1) + w.column_2 * (columns < 2)
                + w.column_3 * (columns < 3) + w.no_room * (cells + columns == 0)
                + w.little_room * (cells + columns == 1)
            )


cdef inline int _in_sequence(const Terms* w, int rank, int lowest) noexcept nogil:
    return w.card + (rank > lowest) * (w.blocking_tail + w.blocking_tail_gap * (rank - lowest))


cdef inline int _as_base(const Terms* w, int rank) noexcept nogil:
    return w.card + w.base + w.base_rank * (KING - rank)


cdef inline int _as_head(
    const TermView* view, const TermStack* under, card_t card, card_t base
) noexcept nogil:
    cdef const Terms* w = &view.weights
    cdef int rank = rank_of(card)
    cdef uint64_t parents = bases_for(&view.law, card)
    return (
        w.card + w.head + w.head_on_lower * (rank > rank_of(base)) + w.king_head * (rank == KING)
        + w.second_head * (under.blocks == 1) + w.third_head * (under.blocks == 2)
        + (rank > under.lowest) * (
            w.blocking_head + w.blocking_head_gap * (rank - under.lowest)
            + w.blocking_head_low * (KING - under.lowest)
        )
        + w.lower_under * count_bits(under.cards & (bit(4 * rank) - 1))
        + w.over_parent * (under.cards & parents != 0)
        + w.over_both_parents * (under.cards & parents == parents)
    )


cdef inline void _stack_card(TermView* view, card_t card, card_t base, int column) noexcept nogil:
    cdef const Terms* w = &view.weights
    cdef const TermStack* under = view.stacks + base
    cdef TermStack* stack = view.stacks + card
    cdef int rank = rank_of(card), total
    stack.column = column
    stack.cards = under.cards | bit(card)
    cdef bint marked = False, over_own_suit = under.cards & lower_in_suit(card) != 0
    if builds_on(&view.law, card, base):
        total = _in_sequence(w, rank, under.lowest)
        marked = under.block_must_move
        stack.head, stack.under_head, stack.blocks = under.head, under.under_head, under.blocks
        stack.block_length = under.block_length + 1
    else:
        total = _as_head(view, under, card, base) if under.height else _as_base(w, rank)
        stack.head, stack.under_head, stack.block_length = card, base, 1
        stack.blocks = under.blocks + 1
    total += w.own_suit_card * over_own_suit + w.own_suit_block * (over_own_suit > marked)
    total += view.by_height[under.height + 1] - view.by_height[under.height]
    stack.estimate = under.estimate + total
    stack.block_must_move = marked | over_own_suit
    stack.height = under.height + 1
    stack.lowest = min(under.lowest, rank)


cdef inline void _restack(TermView* view, const FreeCellBoard* board) noexcept nogil:
    # Sum up anew only what lies on or over a card that has moved since the last look.
    cdef uint64_t moved = differing_bytes(view.under, board.under)
    cdef card_t[57] cards
    cdef card_t card
    cdef int column, length, i
    memcpy(view.under, board.under, sizeof(view.under))
    for i in range(view.law.cells):
        view.stacks[board.cells[i]] = view.stacks[NO_CARD]
    for column in range(view.law.columns):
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


cdef inline int _in_cell(const Terms* w, const FreeCellBoard* board, card_t card) noexcept nogil:
    cdef int rank = rank_of(card)
    return (
        w.cell_rank * rank + w.cell_king * (rank == KING)
        + w.cell_gap * min(rank - board.home[suit_of(card)], 4)
    )


cdef inline void look_at(TermView* view, const FreeCellBoard* board) noexcept nogil:
    cdef const Terms* w = &view.weights
    cdef const TermStack* stack
    cdef int[MAX_COLUMNS + 1] heights
    cdef TermTotals t
    cdef card_t card
    cdef int i
    _restack(view, board)
    memset(&t, 0, sizeof(t))
    t.cells = view.law.cells
    for i in range(view.law.columns):
        stack = view.stacks + board.top[i]
        heights[i] = stack.height
        t.sum += stack.estimate
        t.columns += board.top[i] == NO_CARD
        t.tops |= bit(board.top[i])
        t.heads |= bit(stack.head)
        t.under_heads |= bit(stack.under_head)
    heights[MAX_COLUMNS] = 0
    for i in range(view.law.cells):
        card = board.cells[i]
        t.cells -= card != NO_CARD
        t.in_cells |= bit(card)
        t.sum += (card != NO_CARD) * _in_cell(w, board, card)

    cdef const uint8_t* home = &board.home[0]
    cdef int lowest = min(min(home[0], home[1]), min(home[2], home[3]))
    cdef int highest = max(max(home[0], home[1]), max(home[2], home[3]))
    # In halves: for a larger block gcc uses an instruction that is slow to start.
    memset(view.urgency, 0, sizeof(view.urgency) // 2)
    memset(view.urgency + 32, 0, sizeof(view.urgency) // 2)
    memset(view.column_urgency, 0, sizeof(view.column_urgency))
    for i in range(4):
        t.sum += _mark_urgent(
            view, heights, card_of(home[i] + 1, i),
            w.next_depth + w.next_depth_behind * (home[i] == lowest),
        )
        t.sum += _mark_urgent(view, heights, card_of(min(home[i] + 2, KING + 1), i), w.second_depth)
    t.sum += (
        w.home_spread * (highest - lowest)
        + w.colour_spread * abs(home[0] + home[2] - home[1] - home[3])
        + w.cards_left * (4 * KING - home[0] - home[1] - home[2] - home[3])
    )
    view.totals = t


cdef inline int _mark_urgent(
    TermView* view, const int* heights, card_t card, int urgency
) noexcept nogil:
    cdef const TermStack* stack = view.stacks + card
    view.urgency[card] = urgency
    view.column_urgency[stack.column] += urgency
    return urgency * (heights[stack.column] - stack.height)


cdef inline int estimate(const TermView* view, const TermTotals* t) noexcept nogil:
    cdef const Terms* w = &view.weights
    cdef uint64_t wanted = wanted_by(&view.law, t.tops)
    cdef int tight = t.cells + t.columns == 0
    cdef int deeper = 0
    if w.fits_under:  # The sets that do most of the work save the time.
        deeper = w.fits_under * count_to_two(
            wanted_by(&view.law, t.under_heads) & (t.heads | t.in_cells)
        )
    return (
        deeper + t.sum + view.room[t.cells][t.columns]
        + (w.cell_card_fits + tight * w.cell_card_fits_tight) * count_to_two(wanted & t.in_cells)
        + (w.head_fits + tight * w.head_fits_tight) * count_to_two(wanted & t.heads)
        + w.cell_pair * (wanted_by(&view.law, t.in_cells) & t.in_cells != 0)
    )


# A move changes the totals in two halves: one `leave_`, then one `reach_`.

cdef inline void leave_cell(
    const TermView* view, const FreeCellBoard* board, card_t card, TermTotals* t
) noexcept nogil:
    t[0] = view.totals
    t.sum -= _in_cell(&view.weights, board, card)
    t.in_cells ^= bit(card)
    t.cells += 1


cdef inline card_t leave_column(
    const TermView* view, const FreeCellBoard* board, int column, int count, TermTotals* t
) noexcept nogil:
    # Returns the card that is uncovered.
    cdef card_t exposed = board.top[column], uncovered = exposed
    cdef int staying_urgency = view.column_urgency[column]
    for _ in range(count):
        staying_urgency -= view.urgency[uncovered]
        uncovered = board.under[uncovered]
    cdef const TermStack* before = view.stacks + exposed
    cdef const TermStack* after = view.stacks + uncovered
    t[0] = view.totals
    t.sum += after.estimate - before.estimate - count * staying_urgency
    t.tops = t.tops ^ bit(exposed) | bit(uncovered)
    t.heads = t.heads ^ bit(before.head) | bit(after.head)
    t.under_heads = t.under_heads ^ bit(before.under_head) | bit(after.under_head)
    t.columns += uncovered == NO_CARD
    return uncovered


cdef inline void reach_cell(
    const TermView* view, const FreeCellBoard* board, card_t card, TermTotals* t
) noexcept nogil:
    t.sum += _in_cell(&view.weights, board, card)
    t.in_cells |= bit(card)
    t.cells -= 1


cdef inline void reach_empty_column(
    const TermView* view, const FreeCellBoard* board, card_t exposed, int count, TermTotals* t
) noexcept nogil:
    cdef card_t head = exposed
    for _ in range(count - 1):
        head = board.under[head]
    t.sum += _as_base(&view.weights, rank_of(head)) + (count - 1) * view.weights.card
    t.sum += view.by_height[count]
    t.tops |= bit(exposed)
    t.heads |= bit(head)
    t.columns -= 1


cdef inline void reach_card(
    const TermView* view, const FreeCellBoard* board, card_t exposed, int count, int column,
    TermTotals* t
) noexcept nogil:
    cdef const Terms* w = &view.weights
    cdef const TermStack* under = view.stacks + board.top[column]
    cdef card_t card = exposed
    cdef int over_own_suit = 0
    for _ in range(count):
        t.sum += _in_sequence(w, rank_of(card), under.lowest)
        over_own_suit += under.cards & lower_in_suit(card) != 0
        card = board.under[card]
    cdef int newly_marked = (over_own_suit != 0) > under.block_must_move
    t.sum += (
        w.own_suit_card * over_own_suit + w.own_suit_block * newly_marked
        + count * view.column_urgency[column]
        + view.by_height[under.height + count] - view.by_height[under.height]
    )
    t.tops = t.tops ^ bit(board.top[column]) | bit(exposed)
