"""The features that the player's network reads."""

from libc.string cimport memcpy, memset

from cardcore.cards cimport ACE, HIDDEN, KING, SUITS, card_of, rank_of
from cardcore.moves cimport MAX_COLUMNS
from cardcore.spider.rules cimport builds_on, height, links_in_suit

from cardcore.cards import RANK_LETTERS

cdef enum:
    FACE_DOWN, RUNS, BREAKS, RISING_BREAKS, MIXED_LINKS, UNDER_KING, DOWN_UNDER_KING, BURIAL
    EMPTY, TURNING, OVER_PARENT, OVER_SUIT_PARENT


def _names():
    def group(pattern, rows, columns=("",)):
        return [pattern.format(row, column) for row in rows for column in columns]

    depths = ("top", "deep")
    return (
        "face-down", "runs", "breaks", "rising-breaks", "mixed-links", "under-king",
        "down-under-king", "burial", "empty", "turning", "over-parent", "over-suit-parent",
        *group("down{}-runs{}", range(7), range(1, 7)),
        *group("down{}-breaks{}", ("0", "1+", "3+"), range(1, 6)),
        *group("on-{}-runs{}", ("table", "down", "break"), range(1, 6)),
        *group("exposed-{}", RANK_LETTERS),
        *group("on-{}-{}", ("table", "down"), RANK_LETTERS),
        *group("{}-break-{}", depths, RANK_LETTERS),
        *group("{}-break-on-{}", depths, RANK_LETTERS),
        *group("{}-mixed-{}", depths, RANK_LETTERS[:12]),
        *group("{}-run{}", depths, range(1, 13)),
        *group("king-run{}", range(1, 13)),
        *group("spared-runs{}", range(4)),
        *group("stock{}-{}", range(6), ("turn", "deal")),
        *group("finished{}", range(8)),
        *group("unseen-{}", RANK_LETTERS),
        "rank-excess", "worst-excess", "suits-seen", "suit-lacks", "deal-over-empty",
        *group("empty{}", range(5)),
        *group("near-suit{}", range(8, 14)),
        "chance-fits", "chance-takes", "chance-in-suit", "exposed-ranks", "near-joins",
        "top-on-top", "lone-on-top", "deep-on-top", "top-on-deep", "lone-on-deep", "deep-on-deep",
        "chance-clears", "can-turn", "can-clear", "chance-turns", "chance-last-fits",
        "chance-second", "excess-top", "excess-lone", "excess-deep", "excess-places",
        "excess-deep-places", "wide-suit", "near-suit",
    )


FEATURE_NAMES = _names()
STAGE_NAMES = FEATURE_NAMES[<int>STAGE:<int>FINISHED]
assert len(FEATURE_NAMES) == FEATURE_COUNT

cdef uint8_t[1 << 14] RANKS_IN
for _ranks in range(1 << 14):
    RANKS_IN[_ranks] = _ranks.bit_count()


cdef inline Term* _note(Term* term, int feature, int amount) noexcept nogil:
    term.feature, term.amount = feature, amount
    return term + (amount != 0)


cdef inline void _note_last(Term* term, int feature, int amount) noexcept nogil:
    _note(term, feature, amount).amount = 0


cdef inline int _suit_in(uint64_t cards, int suit) noexcept nogil:
    return cards >> 16 * suit & 0x3FFF


cdef inline int _ranks_lacking(const Census* census, int suit) noexcept nogil:
    """How many ranks of a suit have no card face up."""
    cdef int rank, count = 0
    for rank in range(ACE, KING + 1):
        count += census.unseen[card_of(rank, suit)] == census.in_play[suit]
    return count


cdef void take_census(Census* census, const SpiderBoard* board, const uint8_t* deck) noexcept nogil:
    """Work out the unseen cards. `deck` counts the copies of each card in the game."""
    cdef int[KING + 1] of_rank
    cdef int i, rank, suit
    memcpy(census.unseen, deck, sizeof(census.unseen))
    for i in range(board.start[MAX_COLUMNS]):
        if board.cards[i] != HIDDEN:
            census.unseen[board.cards[i]] -= 1
    census.unseen_count = of_rank[0] = 0
    census.unseen_cards = 0
    for suit in range(SUITS):
        census.in_play[suit] = deck[card_of(ACE, suit)] - board.finished[suit]
    for rank in range(ACE, KING + 1):
        of_rank[rank] = 0
        for suit in range(SUITS):
            census.unseen[card_of(rank, suit)] -= board.finished[suit]
            of_rank[rank] += census.unseen[card_of(rank, suit)]
            if census.unseen[card_of(rank, suit)]:
                census.unseen_cards |= card_bit(card_of(rank, suit))
        census.unseen_count += of_rank[rank]
    census.share = (1 << 16) // max(census.unseen_count, 1)
    census.excess_ranks = 0
    for rank in range(ACE, KING):
        census.excess_ranks |= (of_rank[rank] < of_rank[rank + 1]) << rank
    census.low_ranks[0] = census.high_ranks[0] = 0
    for rank in range(8):
        for i in range(1 << rank):
            census.low_ranks[i + (1 << rank)] = census.low_ranks[i] + of_rank[rank]
    for rank in range(6):
        for i in range(1 << rank):
            census.high_ranks[i + (1 << rank)] = census.high_ranks[i] + of_rank[rank + 8]


