# What the player notices about a table at the moment when it commits to seeing a new card.
#
# A run is of one suit. A stack descends in rank, whatever the suits. A break is a face-up card on a
# face-up card that it does not fit. A head is the deepest card of a run or stack, a tail its last.
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from cardcore.cards cimport card_t
from cardcore.spider.player.sums cimport Term
from cardcore.spider.rules cimport SpiderBoard

# Where each group of features starts. FEATURE_NAMES names them, in the same order.
cdef enum:
    TOTALS = 0
    DOWN_BY_RUNS = TOTALS + 12
    DOWN_BY_BREAKS = DOWN_BY_RUNS + 7 * 6
    TOP_STACK = DOWN_BY_BREAKS + 3 * 5
    TOP_RANK = TOP_STACK + 3 * 5
    BASE_RANK = TOP_RANK + 13
    BREAK_HEAD = BASE_RANK + 2 * 13
    BREAK_TAIL = BREAK_HEAD + 2 * 13
    MIXED_LINK = BREAK_TAIL + 2 * 13
    RUN_LENGTH = MIXED_LINK + 2 * 12
    KING_RUN = RUN_LENGTH + 2 * 12
    SPARED = KING_RUN + 12
    STAGE = SPARED + 4
    FINISHED = STAGE + 12
    UNSEEN = FINISHED + 8
    CENSUS = UNSEEN + 13
    EMPTY_COLUMNS = CENSUS + 5
    BEST_SUIT = EMPTY_COLUMNS + 5
    CHANCES = BEST_SUIT + 6
    FEATURE_COUNT = CHANCES + 24

cdef enum:
    STAGES = 12
    MAX_TERMS = 640  # A column yields at most four terms a card, and a few more.


# Sets that describe a column, and by their union a table. A set of ranks has bit `rank`; a set of
# cards has bit 16 * suit + rank.
cdef struct Reach:
    uint64_t near_cards  # The cards of the top stack,
    uint64_t near_heads  # the heads of its runs,
    uint64_t near_tails  # and their tails.
    uint64_t wide_cards  # The cards of the top two stacks.
    uint64_t exposed
    uint16_t top_heads  # Ranks that head a top stack which lies on something,
    uint16_t lone_heads  # that head a column's only stack,
    uint16_t deep_heads  # that head the second stack,
    uint16_t deep_tails  # and that end it.
    uint16_t turners  # Ranks that head a column's only face-up run, over face-down cards,
    uint16_t clearers  # or on the table.
    uint16_t second_tails  # Ranks that lie under the top run.
    uint16_t last_turn  # 1 if a column's deepest card is turning up.


# What no move changes until a card turns up.
cdef struct Census:
    uint8_t unseen[64]  # How many of each card.
    uint64_t unseen_cards  # The same as a set.
    int unseen_count
    int share  # 2 ** 16 / unseen_count.
    # For a set of ranks, the unseen cards in it: the sum of its low and its high byte's entries.
    uint8_t low_ranks[256]
    uint8_t high_ranks[64]
    int in_play[4]  # Sets of ace to king that have not left, by suit.
    int excess_ranks  # Those of which more cards have been seen than of the next rank up.
    int deals_left
    bint deal_over_empty


cdef void take_census(Census* census, const SpiderBoard* board, const uint8_t* deck) noexcept nogil
# Each writes a list of terms. The stage is not among them.
cdef void column_terms(
    const SpiderBoard* board, int column, bint spared, Reach* reach, Term* terms
) noexcept nogil
cdef void census_terms(const Census* census, Term* terms) noexcept nogil
cdef void table_terms(
    const Census* census, const SpiderBoard* board, const Reach* reach, int empty, Term* terms
) noexcept nogil


cdef inline uint64_t card_bit(card_t card) noexcept nogil:
    return <uint64_t>1 << (16 * (card & 3) + (card >> 2))


cdef inline void unite(Reach* total, const Reach* part) noexcept nogil:
    cdef size_t i
    for i in range(sizeof(Reach) // 8):
        (<uint64_t*>total)[i] |= (<const uint64_t*>part)[i]
