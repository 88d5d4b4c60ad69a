# The legal moves between columns that differ for the player, each with the links it breaks and makes.
from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memset

from cardcore.cards cimport HIDDEN, KING, NO_CARD, card_t, follows_in_rank, follows_in_suit, rank_of
from cardcore.moves cimport MAX_COLUMNS, TO_COLUMN, move_t, pack_move, to_empty_column
from cardcore.player.table cimport Table, is_spared
from cardcore.spider cimport SpiderBoard, SpiderRules, height, top_card

# How a card lies on what is under it.
cdef enum:
    SAME_SUIT, OTHER_SUIT, BARE_TABLE, MISFIT


cdef struct Step:
    move_t move
    uint8_t leaves, lands
    bint turns


cdef inline int link_of(card_t card, card_t base) noexcept nogil:
    return (
        MISFIT - (base == NO_CARD) - 2 * follows_in_rank(card, base) - follows_in_suit(card, base)
    )


cdef inline int list_steps(
    const Table* table, SpiderRules rules, bint splits, Step* steps
) noexcept nogil:
    # Either the moves that part two cards of one suit's run, or all the others. Of empty columns
    # that are alike, only the first is tried.
    cdef const SpiderBoard* board = &table.board
    cdef card_t[MAX_COLUMNS] tops
    # The columns with each exposed rank, as linked lists. Rank 0 is for empty columns.
    cdef int8_t[KING + 2] first
    cdef int8_t[MAX_COLUMNS] following
    cdef int8_t[2] empty = [-1, -1]
    cdef int columns = rules.column_count, found = 0, source, target, run, count, end, link, spared
    cdef card_t head, base
    memset(first, -1, sizeof(first))
    for source in range(columns - 1, -1, -1):
        tops[source] = top_card(board, source)
        following[source] = first[rank_of(tops[source])]
        first[rank_of(tops[source])] = source
    target = first[0]
    while target >= 0:
        spared = is_spared(board, target, columns)
        if empty[spared] < 0:
            empty[spared] = target
        target = following[target]

    for source in range(columns):
        run, end = table.runs[source], board.start[source + 1]
        for count in range(1 if splits or rules.mixed_runs else max(run, 1), run + 1):
            head = board.cards[end - count]
            target = first[rank_of(head) + 1]
            if target & first[0] < 0:
                continue
            base = board.cards[end - count - 1] if count < height(board, source) else <card_t>NO_CARD
            link = link_of(head, base)
            if (link == SAME_SUIT) != splits:
                continue
            while target >= 0:
                steps[found].move = pack_move(TO_COLUMN, source, target, count)
                steps[found].leaves, steps[found].lands = link, link_of(head, tops[target])
                steps[found].turns = base == HIDDEN
                found += 1
                target = following[target]
            for spared in range(2):
                if empty[spared] >= 0 and (
                    base != NO_CARD or spared != is_spared(board, source, columns)
                ):
                    steps[found].move = to_empty_column(source, empty[spared], count)
                    steps[found].leaves, steps[found].lands = link, BARE_TABLE
                    steps[found].turns = base == HIDDEN
                    found += 1
    return found
