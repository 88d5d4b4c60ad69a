"""FreeCell as the searches see it. Beside each pruning stands why it loses nothing."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from cardcore.cards cimport KING, NO_CARD, card_of, card_t, is_gold
from cardcore.freecell cimport (
    AUTO_SAFE, COLUMNS, IN_CELL, AutoHome, FreeCellBoard, FreeCellRules, all_home, automatic_source,
    available, clear_table, count_that_fits, empty_cells, empty_columns, goes_by_itself, goes_home,
    lift, longest_move, put_home, put_in_cell, put_on_column, shift_run, solves_itself,
)
from cardcore.hashing cimport absorb, absorb_words, scramble
from cardcore.moves cimport (
    ACTIVATE, CASH, EXTRACT, FIRST_CELL, MAX_MOVES, TO_CELL, TO_COLUMN, TO_HOME, count_of,
    extraction, kind_of, move_t, pack_move, source_of, target_of, to_empty_column,
)
from cardcore.rules cimport CHARGED, Position
from cardcore.search.freecell_bound cimport moves_aside
from cardcore.search.freecell_estimate cimport Stack, Weights, estimate, stack_board, stack_card
from cardcore.search.space cimport Child, Space, step_t

GOALS = ("win", "shortest", "score", "gold")

cdef enum Goal:
    WIN
    SHORTEST
    SCORE  # In charged moves, as if the move bonus had no floor.
    GOLD  # The same with moves free, as they are once the bonus is spent.

# An extraction forgoes 400 points, and a charged move costs 100.
cdef enum:
    EXTRACTION_COST = 4


cdef inline bint _has_gold(const FreeCellBoard* board) noexcept nogil:
    return board.golds or board.gold_active


@cython.final
cdef class FreeCellSpace(Space):
    """A step is a move, or a gold card's activation with its use, and the safe moves home after it.

    Classic spaces are always complete. A gold one is complete on request; otherwise it uses each
    gold card as soon as it can, and extracts only cards that go home.
    """

    cdef FreeCellRules game
    cdef Weights weights
    cdef Goal goal
    cdef bint hastens_safe_cards, home_is_free

    def __cinit__(self, FreeCellRules rules not None, goal, dict weights, bint complete=False):
        self.game = rules
        self.weights = weights
        self.goal = GOALS.index(goal)
        self.costliest_step = 1 if not rules.gold else EXTRACTION_COST + 1
        self.complete = complete or not rules.gold
        # In the shortest classic win, unless safe cards go by themselves, every card that does not
        # takes one move home whatever the line: a constant, so it is left out of the cost.
        self.home_is_free = self.goal != SHORTEST or not (rules.gold or rules.auto_home == AUTO_SAFE)
        self.hastens_safe_cards = self.home_is_free and rules.auto_home != AUTO_SAFE

    cdef inline AutoHome policy(self, const FreeCellBoard* board) noexcept nogil:
        """Which cards go home as part of every step.

        Sending a safe card home keeps a win, and the cheapest. Nothing but an ace could still go on
        it, and that can go home instead. So any line can be played without the card: its own moves
        drop out, runs get shorter, and no fewer cells and columns are empty.

        That fails while gold remains, since an empty cell changes where an extracted card lands, and
        for the shortest gold game, in which auto-solve might have sent the card home for nothing.
        """
        if self.hastens_safe_cards and not (self.complete and _has_gold(board)):
            return AUTO_SAFE
        return self.game.auto_home

    cdef int move_cost(self, move_t move, int effects) noexcept nogil:
        if self.goal >= SCORE:
            return EXTRACTION_COST * (kind_of(move) == EXTRACT) + (
                effects & CHARGED if self.goal == SCORE else 0
            )
        return not (self.home_is_free and kind_of(move) == TO_HOME)

    cdef int spell(self, Position* position, step_t step, move_t* moves) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef int count = 0, source
        while step:
            count = self.follow(position, <move_t>step, moves, count)
            step >>= 16
        while not board.gold_active:
            source = automatic_source(board, self.policy(board))
            if source < 0:
                break
            count = self.follow(position, pack_move(TO_HOME, source, 0, 1), moves, count)
        return count

    cdef bint same(self, const Position* one, const Position* other) noexcept nogil:
        """The order of cells never matters, and that of columns only to an extraction."""
        cdef const FreeCellBoard* first = <FreeCellBoard*>one
        cdef const FreeCellBoard* second = <FreeCellBoard*>other
        if memcmp(first.under, second.under, sizeof(first.under)):
            return False
        if first.gold_active != second.gold_active:
            return False
        return not (self.complete and _has_gold(first)) or not memcmp(first.top, second.top, COLUMNS)

    cdef int lower_bound(self, const Position* position, int enough) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        if self.goal == GOLD:
            return 0
        if _has_gold(board):
            # A win either makes no extraction, so that the bound holds, or pays for one.
            enough = min(enough, <int>EXTRACTION_COST if self.goal == SCORE else 1)
        return moves_aside(board, enough)

    cdef void assess(self, Child* child) noexcept nogil:
        cdef Stack[64] stacks
        stack_board(&self.weights, <FreeCellBoard*>&child.position, stacks)
        self.assess_stacked(child, stacks)

    cdef inline void assess_stacked(self, Child* child, const Stack* stacks) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>&child.position
        cdef uint64_t state = absorb_words(0, board.under, 8)
        if self.complete and _has_gold(board):
            state = absorb_words(absorb(state, board.gold_active), board.top, 1)
        child.hash = scramble(state)
        child.group = 0
        child.won = all_home(board)
        child.estimate = estimate(&self.weights, board, stacks, self.game.cell_count, &child.floor)

    cdef int expand(self, const Position* position, Child* children) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        if board.gold_active or (self.complete and board.golds):
            return self.expand_by_the_rules(position, children)
        cdef Stack[64] stacks
        cdef move_t[MAX_MOVES] moves
        cdef int count = 0, i
        stack_board(&self.weights, board, stacks)
        if board.golds:
            count = self.use_gold(position, stacks, children)
            if count and self.goal != SHORTEST:
                return count
        for i in range(self.distinct_moves(board, stacks, moves)):
            self.make(board, stacks, moves[i], children + count)
            count += 1
        return count

    cdef inline int distinct_moves(
        self, const FreeCellBoard* board, const Stack* stacks, move_t* moves
    ) noexcept nogil:
        """The legal moves, less those that lead to the `same` position as another, or as now: to a
        second empty cell or column, from cell to cell, and of a whole column to an empty one."""
        cdef int cells = empty_cells(board, self.game.cell_count), columns = empty_columns(board)
        cdef int onto_card = longest_move(self.game.gold, cells, columns, False)
        cdef int onto_empty = longest_move(self.game.gold, cells, columns, True)
        cdef int cell = 0, column = 0, found = 0, source, target, run, count
        cdef card_t card
        while cells and board.cells[cell] != NO_CARD:
            cell += 1
        while columns and board.top[column] != NO_CARD:
            column += 1
        for source in range(COLUMNS):
            card = board.top[source]
            if card == NO_CARD or is_gold(card):
                continue
            moves[found] = pack_move(TO_CELL, source, cell, 1)
            found += cells != 0
            run = stacks[card].height - stacks[stacks[card].head].height + 1
            if columns:
                count = run - (board.under[stacks[card].head] == NO_CARD)
                for count in range(1, min(count, onto_empty) + 1):
                    moves[found] = to_empty_column(source, column, count)
                    found += 1
            for target in range(COLUMNS):
                count = count_that_fits(card, min(run, onto_card), board.top[target])
                moves[found] = pack_move(TO_COLUMN, source, target, count)
                found += count != 0
            moves[found] = pack_move(TO_HOME, source, 0, 1)
            found += goes_home(board, card)
        for source in range(FIRST_CELL, FIRST_CELL + self.game.cell_count):
            card = available(board, source)
            if card == NO_CARD:
                continue
            moves[found] = pack_move(TO_COLUMN, source, column, 1)
            found += columns != 0
            for target in range(COLUMNS):
                moves[found] = pack_move(TO_COLUMN, source, target, 1)
                found += count_that_fits(card, 1, board.top[target])
            moves[found] = pack_move(TO_HOME, source, 0, 1)
            found += goes_home(board, card)
        return found

    cdef inline void make(
        self, const FreeCellBoard* before, Stack* stacks, move_t move, Child* child
    ) noexcept nogil:
        """What `spell` and `assess` do, without summing up the cards that stay where they are."""
        cdef FreeCellBoard* board = <FreeCellBoard*>&child.position
        cdef Stack[KING] saved
        cdef card_t[KING + 1] carried
        cdef int kind = kind_of(move), source = source_of(move), target = target_of(move)
        cdef int count = count_of(move), i
        board[0] = before[0]
        carried[0] = available(board, source)
        saved[0] = stacks[carried[0]]
        if kind == TO_CELL:
            put_in_cell(board, lift(board, source), target)
            stacks[carried[0]] = stacks[NO_CARD]
        elif kind == TO_HOME:
            put_home(board, lift(board, source))
        else:
            if source < FIRST_CELL:
                shift_run(board, source, target, count)
            else:
                put_on_column(board, lift(board, source), target)
            for i in range(count):
                saved[i] = stacks[carried[i]]
                carried[i + 1] = board.under[carried[i]]
            for i in range(count - 1, -1, -1):
                stack_card(&self.weights, stacks, carried[i], carried[i + 1], target)
        cdef AutoHome policy = self.policy(board)
        # Nothing could go by itself before, so only a card just uncovered can start a cascade.
        if kind == TO_HOME or goes_by_itself(board, available(board, source), policy):
            _send_home(board, policy)
        if self.game.gold and solves_itself(board):
            clear_table(board)
        child.step = move
        child.cost = self.move_cost(move, CHARGED * (kind != TO_HOME))
        self.assess_stacked(child, stacks)
        for i in range(count):
            stacks[carried[i]] = saved[i]

    cdef int expand_by_the_rules(self, const Position* position, Child* children) noexcept nogil:
        cdef move_t[MAX_MOVES] moves
        cdef int count = 0, i
        for i in range(self.game.generate(position, moves)):
            (<FreeCellBoard*>&children[count].position)[0] = (<FreeCellBoard*>position)[0]
            self.finish(children + count, moves[i], moves[i], 0)
            count += 1
        return count

    cdef int use_gold(
        self, const Position* position, const Stack* stacks, Child* children
    ) noexcept nogil:
        """Activate the first available gold card, to cash it or to extract a card that is due."""
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef Position active
        cdef move_t[5] uses
        cdef move_t activation = 0
        cdef int count = 0, i
        for i in range(FIRST_CELL + self.game.cell_count):
            if not COLUMNS <= i < FIRST_CELL and is_gold(available(board, i)):
                activation = pack_move(ACTIVATE, i, 0, 1)
        if not activation:
            return 0
        (<FreeCellBoard*>&active)[0] = board[0]
        cdef int cost = self.move_cost(activation, self.game.apply(&active, activation))
        for i in range(4):
            uses[count] = _extraction_of(<FreeCellBoard*>&active, stacks, i)
            count += uses[count] != 0 and self.game.refusal(&active, uses[count]) == NULL
        uses[count] = pack_move(CASH, 0, 0, 1)
        for i in range(count + 1):
            (<FreeCellBoard*>&children[i].position)[0] = (<FreeCellBoard*>&active)[0]
            self.finish(children + i, uses[i], activation | <step_t>uses[i] << 16, cost)
        return count + 1

    cdef void finish(self, Child* child, move_t move, step_t step, int cost) noexcept nogil:
        """Make a step's last move through the rules, on the position that the child holds."""
        cdef FreeCellBoard* board = <FreeCellBoard*>&child.position
        child.step = step
        child.cost = cost + self.move_cost(move, self.game.apply(&child.position, move))
        if not board.gold_active and _send_home(board, self.policy(board)):
            self.game.settle(&child.position)
        self.assess(child)


cdef inline bint _send_home(FreeCellBoard* board, AutoHome policy) noexcept nogil:
    cdef int source = automatic_source(board, policy)
    cdef bint sent = source >= 0
    while source >= 0:
        put_home(board, lift(board, source))
        source = automatic_source(board, policy)
    return sent


cdef move_t _extraction_of(const FreeCellBoard* board, const Stack* stacks, int suit) noexcept nogil:
    """The extraction of a suit's next card, legal or not; 0 if that is in no column."""
    cdef card_t card = card_of(board.home[suit] + 1, suit), below
    cdef int depth = 0
    if board.home[suit] == KING or board.under[card] == IN_CELL:
        return 0
    below = board.under[card]
    while below != NO_CARD:
        below = board.under[below]
        depth += 1
    return extraction(stacks[card].column, depth)
