"""The Spider family as the searches see it. Beside each pruning stands why it loses nothing."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from cardcore.cards cimport KING, NO_CARD, card_t, follows_in_suit, rank_of
from cardcore.hashing cimport absorb, absorb_words, scramble
from cardcore.moves cimport (
    DEAL, MAX_COLUMNS, MAX_MOVES, TO_COLUMN, count_of, kind_of, move_t, pack_move,
    source_of, target_of, to_empty_column,
)
from cardcore.rules cimport Position
from cardcore.search cimport spider_estimate as features
from cardcore.search.space cimport NO_STEP, Child, Space, step_t
from cardcore.search.spider_estimate cimport (
    FEATURE_COUNT, MOST_DEALS, Column, Pile, Surface, Weights, begin_run, end_run_at,
    last_run_length, newest, sum_up_column, weigh_table,
)
from cardcore.search.spider_survey cimport Survey, deals_left, estimate_of, survey_board, unite
from cardcore.spider cimport (
    SpiderBoard, SpiderRules, count_that_fits, deal_row, height, run_on, settle_column, shift_run,
    table_is_clear, top_card,
)

# Each family of features, and where it begins in a list of weights.
FEATURES = {
    "gap": features.GAP,
    "loose_head": features.LOOSE_HEAD,
    "seated_head": features.SEATED_HEAD,
    "covered": features.COVERED,
    "over": features.OVER,
    "level": features.LEVEL,
    "length": features.LENGTH,
    "bottom": features.BOTTOM,
    "top": features.TOP,
    "runs": features.RUNS,
    "sequences": features.SEQUENCES,
    "fit": features.FIT,
    "empty": features.EMPTY,
    "finished": features.FINISHED,
    "suit_match": features.SUIT_MATCH,
    "rank_match": features.RANK_MATCH,
    "suit_near": features.SUIT_NEAR,
}
WEIGHT_COUNT = FEATURE_COUNT

# A step is a move's code, or DEAL with a byte for each move that first fills an empty column: its
# source, and its count above that.
cdef enum:
    MOST_FILLS = 3


cdef inline void _move(SpiderBoard* board, int source, int target, int count) noexcept nogil:
    shift_run(board, source, target, count)
    settle_column(board, source)
    settle_column(board, target)


cdef inline int _first_empty(const SpiderBoard* board) noexcept nogil:
    cdef int column = 0
    while height(board, column):
        column += 1
    return column


cdef inline bint _same_column(
    const SpiderBoard* one, int column, const SpiderBoard* other, int twin
) noexcept nogil:
    return (
        height(one, column) == height(other, twin)
        and one.face_down[column] == other.face_down[twin]
        and not memcmp(
            one.cards + one.start[column], other.cards + other.start[twin], height(one, column)
        )
    )


cdef uint8_t[16] _LEADING_BYTES = [255] * 8 + [0] * 8


cdef inline uint64_t _hash(const SpiderBoard* board, int column_count) noexcept nogil:
    """Blind to the order of the columns that the stock will not reach."""
    cdef const uint8_t* data = <uint8_t*>board
    cdef uint64_t total = 0, state, word, mask
    cdef int column, i, end
    if board.stock >= column_count:
        # Four chains side by side are quicker than one.
        for i in range(4):
            total = absorb(total, absorb_words(0, data + 32 * i, 4))
        return scramble(total)
    for column in range(column_count):
        i, end = board.start[column], board.start[column + 1]
        state = board.face_down[column] | (column < board.stock) * (column + 1) << 8
        while True:
            memcpy(&word, data + i, 8)
            memcpy(&mask, _LEADING_BYTES + 8 - min(end - i, 8), 8)
            state = absorb(absorb(state, 0), word & mask)
            i += 8
            if i >= end:
                break
        total += scramble(state)
    return total


@cython.final
cdef class SpiderSpace(Space):
    """Steps cost their number of moves, and a position's group is the number of deals made.

    `weights` has a list for each number of deals left, from none. In a complete space a step is any
    one move. Otherwise runs are seldom split, and a deal first fills the empty columns.
    """

    cdef SpiderRules game
    cdef Weights weights[MOST_DEALS + 1]
    cdef int column_count, luck

    def __cinit__(self, SpiderRules rules not None, weights, bint complete=False, int luck=100):
        self.game, self.column_count, self.complete = rules, rules.column_count, complete
        self.luck, self.defers = luck, True
        self.groups = len(weights)
        if not 1 <= self.groups <= MOST_DEALS + 1:
            raise ValueError(f"there must be 1 to {MOST_DEALS + 1} lists of weights")
        for left in range(self.groups):
            self.weights[left].of = weights[left]
        self.costliest_step = 1 if complete or rules.deal_over_empty else MOST_FILLS + 1

    cdef inline int stage(self, const SpiderBoard* board) noexcept nogil:
        # A typed position may have more stock than any deal.
        return min(deals_left(board, self.column_count), self.groups - 1)

    cdef int spell(self, Position* position, step_t step, move_t* moves) noexcept nogil:
        cdef int count = 0, target
        if step == NO_STEP:
            return 0
        if kind_of(step) != DEAL:
            return self.follow(position, step, moves, 0)
        while step >> 8:
            step >>= 8
            target = _first_empty(<SpiderBoard*>position)
            count = self.follow(
                position, to_empty_column(step & 15, target, step >> 4 & 15), moves, count
            )
        return self.follow(position, pack_move(DEAL, 0, 0, 1), moves, count)

    cdef bint same(self, const Position* one, const Position* other) noexcept nogil:
        """No rule but dealing tells columns apart, so those that the stock will not reach may lie
        in any order. Whole columns are compared: twin cards over different cards stay distinct."""
        cdef const SpiderBoard* first = <SpiderBoard*>one
        cdef const SpiderBoard* second = <SpiderBoard*>other
        cdef int column, twin, matched = 0
        if not memcmp(first, second, sizeof(SpiderBoard)):
            return True
        # Within one search, stocks of one size hold the same cards.
        if first.stock != second.stock:
            return False
        for column in range(self.column_count):
            if column < first.stock:
                if not _same_column(first, column, second, column):
                    return False
                continue
            for twin in range(first.stock, self.column_count):
                if not matched >> twin & 1 and _same_column(first, column, second, twin):
                    matched |= 1 << twin
                    break
            else:
                return False
        return True

    cdef int lower_bound(self, const Position* position, int enough) noexcept nogil:
        """Every deal must be made. And a card other than a king leaves only from a face-up parent
        of its suit, while what it lies on changes only in a move that it heads. A face-down card
        turns only once the card on it has gone. So each card not yet so placed costs a move."""
        cdef const SpiderBoard* board = <SpiderBoard*>position
        cdef int column, i, moves = deals_left(board, self.column_count)
        for column in range(self.column_count):
            for i in range(board.start[column], board.start[column + 1]):
                moves += rank_of(board.cards[i]) != KING and not (
                    i > board.start[column] + board.face_down[column]
                    and follows_in_suit(board.cards[i], board.cards[i - 1])
                )
        return moves

    cdef inline int floor_of(self, const SpiderBoard* board, int unplaced) noexcept nogil:
        # The lower bound, and a move for each stock card but the few that will fall into place.
        cdef int unlucky = board.stock * (100 - self.luck) // 100
        return unplaced + deals_left(board, self.column_count) + unlucky

    cdef void assess(self, Child* child) noexcept nogil:
        cdef const SpiderBoard* board = <SpiderBoard*>&child.position
        cdef Weights* weights = &self.weights[self.stage(board)]
        cdef Survey survey
        survey_board(weights, board, self.column_count, &survey)
        child.hash = _hash(board, self.column_count)
        child.estimate = estimate_of(weights, &survey, self.column_count)
        child.floor = self.floor_of(board, survey.unplaced)
        child.group = self.groups - 1 - self.stage(board)
        child.won = table_is_clear(board)

    cdef void build(self, const Position* parent, Child* child) noexcept nogil:
        cdef SpiderBoard* board = <SpiderBoard*>&child.position
        cdef step_t step = child.step
        board[0] = (<SpiderBoard*>parent)[0]
        if kind_of(step) == DEAL:
            while step >> 8:
                step >>= 8
                _move(board, step & 15, _first_empty(board), step >> 4 & 15)
            deal_row(board, self.column_count)
        else:
            _move(board, source_of(step), target_of(step), count_of(step))
        child.hash = _hash(board, self.column_count)

    cdef int expand(self, const Position* position, Child* children) noexcept nogil:
        cdef const SpiderBoard* board = <SpiderBoard*>position
        cdef int count = self.sketch_moves(board, children, False)
        if board.stock:
            count += self.fill_and_deal(board, children, count)
        return count

    cdef int sketch_moves(
        self, const SpiderBoard* board, Child* children, bint only_fills
    ) noexcept nogil:
        cdef Weights* weights = &self.weights[self.stage(board)]
        cdef Survey survey
        cdef move_t[MAX_MOVES] moves
        cdef int count = 0, i
        survey_board(weights, board, self.column_count, &survey)
        for i in range(self.distinct_moves(board, &survey, moves)):
            if not only_fills or target_of(moves[i]) == _first_empty(board):
                self.sketch_move(weights, board, &survey, moves[i], children + count)
                count += 1
        return count

    cdef inline int distinct_moves(
        self, const SpiderBoard* board, const Survey* survey, move_t* moves
    ) noexcept nogil:
        """The legal moves between columns, less those that lead to the `same` position as another
        or as now: among columns that the stock will not reach, a move to a second empty one, and a
        move of a whole column to an empty one.

        An incomplete space also leaves a run whole, unless its tail makes a longer run, or fills a
        column for the deal.
        """
        cdef card_t[MAX_COLUMNS] tops
        cdef int[MAX_COLUMNS] empties, lengths
        cdef int found = 0, empty = 0, source, target, run, count, i
        cdef bint spare_seen = False, fills = board.stock and not self.game.deal_over_empty
        for target in range(self.column_count):
            tops[target] = top_card(board, target)
            lengths[target] = last_run_length(&survey.piles[survey.whole[target]])
            if tops[target] == NO_CARD and not spare_seen:
                empties[empty] = target
                empty += 1
                spare_seen = target >= board.stock
        for source in range(self.column_count):
            if tops[source] == NO_CARD:
                continue
            run = run_on(board, source, True) if self.game.mixed_runs else lengths[source]
            for target in range(self.column_count):
                count = count_that_fits(tops[source], run, tops[target])
                if count and (
                    self.complete
                    or count >= lengths[source]
                    or (
                        tops[source] + 4 * count == tops[target]
                        and count + lengths[target] > lengths[source]
                    )
                ):
                    moves[found] = pack_move(TO_COLUMN, source, target, count)
                    found += 1
            for i in range(empty):
                target = empties[i]
                for count in range(1, run + 1):
                    if count == height(board, source) and min(source, target) >= board.stock:
                        continue
                    if self.complete or count >= lengths[source] or (fills and count + i == 1):
                        moves[found] = to_empty_column(source, target, count)
                        found += 1
        return found

    cdef inline void sketch_move(
        self, Weights* weights, const SpiderBoard* board, const Survey* survey, move_t move,
        Child* child,
    ) noexcept nogil:
        """What `assess` would say after the move, from the two columns that it changes."""
        cdef int source = source_of(move), target = target_of(move), column, i
        cdef int end = board.start[source + 1], head = end - count_of(move)
        cdef const Pile* old_source = &survey.piles[survey.whole[source]]
        cdef const Pile* old_target = &survey.piles[survey.whole[target]]
        cdef Pile left = survey.piles[0], grown = old_target[0]
        child.step, child.cost = move, 1
        if head > board.start[source]:
            left = survey.piles[survey.pile_at[head - 1]]
            end_run_at(&left, board.cards[head - 1])
        for i in range(head, end if self.game.mixed_runs else head + 1):
            if follows_in_suit(board.cards[i], newest(grown.tails)):
                end_run_at(&grown, board.cards[i])
            else:
                begin_run(weights, &grown, board.cards[i], False)
        end_run_at(&grown, board.cards[end - 1])
        if last_run_length(&grown) == KING or last_run_length(&left) == KING:
            self.build(<Position*>board, child)
            self.assess(child)
            return

        cdef Column shorter, longer
        sum_up_column(weights, &left, survey.coming[source], &shorter)
        sum_up_column(weights, &grown, survey.coming[target], &longer)
        cdef Surface surface
        memset(&surface, 0, sizeof(Surface))
        for column in range(self.column_count):
            if column != source and column != target:
                unite(&surface, &survey.columns[column].surface)
        unite(&surface, &shorter.surface)
        unite(&surface, &longer.surface)
        cdef int empty = survey.empty + (left.runs == 0) - (old_target.runs == 0)
        child.estimate = (
            survey.score + shorter.score + longer.score
            - survey.columns[source].score - survey.columns[target].score
            + weigh_table(weights, &surface, &survey.row, empty, survey.finished)
        )
        child.floor = self.floor_of(
            board,
            survey.unplaced + left.unplaced + grown.unplaced
            - old_source.unplaced - old_target.unplaced,
        )
        child.group = self.groups - 1 - self.stage(board)
        child.won = False

    cdef bint fill_and_deal(
        self, const SpiderBoard* before, Child* children, int count
    ) noexcept nogil:
        """Write the deal after the `count` moves, if it can be made.

        Filling a column looks like a loss, so a search would seldom get as far as the deal. An
        incomplete space therefore makes the most promising fills as part of it.
        """
        cdef Child* child = children + count
        cdef SpiderBoard* board = <SpiderBoard*>&child.position
        cdef Child* options = children
        cdef Child* best
        cdef step_t fill
        cdef int target, i
        board[0] = before[0]
        child.step, child.cost = DEAL, 1
        while self.game.deal_refusal(board) != NULL:
            if child.cost == self.costliest_step:
                return False
            if child.cost > 1:
                options = child + 1
                count = self.sketch_moves(board, options, True)
            best, target = NULL, _first_empty(board)
            for i in range(count):
                if (
                    target_of(options[i].step) == target
                    and count_of(options[i].step) < height(board, source_of(options[i].step))
                    and (best == NULL or options[i].estimate < best.estimate)
                ):
                    best = options + i
            if best == NULL:
                return False
            _move(board, source_of(best.step), target, count_of(best.step))
            fill = source_of(best.step) | count_of(best.step) << 4
            child.step |= fill << 8 * child.cost
            child.cost += 1
        deal_row(board, self.column_count)
        self.assess(child)
        return True
