# How far a FreeCell position looks from a win: a weighted sum of what a player would notice.
# Most terms depend only on what lies under a card, so they are summed up each column once, and a
# move needs new sums only for the cards that it carries.
from libc.stdint cimport int16_t, uint8_t, uint64_t

from cardcore.cards cimport KING, NO_CARD, card_of, card_t, follows_in_other_colour, is_gold, rank_of
from cardcore.freecell cimport CELLS, COLUMNS, FreeCellBoard
from cardcore.search.bits cimport bit, count_bits, lower_in_suit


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
    int no_room  # With neither.
    int cell_rank, cell_card_fits, head_fits
    int next_depth, next_depth_least, next_depth_behind, second_depth  # Cards over those due home.
    int home_spread, colour_spread, cards_left


# A column from its bottom up to and including one card.
cdef struct Stack:
    uint64_t cards
    int16_t estimate
    uint8_t height, column, lowest
    card_t head
    uint8_t must_move  # Blocks with a card over a lower one of its suit.
    uint8_t block_must_move


cdef inline uint64_t _parents(card_t card) noexcept nogil:
    return <uint64_t>(10 >> (card & 1)) << ((card & 60) + 4) if card < 52 else 0


cdef inline uint64_t _children(card_t card) noexcept nogil:
    return (<uint64_t>(10 >> (card & 1)) << (card & 60)) >> 4


cdef inline void stack_card(
    const Weights* w, Stack* stacks, card_t card, card_t base, int column
) noexcept nogil:
    cdef Stack stack = stacks[base]
    cdef int rank = rank_of(card), gap = rank - stack.lowest, total
    cdef bint blocking = gap > 0, over_own_suit = stack.cards & lower_in_suit(card) != 0
    cdef uint64_t parents
    stack.column = column
    if is_gold(card):
        # It can be cashed for nothing once it is exposed, so it is as good as absent.
        stack.head = NO_CARD
        stacks[card] = stack
        return
    if follows_in_other_colour(card, base):
        total = blocking * (w.blocking_tail + w.blocking_tail_gap * gap)
    elif stack.height == 0:
        stack.head = card
        total = w.base + w.base_rank * (KING - rank)
    else:
        stack.head = card
        stack.block_must_move = False
        parents = _parents(card)
        total = (
            w.head
            + w.head_on_lower * (rank > rank_of(base))
            + blocking * (
                w.blocking_head + w.blocking_head_gap * gap
                + w.blocking_head_low * (KING - stack.lowest)
            )
            + w.lower_under * count_bits(stack.cards & (bit(card & 60) - 1))
            + w.over_parent * (stack.cards & parents != 0)
            + w.over_both_parents * (stack.cards & parents == parents)
        )
    cdef bint first = over_own_suit & (stack.block_must_move ^ 1)
    stack.estimate += total + w.card + w.own_suit_card * over_own_suit + w.own_suit_block * first
    stack.must_move += first
    stack.block_must_move |= over_own_suit
    stack.cards |= bit(card)
    stack.height += 1
    stack.lowest = min(stack.lowest, rank)
    stacks[card] = stack


cdef inline void stack_nowhere(Stack* stack) noexcept nogil:
    # For the bottom of a column, and for a card in a cell.
    stack.cards = stack.estimate = stack.height = stack.must_move = stack.block_must_move = 0
    stack.head = NO_CARD
    stack.column = COLUMNS
    stack.lowest = KING + 1


cdef inline void stack_board(
    const Weights* w, const FreeCellBoard* board, Stack* stacks
) noexcept nogil:
    # `stacks` has 64 entries, one for each card's code.
    cdef card_t[57] cards
    cdef int column, length, i
    stack_nowhere(stacks)
    for i in range(8):
        stacks[card_of(KING + 1, 0) + i] = stacks[0]
    for i in range(CELLS):
        stacks[board.cells[i]] = stacks[0]
    for column in range(COLUMNS):
        length = 0
        cards[0] = board.top[column]
        while cards[length] != NO_CARD:
            cards[length + 1] = board.under[cards[length]]
            length += 1
        for i in range(length - 1, -1, -1):
            stack_card(w, stacks, cards[i], cards[i + 1], column)


cdef inline int estimate(
    const Weights* w, const FreeCellBoard* board, const Stack* stacks, int cell_count,
    int* must_move,
) noexcept nogil:
    cdef int[COLUMNS + 1] heights
    cdef const Stack* stack
    cdef uint64_t wanted = 0, heads = 0, in_cells = 0
    cdef int total = 0, cells = cell_count, columns = 0, blocks = 0, i
    cdef card_t card
    for i in range(COLUMNS):
        card = board.top[i]
        stack = stacks + card
        total += stack.estimate
        blocks += stack.must_move
        heights[i] = stack.height
        columns += stack.height == 0
        wanted |= _children(card)
        heads |= bit(stack.head)
    heights[COLUMNS] = 0
    must_move[0] = blocks
    for i in range(CELLS):
        card = board.cells[i]
        cells -= card != NO_CARD
        in_cells |= bit(card)
        total += w.cell_rank * rank_of(card)
    wanted &= ~<uint64_t>15
    total += (
        w.cell_1 * (cells < 1) + w.cell_2 * (cells < 2) + w.cell_3 * (cells < 3)
        + w.cell_4 * (cells < 4)
        + w.column_1 * (columns < 1) + w.column_2 * (columns < 2) + w.column_3 * (columns < 3)
        + w.no_room * (cells + columns == 0)
        + w.cell_card_fits * (wanted & in_cells != 0) + w.head_fits * count_bits(wanted & heads)
    )

    cdef const uint8_t* home = board.home
    cdef int lowest = min(min(home[0], home[1]), min(home[2], home[3]))
    cdef int highest = max(max(home[0], home[1]), max(home[2], home[3]))
    cdef int depth, least = 64
    for i in range(4):
        stack = stacks + card_of(home[i] + 1, i)
        depth = heights[stack.column] - stack.height
        least = min(least, depth + 64 * (home[i] == KING))
        total += depth * (w.next_depth + w.next_depth_behind * (home[i] == lowest))
        stack = stacks + card_of(home[i] + 2, i)
        total += w.second_depth * (heights[stack.column] - stack.height)
    return (
        total + w.next_depth_least * least + w.home_spread * (highest - lowest)
        + w.colour_spread * abs(home[0] + home[2] - home[1] - home[3])
        + w.cards_left * (4 * KING - home[0] - home[1] - home[2] - home[3])
    )
