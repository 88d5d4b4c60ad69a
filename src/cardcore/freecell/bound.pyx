"""A lower bound on the moves that a FreeCell position needs besides those that go home.

Call a stretch of a column that is in sequence a block. If any card of a block ever moves aside, the
deepest that does heads a move of its own: the card under it either stays, or is not in sequence
with it. So a win has at least as many such moves as blocks that it disturbs.

The bound is the fewest blocks that must be disturbed if a disturbed block is in nobody's way ever
again. That easier game is solved exactly: send home what can go, and when nothing can, try each
suit in turn, paying for the blocks over its next card.

The easier game has room for everything and no run limit, so the bound holds for any number of cells
and columns and any limit. Of the building rule it needs only that cards which move as one are in
sequence, and that ranks fall along a sequence.
"""

from libc.stdint cimport uint64_t

from cardcore.cards cimport NO_CARD, card_t, is_gold
from cardcore.freecell.rules cimport builds_on
from cardcore.search.bits cimport bit, count_bits, lower_in_suit


# Masks of cards, by card. The codes just past the kings stand for a suit that is all home.
cdef struct Cover:
    uint64_t over[60]  # What lies over the card.
    uint64_t blocks_over[60]  # The part of that which is in other blocks.
    uint64_t own_block[60]
    uint64_t heads

cdef enum:
    PAST_KINGS = 56


cdef int _fewest(
    const Cover* cover, const int* due_before, uint64_t cleared, int enough
) noexcept nogil:
    """`cleared` has the cards that are home or in a disturbed block."""
    cdef int[4] due
    cdef int suit, card, cost
    cdef uint64_t before = ~cleared, blocks
    for suit in range(4):
        due[suit] = due_before[suit]
    while before != cleared:
        before = cleared
        for suit in range(4):
            card = due[suit]
            while cover.over[card] & ~cleared == 0:
                cleared |= bit(card)
                card += 4
            due[suit] = card
    if due[0] + due[1] + due[2] + due[3] == 4 * PAST_KINGS + 6:
        return 0
    for suit in range(4):
        if enough <= 1:
            break
        if due[suit] < PAST_KINGS:
            # A block's cards go home from its top, so while any is left its head is too. The due
            # card's own block counts only if a card of it is still in the way.
            card = due[suit]
            blocks = cover.blocks_over[card]
            if cover.over[card] & cover.own_block[card] & ~cleared:
                blocks |= cover.own_block[card]
            cost = count_bits(blocks & cover.heads & ~cleared)
            if cost < enough:
                enough = cost + _fewest(cover, due, cleared | blocks, enough - cost)
    return enough


cdef int moves_aside(const Law* law, const FreeCellBoard* board, int enough) noexcept nogil:
    cdef Cover cover
    cdef card_t[56] cards
    cdef int[4] due
    cdef uint64_t cleared = 0, over, blocks_over, block, under
    cdef int certain = 0, column, length, first, i, j
    cdef bint must_move
    cdef card_t card
    cover.heads = 0
    for i in range(4):
        due[i] = 4 * board.home[i] + 4 + i
        cover.over[PAST_KINGS + i] = 1  # No card has code 0, so it is never cleared.
    for i in range(law.cells):
        cover.over[board.cells[i] if not is_gold(board.cells[i]) else 0] = 0
    for column in range(law.columns):
        length, under = 0, 0
        card = board.top[column]
        while card != NO_CARD:
            if not is_gold(card):  # It can be cashed as soon as it is exposed.
                cards[length] = card
                under |= bit(card)
                length += 1
            card = board.under[card]
        over = blocks_over = block = first = must_move = 0
        for i in range(length):
            card = cards[i]
            cover.over[card], cover.blocks_over[card] = over, blocks_over
            over |= bit(card)
            block |= bit(card)
            must_move |= under & ~over & lower_in_suit(card) != 0
            if not builds_on(law, card, board.under[card]):
                for j in range(first, i + 1):
                    cover.own_block[cards[j]] = block
                cover.heads |= bit(card)
                if must_move:
                    cleared |= block
                    certain += 1
                blocks_over, block, first, must_move = over, 0, i + 1, False
    if certain >= enough:
        return enough
    return certain + _fewest(&cover, due, cleared, enough - certain)