cdef inline int _unseen_among(const Census* census, int ranks) noexcept nogil:
    return census.low_ranks[ranks & 255] + census.high_ranks[ranks >> 8 & 63]


cdef inline int _chance(const Census* census, int ranks) noexcept nogil:
    """That an unseen card has one of these ranks, in sixteenths."""
    return _unseen_among(census, ranks) * census.share >> 12


cdef void column_terms(
    const SpiderBoard* board, int column, bint spared, Reach* reach, Term* terms
) noexcept nogil:
    """`spared` says that the stock's last, short deal will miss this column."""
    cdef const card_t* cards = board.cards + board.start[column]
    cdef int size = height(board, column), down = board.face_down[column]
    cdef int runs = 0, breaks = 0, rising = 0, mixed = 0, burial = 0, tail = size - 1
    cdef int i, rank, length, deep, king = 0, over_parent = 0, over_suit_parent = 0
    # The heads of the runs and the ranks of the stacks passed so far, moved up one rank.
    cdef uint64_t wanted_cards = 0
    cdef int wanted_ranks = 0
    cdef Term* term = terms
    memset(reach, 0, sizeof(Reach))
    if size == 0:
        term = _note(term, TOTALS + EMPTY, 1)
        _note_last(term, SPARED, spared)
        return
    if cards[tail] == HIDDEN:
        reach.last_turn = down == 0
        term = _note(term, TOTALS + TURNING, 1)
        term = _note(term, TOTALS + FACE_DOWN, down)
        _note_last(term, DOWN_BY_RUNS + 6 * min(down, 6), 1)
        return

    reach.exposed = card_bit(cards[tail])
    term = _note(term, TOP_RANK + rank_of(cards[tail]) - 1, 1)
    for i in range(size - 1, down - 1, -1):
        over_parent += wanted_ranks >> rank_of(cards[i]) & 1
        over_suit_parent += wanted_cards & card_bit(cards[i]) != 0
        if breaks < 2:
            reach.wide_cards |= card_bit(cards[i])
        if breaks == 0:
            reach.near_cards |= card_bit(cards[i])
        if i > down and links_in_suit(cards[i], cards[i - 1]):
            continue
        # Card i heads a run.
        rank, length, deep = rank_of(cards[i]), min(tail - i, 11), breaks > 0
        runs += 1
        burial += breaks
        term = _note(term, RUN_LENGTH + 12 * deep + length, 1)
        if rank == KING:
            term = _note(term, KING_RUN + length, 1)
            king = max(king, i)
        if not deep:
            reach.near_heads |= card_bit(cards[i])
            reach.near_tails |= card_bit(cards[tail])
        if runs == 1 and i > down:
            reach.second_tails = 1 << rank_of(cards[i - 1])
        elif runs == 1 and down:
            reach.turners = 1 << rank
        elif runs == 1:
            reach.clearers = 1 << rank
        wanted_cards |= card_bit(cards[i]) << 1
        tail = i - 1
        if i > down and builds_on(cards[i], cards[i - 1]):
            mixed += 1
            term = _note(term, MIXED_LINK + 12 * deep + rank - 1, 1)
            continue
        # It heads a stack too.
        wanted_ranks |= 2 << rank
        if not deep:
            term = _note(term, TOP_STACK + 5 * ((i > 0) + (i > down)) + min(runs, 5) - 1, 1)
            if i:
                reach.top_heads = 1 << rank
            else:
                reach.lone_heads = 1 << rank
        elif breaks == 1:
            reach.deep_heads = 1 << rank
        if i == down:
            term = _note(term, BASE_RANK + 13 * (down > 0) + rank - 1, 1)
        else:
            term = _note(term, BREAK_HEAD + 13 * deep + rank - 1, 1)
            term = _note(term, BREAK_TAIL + 13 * deep + rank_of(cards[tail]) - 1, 1)
            if not deep:
                reach.deep_tails = 1 << rank_of(cards[tail])
            breaks += 1
            rising += rank >= rank_of(cards[tail])

    term = _note(term, TOTALS + FACE_DOWN, down)
    term = _note(term, TOTALS + RUNS, runs)
    term = _note(term, TOTALS + OVER_PARENT, over_parent)
    term = _note(term, TOTALS + OVER_SUIT_PARENT, over_suit_parent)
    term = _note(term, TOTALS + BREAKS, breaks)
    term = _note(term, TOTALS + RISING_BREAKS, rising)
    term = _note(term, TOTALS + MIXED_LINKS, mixed)
    term = _note(term, TOTALS + UNDER_KING, max(king - down, 0))
    term = _note(term, TOTALS + DOWN_UNDER_KING, down if king else 0)
    term = _note(term, TOTALS + BURIAL, min(burial, 20))
    term = _note(term, DOWN_BY_RUNS + 6 * min(down, 6) + min(runs, 6) - 1, 1)
    if breaks:
        term = _note(term, DOWN_BY_BREAKS + 5 * ((down > 0) + (down > 2)) + min(breaks, 5) - 1, 1)
    _note_last(term, SPARED + min(runs + down, 3), spared)


