# The FreeCell family. The steps of play are inline here so that the searches use these very rules.
cimport cython
from libc.stdint cimport uint8_t, uint64_t

from cardcore.cards cimport (
    GOLD, KING, NO_CARD, card_of, card_t, follows_in_other_colour, is_gold, rank_of, suit_of,
)
from cardcore.moves cimport FIRST_CELL, move_t
from cardcore.rules cimport Rules

cdef enum:
    COLUMNS = 8
    CELLS = 4
    GOLDS = 4

# What a card lies on when it is not on another card. The deepest of a column lies on NO_CARD.
cdef enum:
    IN_CELL = 1
    GONE = 2

cdef enum AutoHome:
    AUTO_OFF
    AUTO_LOW
    AUTO_SAFE


# Columns are linked lists, so a run moves in one step, a column may be of any length, and `under`
# alone is the position with the order of cells and columns left out.
cdef struct FreeCellBoard:
    card_t under[64]
    card_t top[COLUMNS]
    card_t cells[CELLS]
    uint8_t home[4]  # The highest rank home, by suit.
    uint8_t golds  # On the table; an active one is not.
    uint8_t gold_active
    uint8_t padding[6]


@cython.final
cdef class FreeCellRules(Rules):
    # King.com's game: gold cards, auto-solve, and runs that gain nothing from empty columns.
    cdef bint gold
    cdef AutoHome auto_home

    # The move that says where a buried card would land if extracted; its source is unset.
    # Returns False when the card has no place.
    cdef bint landing(self, const FreeCellBoard* board, card_t card, move_t* move) noexcept nogil
    cdef int apply_gold(self, FreeCellBoard* board, move_t move) noexcept nogil


cdef inline bint goes_home(const FreeCellBoard* board, card_t card) noexcept nogil:
    return board.home[suit_of(card)] + 1 == rank_of(card)


cdef inline uint64_t due_cards(const FreeCellBoard* board) noexcept nogil:
    # The cards that go home next, as a set with a bit for each code.
    cdef uint64_t cards = 0
    cdef int suit
    for suit in range(4):
        cards |= <uint64_t>1 << card_of(board.home[suit] + 1, suit)
    return cards


cdef inline bint is_safe(const FreeCellBoard* board, card_t card) noexcept nogil:
    cdef int rank = rank_of(card), other = suit_of(card) ^ 1
    return rank <= 2 or (board.home[other] + 1 >= rank and board.home[other ^ 2] + 1 >= rank)


cdef inline bint all_home(const FreeCellBoard* board) noexcept nogil:
    return board.home[0] + board.home[1] + board.home[2] + board.home[3] == 4 * KING


cdef inline int empty_cells(const FreeCellBoard* board, int cell_count) noexcept nogil:
    cdef int cell, count = cell_count
    for cell in range(CELLS):
        count -= board.cells[cell] != NO_CARD
    return count


cdef inline int empty_columns(const FreeCellBoard* board) noexcept nogil:
    cdef int column, count = 0
    for column in range(COLUMNS):
        count += board.top[column] == NO_CARD
    return count


cdef inline int longest_move(bint gold, int cells, int columns, bint to_empty) noexcept nogil:
    # `cells` and `columns` count the empty ones.
    if gold or columns == 0:
        return cells + 1
    return (cells + 1) << (columns - to_empty)


cdef inline int run_on(const FreeCellBoard* board, int column) noexcept nogil:
    cdef card_t card = board.top[column]
    cdef int length = card != NO_CARD
    while length and follows_in_other_colour(card, board.under[card]):
        card = board.under[card]
        length += 1
    return length


cdef inline int count_that_fits(card_t exposed, int run, card_t base) noexcept nogil:
    # How many cards of a run go onto `base`, or 0. Colours alternate, so parity settles the colour.
    cdef int count = rank_of(base) - rank_of(exposed)
    return count * ((count > 0) & (count <= run) & ~(count ^ exposed ^ base) & 1)


cdef inline card_t available(const FreeCellBoard* board, int source) noexcept nogil:
    return board.cells[source - FIRST_CELL] if source >= FIRST_CELL else board.top[source]


cdef inline card_t lift(FreeCellBoard* board, int source) noexcept nogil:
    cdef card_t card = available(board, source)
    if source >= FIRST_CELL:
        board.cells[source - FIRST_CELL] = NO_CARD
    else:
        board.top[source] = board.under[card]
    return card


cdef inline void put_home(FreeCellBoard* board, card_t card) noexcept nogil:
    board.under[card] = GONE
    board.home[suit_of(card)] += 1


cdef inline void put_in_cell(FreeCellBoard* board, card_t card, int cell) noexcept nogil:
    board.under[card] = IN_CELL
    board.cells[cell] = card


cdef inline void put_on_column(FreeCellBoard* board, card_t card, int column) noexcept nogil:
    board.under[card] = board.top[column]
    board.top[column] = card


cdef inline void shift_run(FreeCellBoard* board, int source, int target, int count) noexcept nogil:
    cdef card_t exposed = board.top[source], head = exposed
    for _ in range(count - 1):
        head = board.under[head]
    board.top[source] = board.under[head]
    board.under[head] = board.top[target]
    board.top[target] = exposed


cdef inline bint goes_by_itself(
    const FreeCellBoard* board, card_t card, AutoHome auto_home
) noexcept nogil:
    if not goes_home(board, card) or auto_home == AUTO_OFF:
        return False
    return rank_of(card) <= 2 if auto_home == AUTO_LOW else is_safe(board, card)


cdef inline int automatic_source(const FreeCellBoard* board, AutoHome auto_home) noexcept nogil:
    # The first place whose card goes home by itself, or -1.
    cdef int i
    for i in range(COLUMNS):
        if goes_by_itself(board, board.top[i], auto_home):
            return i
    for i in range(CELLS):
        if goes_by_itself(board, board.cells[i], auto_home):
            return FIRST_CELL + i
    return -1


cdef inline bint solves_itself(const FreeCellBoard* board) noexcept nogil:
    cdef int column, highest
    cdef card_t card
    for column in range(COLUMNS):
        card = board.top[column]
        highest = 0
        while card != NO_CARD:
            if not is_gold(card):
                if rank_of(card) < highest:
                    return False
                highest = rank_of(card)
            card = board.under[card]
    return True


cdef inline void clear_table(FreeCellBoard* board) noexcept nogil:
    cdef int i
    for i in range(GOLD + GOLDS):
        board.under[i] = GONE
    for i in range(COLUMNS):
        board.top[i] = NO_CARD
    for i in range(4):
        board.cells[i] = NO_CARD
        board.home[i] = KING
    board.golds = board.gold_active = 0
