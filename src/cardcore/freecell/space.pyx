"""FreeCell as the searches see it. Beside each pruning stands why it loses nothing."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from cardcore.cards cimport KING, NO_CARD, card_of, card_t, is_gold, rank_of
from cardcore.freecell.rules cimport (
    AUTO_SAFE, IN_CELL, AutoHome, FreeCellBoard, FreeCellRules, Law, all_home, automatic_source,
    available, charge_for, clear_table, count_that_fits, due_cards, goes_by_itself, goes_home, lift,
    longest_move, put_home, put_in_cell, put_on_column, shift_run, solves_itself, wanted_by,
)
from cardcore.hashing cimport absorb_words, hash_words, scramble
from cardcore.moves cimport (
    ACTIVATE, CASH, EXTRACT, FIRST_CELL, MAX_MOVES, TO_CELL, TO_COLUMN, TO_HOME, count_of,
    extraction, kind_of, move_t, pack_move, source_of, target_of, to_empty_column,
)
from cardcore.points cimport GOLD_POINTS, MOVE_CHARGE
from cardcore.rules cimport CHARGED, Board
from cardcore.search.bits cimport bit
from cardcore.freecell.bound cimport moves_aside
from cardcore.freecell.estimate cimport (
    Stack, Totals, View, Weights, estimate, leave_cell, leave_column, look_at, open_view,
    reach_card, reach_cell, reach_empty_column,
)
from cardcore.search.space cimport MAX_CHILDREN, UNLIMITED, Child, Space, step_t
from cardcore.words cimport lowest_bit

GOALS = ("verdict", "win", "shortest", "score", "gold")

cdef enum Goal:
    VERDICT  # Any win, with no estimates: for a search that will try everything.
    WIN
    SHORTEST
    SCORE  # In charged moves, as if the move bonus had no floor.
    GOLD  # The same with moves free, as they are once the bonus is spent.

# In charged moves: an extraction forgoes the points for cashing.
cdef int EXTRACTION_COST = GOLD_POINTS // MOVE_CHARGE

# Once a move improves the estimate this much, a hasty search tries none to an empty place.
cdef enum:
    GOOD_ENOUGH = 100

# The children of a position as they are found. Quiet ones are judged at once; an eventful one must
# be made first, which waits until the view of the parent is no longer needed.
cdef struct Steps:
    Child* children
    int quiet, eventful
    int best  # The lowest estimate of a quiet one.
    AutoHome policy
    uint64_t wanted  # The cards that would go on an exposed one.
    int cell, column  # The first empty ones, if any.
    step_t eventful_steps[MAX_CHILDREN]


cdef inline bint _has_gold(const FreeCellBoard* board) noexcept nogil:
    return board.golds or board.gold_active


@cython.final
cdef class FreeCellSpace(Space):
    """A step is a move, or a gold card's activation with its use, and the safe moves home after it.

    Unless it is to be complete, it extracts only cards that are due home, and uses each gold card
    as soon as it can: for the best score it may hold one back, and for the shortest win any. If any
    win will do, it also leaves out moves that seldom help.
    """

    cdef FreeCellRules game
    cdef View view
    cdef Goal goal
    cdef bint hasty, hastens_safe_cards, home_is_free

    def __cinit__(self, FreeCellRules rules not None, goal, dict weights, bint complete=False):
        cdef Weights values
        if weights is not None:
            values = weights
            open_view(&self.view, &values, &rules.law)
        self.game, self.view.law = rules, rules.law
        self.defers = True
        self.goal = GOALS.index(goal)
        self.costliest_step = 1 if not rules.gold else EXTRACTION_COST + 1
        self.complete = complete
        self.hasty = not complete and self.goal == WIN
        # In the shortest classic win, unless safe cards go by themselves, every card that does not
        # takes one move home whatever the line: a constant, so it is left out of the cost.
        self.home_is_free = self.goal != SHORTEST or (
            not rules.gold and rules.auto_home != AUTO_SAFE
        )
        self.hastens_safe_cards = self.home_is_free and rules.auto_home != AUTO_SAFE

    cdef Space for_one_search(self):
        cdef FreeCellSpace twin = FreeCellSpace.__new__(
            FreeCellSpace, self.game, GOALS[<int>self.goal], None, self.complete
        )
        twin.view = self.view
        return twin

    cdef inline AutoHome policy(self, const FreeCellBoard* board) noexcept nogil:
        """Which cards go home as part of every step.

        Sending a safe card home keeps a win, and the cheapest. Nothing but an ace could still go on
        it, and that can go home instead. So any line can be played without the card: its own moves
        drop out, runs get shorter, and no fewer cells and columns are empty. More room
        never lowers a run limit, and `is_safe` follows from the building rule, so this holds under
        every Law.

        That fails while gold remains, since an empty cell changes where an extracted card lands,
        and for the shortest gold game, in which auto-solve might have sent the card home for
        nothing.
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

    cdef int spell(self, Board* position, step_t step, move_t* moves) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef int count = 0, source
        while step:
            count = self.follow(position, <move_t>step, moves, count)
            step >>= 16
        while not board.gold_active:
            source = automatic_source(&self.view.law, board, self.policy(board))
            if source < 0:
                break
            count = self.follow(position, pack_move(TO_HOME, source, 0, 1), moves, count)
        return count

    cdef bint same(self, const Board* one, const Board* other) noexcept nogil:
        """The order of cells never matters, and that of columns only to an extraction."""
        cdef const FreeCellBoard* first = <FreeCellBoard*>one
        cdef const FreeCellBoard* second = <FreeCellBoard*>other
        if memcmp(first.under, second.under, sizeof(first.under)):
            return False
        if first.gold_active != second.gold_active:
            return False
        if self.complete and _has_gold(first):
            return memcmp(first.top, second.top, sizeof(first.top)) == 0
        return True

    cdef int lower_bound(self, const Board* position, int enough) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        if self.goal == GOLD:
            return 0
        if _has_gold(board):
            # A win either makes no extraction, so that the bound holds, or pays for one.
            enough = min(enough, EXTRACTION_COST if self.goal == SCORE else 1)
        return moves_aside(&self.view.law, board, enough)

    cdef void build(self, const Board* parent, Child* child) noexcept nogil:
        self.make(parent, child)
        child.won = all_home(<FreeCellBoard*>&child.position)
        child.hash = self.hash_of(<FreeCellBoard*>&child.position)

    cdef inline uint64_t hash_of(self, const FreeCellBoard* board) noexcept nogil:
        cdef uint64_t state = hash_words(board.under, 8) + board.gold_active
        if self.complete and _has_gold(board):
            state = absorb_words(state, board.top, 1)
        return scramble(state)

    cdef int make(self, const Board* parent, Child* child) noexcept nogil:
        """What `spell` does, without writing or checking the moves. Returns the step's cost."""
        cdef FreeCellBoard* board = <FreeCellBoard*>&child.position
        cdef step_t step = child.step
        cdef move_t move = <move_t>step
        cdef int kind = kind_of(move), source = source_of(move), cost = 0
        board[0] = (<FreeCellBoard*>parent)[0]
        if kind > TO_HOME:
            while step:
                cost += self.move_cost(<move_t>step, self.game.apply(&child.position, <move_t>step))
                step >>= 16
            if board.gold_active:
                return cost
        else:
            cost = self.move_cost(move, charge_for(kind))
            if kind == TO_HOME:
                put_home(board, lift(board, source))
            elif kind == TO_CELL:
                put_in_cell(board, lift(board, source), target_of(move))
            elif source >= FIRST_CELL:
                put_on_column(board, lift(board, source), target_of(move))
            else:
                shift_run(board, source, target_of(move), count_of(move))
        # Nothing could go by itself before, so a plain move starts a cascade only at its source.
        if kind >= TO_HOME or goes_by_itself(
            &self.view.law, board, available(board, source), self.policy(board)
        ):
            _send_home(&self.view.law, board, self.policy(board))
        if self.game.gold and solves_itself(board):
            clear_table(board)
        return cost

    cdef void assess(self, Child* child) noexcept nogil:
        child.hash = self.hash_of(<FreeCellBoard*>&child.position)
        self.judge(child)

    cdef inline void judge(self, Child* child) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>&child.position
        look_at(&self.view, board)
        child.estimate = estimate(&self.view, &self.view.totals)
        child.floor, child.group, child.won = self.view.totals.must_move, 0, all_home(board)

    cdef int expand(self, const Board* position, Child* children) noexcept nogil:
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef move_t[MAX_MOVES] moves
        cdef Steps steps
        cdef int i
        if self.goal == VERDICT:
            return self.list_moves(position, children)
        steps.children, steps.quiet, steps.eventful = children, 0, 0
        if board.gold_active or (self.complete and board.golds):
            steps.eventful = self.game.generate(position, moves)
            for i in range(steps.eventful):
                steps.eventful_steps[i] = moves[i]
        else:
            look_at(&self.view, board)
            if not board.golds or self.use_gold(position, &steps):
                self.try_moves(board, &steps)
        children += steps.quiet
        for i in range(steps.eventful):
            children[i].step = steps.eventful_steps[i]
            children[i].cost = self.make(position, children + i)
            self.judge(children + i)
        return steps.quiet + steps.eventful

    cdef int list_moves(self, const Board* position, Child* children) noexcept nogil:
        """The legal moves, less those between cells and to a second empty cell."""
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef move_t[MAX_MOVES] moves
        cdef int cell = 0, count = 0, i
        while cell < self.game.cell_count and board.cells[cell] != NO_CARD:
            cell += 1
        for i in range(self.game.generate(position, moves)):
            children[count].step, children[count].cost = moves[i], 0
            children[count].estimate = children[count].floor = children[count].group = 0
            children[count].won = False
            count += (kind_of(moves[i]) != TO_CELL) | (
                (target_of(moves[i]) == cell) & (source_of(moves[i]) < FIRST_CELL)
            )
        return count

    cdef inline void try_moves(self, const FreeCellBoard* board, Steps* steps) noexcept nogil:
        """The legal moves, less those that lead to the `same` position as another, or as now: to a
        second empty cell or column, from cell to cell, and of a whole column to an empty one."""
        cdef const Totals* now = &self.view.totals
        cdef int source
        steps.policy = self.policy(board)
        steps.wanted = wanted_by(&self.view.law, now.tops)
        steps.cell = steps.column = 0
        steps.best = UNLIMITED
        while now.cells and board.cells[steps.cell] != NO_CARD:
            steps.cell += 1
        while now.columns and board.top[steps.column] != NO_CARD:
            steps.column += 1
        # Sets of columns are masks, so that the loops below seldom mispredict a branch.
        cdef uint64_t due = due_cards(board)
        cdef unsigned movable = 0, building = 0, homing = 0
        cdef const Stack* stack
        for source in range(self.view.law.columns):
            stack = self.view.stacks + board.top[source]
            movable |= (stack.head != NO_CARD) << source
            building |= (
                steps.wanted & (stack.cards ^ self.view.stacks[stack.under_head].cards) != 0
            ) << source
            homing |= (due >> board.top[source] & 1) << source
        building &= movable
        homing &= movable
        while building:
            self.try_building(board, steps, lowest_bit(building))
            building &= building - 1
        while homing:
            self.try_home(board, steps, lowest_bit(homing))
            homing &= homing - 1
        if now.columns or now.in_cells & (steps.wanted | due):
            for source in range(FIRST_CELL, FIRST_CELL + self.game.cell_count):
                if available(board, source) != NO_CARD and not is_gold(available(board, source)):
                    self.try_cell(board, steps, source)
        if self.hasty and steps.best <= estimate(&self.view, now) - GOOD_ENOUGH:
            return
        while movable and now.cells + now.columns:
            self.try_spaces(board, steps, lowest_bit(movable))
            movable &= movable - 1

    cdef inline void try_spaces(
        self, const FreeCellBoard* board, Steps* steps, int source
    ) noexcept nogil:
        cdef const View* view = &self.view
        cdef int cells = view.totals.cells, columns = view.totals.columns, run, count
        cdef card_t card = board.top[source], uncovered
        cdef Totals after
        if cells:
            uncovered = leave_column(view, board, source, 1, &after)
            reach_cell(view, board, card, &after)
            self.offer(board, steps, pack_move(TO_CELL, source, steps.cell, 1), &after, uncovered)
        if columns:
            run = view.stacks[card].block_length - (view.stacks[card].under_head == NO_CARD)
            for count in range(
                max(1, run * self.hasty),
                min(run, longest_move(&view.law, cells, columns, True)) + 1,
            ):
                uncovered = leave_column(view, board, source, count, &after)
                reach_empty_column(view, board, card, count, &after)
                self.offer(
                    board, steps, to_empty_column(source, steps.column, count), &after, uncovered
                )

    cdef inline void try_building(
        self, const FreeCellBoard* board, Steps* steps, int source
    ) noexcept nogil:
        cdef const View* view = &self.view
        cdef card_t card = board.top[source], uncovered
        cdef int block = view.stacks[card].block_length, target, count
        cdef int limit = longest_move(&view.law, view.totals.cells, view.totals.columns, False)
        cdef unsigned targets = _columns_taking(&view.law, board, card, min(block, limit))
        cdef Totals after
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            count = rank_of(board.top[target]) - rank_of(card)
            uncovered = leave_column(view, board, source, count, &after)
            if count == block or not self.hasty or goes_home(board, uncovered):
                reach_card(view, board, card, count, target, &after)
                self.offer(
                    board, steps, pack_move(TO_COLUMN, source, target, count), &after, uncovered
                )

    cdef inline void try_home(
        self, const FreeCellBoard* board, Steps* steps, int source
    ) noexcept nogil:
        cdef Totals after
        cdef card_t uncovered = leave_column(&self.view, board, source, 1, &after)
        self.offer_home(board, steps, source, &after, uncovered)

    cdef inline void try_cell(
        self, const FreeCellBoard* board, Steps* steps, int source
    ) noexcept nogil:
        cdef const View* view = &self.view
        cdef card_t card = available(board, source)
        cdef unsigned targets = 0
        cdef Totals after
        if steps.wanted & bit(card):
            targets = _columns_taking(&view.law, board, card, 1)
        if view.totals.columns and not (self.hasty and view.totals.cells > 1):
            leave_cell(view, board, card, &after)
            reach_empty_column(view, board, card, 1, &after)
            self.offer(board, steps, to_empty_column(source, steps.column, 1), &after, NO_CARD)
        while targets:
            leave_cell(view, board, card, &after)
            reach_card(view, board, card, 1, lowest_bit(targets), &after)
            self.offer(
                board, steps, pack_move(TO_COLUMN, source, lowest_bit(targets), 1), &after, NO_CARD
            )
            targets &= targets - 1
        if goes_home(board, card):
            leave_cell(view, board, card, &after)
            self.offer_home(board, steps, source, &after, NO_CARD)

    cdef inline void offer_home(
        self, const FreeCellBoard* board, Steps* steps, int source, Totals* after, card_t uncovered
    ) noexcept nogil:
        if self.goal == WIN:
            after.sum += self.view.weights.unsafe_home
            self.offer(board, steps, pack_move(TO_HOME, source, 0, 1), after, uncovered)
        else:
            _add_eventful(steps, pack_move(TO_HOME, source, 0, 1))

    cdef inline void offer(
        self, const FreeCellBoard* board, Steps* steps, move_t move, const Totals* after,
        card_t uncovered,
    ) noexcept nogil:
        """Judge a move without making it. If automatic play follows that is only a guess, which is
        good enough when any win will do."""
        cdef Child* child = steps.children + steps.quiet
        cdef bint cascade = goes_by_itself(&self.view.law, board, uncovered, steps.policy)
        if self.goal != WIN and (cascade or after.unsorted == 0):
            _add_eventful(steps, move)
            return
        child.step, child.cost = move, self.goal != GOLD and charge_for(kind_of(move))
        child.estimate = estimate(&self.view, after) + cascade * self.view.weights.cascade
        child.floor, child.group, child.won = after.must_move, 0, False
        steps.quiet += 1
        steps.best = min(steps.best, child.estimate)

    cdef bint use_gold(self, const Board* position, Steps* steps) noexcept nogil:
        """Add the uses of the available gold cards. True if other moves are worth trying too."""
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef int source, last = 0, count = 0
        for source in range(FIRST_CELL + self.game.cell_count):
            if is_gold(available(board, source)):
                last, count = source, count + 1
                if self.goal == SCORE:
                    self.activate(position, steps, source)
        if count and self.goal != SCORE:
            self.activate(position, steps, last)
        return count == 0 or self.goal == SHORTEST or (self.goal == SCORE and count == 1)

    cdef void activate(self, const Board* position, Steps* steps, int source) noexcept nogil:
        """Cash that gold card, or extract a card that is due home."""
        cdef const FreeCellBoard* board = <FreeCellBoard*>position
        cdef Board active
        cdef move_t activation = pack_move(ACTIVATE, source, 0, 1), use
        cdef int i
        (<FreeCellBoard*>&active)[0] = board[0]
        self.game.apply(&active, activation)
        for i in range(4):
            use = _extraction_of(<FreeCellBoard*>&active, self.view.stacks, i)
            if use and self.game.refusal(&active, use) == NULL:
                _add_eventful(steps, activation | <step_t>use << 16)
        _add_eventful(steps, activation | <step_t>pack_move(CASH, 0, 0, 1) << 16)


cdef inline unsigned _columns_taking(
    const Law* law, const FreeCellBoard* board, card_t exposed, int run
) noexcept nogil:
    cdef unsigned columns = 0
    cdef int column
    for column in range(law.columns):
        columns |= (count_that_fits(law, exposed, run, board.top[column]) != 0) << column
    return columns


cdef inline void _add_eventful(Steps* steps, step_t step) noexcept nogil:
    steps.eventful_steps[steps.eventful] = step
    steps.eventful += 1


cdef inline void _send_home(const Law* law, FreeCellBoard* board, AutoHome policy) noexcept nogil:
    cdef int source = automatic_source(law, board, policy)
    while source >= 0:
        put_home(board, lift(board, source))
        source = automatic_source(law, board, policy)


cdef move_t _extraction_of(
    const FreeCellBoard* board, const Stack* stacks, int suit
) noexcept nogil:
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