cdef void census_terms(const Census* census, Term* terms) noexcept nogil:
    cdef Term* term = terms
    cdef int rank, suit, unseen, excess, total = 0, worst = 0, lacks, fewest = KING, whole = 0
    for rank in range(ACE, KING + 1):
        unseen = _unseen_among(census, 1 << rank)
        term = _note(term, UNSEEN + rank - 1, unseen)
        if rank < KING:
            # Cards of this rank that outnumber the cards they could lie on.
            excess = max(_unseen_among(census, 2 << rank) - unseen, 0)
            total += excess
            worst = max(worst, excess)
    for suit in range(SUITS):
        if census.in_play[suit]:
            lacks = _ranks_lacking(census, suit)
            whole += lacks == 0
            fewest = min(fewest, lacks)
    term = _note(term, CENSUS, total)
    term = _note(term, CENSUS + 1, worst)
    term = _note(term, CENSUS + 2, whole)
    term = _note(term, CENSUS + 3, fewest)
    _note_last(term, CENSUS + 4, census.deal_over_empty and census.deals_left)


cdef void table_terms(
    const Census* census, const SpiderBoard* board, const Reach* reach, int empty, Term* terms
) noexcept nogil:
    cdef Term* term = terms
    cdef uint64_t joins = reach.near_heads << 1 & reach.near_tails
    cdef int i, suit, finished = 0, best = 0, exposed = 0, joined = 0, in_suit = 0, wide = 0
    cdef int excess = census.excess_ranks
    for suit in range(SUITS):
        finished += board.finished[suit]
        best = max(best, RANKS_IN[_suit_in(reach.near_cards, suit)])
        wide = max(wide, RANKS_IN[_suit_in(reach.wide_cards, suit)])
        exposed |= _suit_in(reach.exposed, suit)
        joined += RANKS_IN[_suit_in(joins, suit)]
        in_suit += RANKS_IN[_suit_in(reach.exposed >> 1 & census.unseen_cards, suit)]
    term = _note(term, FINISHED + min(finished, 7), 1)
    term = _note(term, EMPTY_COLUMNS + min(empty, 4), 1)
    term = _note(term, BEST_SUIT + max(best - 8, 0), best >= 8)
    cdef int fits = _chance(census, exposed >> 1)
    cdef int[FEATURE_COUNT - CHANCES] amounts = [
        fits,
        _chance(census, reach.top_heads << 1),
        in_suit,
        RANKS_IN[exposed],
        joined,
        RANKS_IN[reach.top_heads << 1 & exposed],
        RANKS_IN[reach.lone_heads << 1 & exposed],
        RANKS_IN[reach.deep_heads << 1 & exposed],
        RANKS_IN[reach.top_heads << 1 & reach.deep_tails],
        RANKS_IN[reach.lone_heads << 1 & reach.deep_tails],
        RANKS_IN[reach.deep_heads << 1 & reach.deep_tails],
        _chance(census, reach.clearers << 1),
        RANKS_IN[reach.turners << 1 & exposed],
        RANKS_IN[reach.clearers << 1 & exposed],
        _chance(census, reach.turners << 1),
        fits * reach.last_turn,
        _chance(census, (reach.second_tails & ~exposed) >> 1),
        RANKS_IN[excess & reach.top_heads],
        RANKS_IN[excess & reach.lone_heads],
        RANKS_IN[excess & reach.deep_heads],
        RANKS_IN[excess << 1 & exposed],
        RANKS_IN[excess << 1 & reach.deep_tails],
        max(wide - 9, 0),
        max(best - 5, 0),
    ]
    for i in range(FEATURE_COUNT - CHANCES):
        term = _note(term, CHANCES + i, amounts[i])
    term.amount = 0
