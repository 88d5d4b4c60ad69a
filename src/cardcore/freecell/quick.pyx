"""Classic FreeCell as the first searches for any win see it: judged quickly, by `terms`."""

cimport cython
from libc.stdint cimport uint64_t

from cardcore.cards cimport NO_CARD, card_t, rank_of
from cardcore.freecell.rules cimport (
    AUTO_SAFE, FreeCellBoard, FreeCellRules, Law, available, count_that_fits, due_cards,
    goes_by_itself, goes_home, longest_move, wanted_by,
)
from cardcore.freecell.terms cimport (
    Terms, TermStack, TermTotals, TermView, estimate, leave_cell, leave_column, look_at, open_view,
    reach_card, reach_cell, reach_empty_column,
)
from cardcore.moves cimport (
    FIRST_CELL, TO_CELL, TO_COLUMN, TO_HOME, kind_of, move_t, pack_move, to_empty_column,
)
from cardcore.rules cimport Board
from cardcore.search.bits cimport bit
from cardcore.search.space cimport UNLIMITED, Child, Space, step_t
from cardcore.words cimport lowest_bit

from cardcore.freecell.space import FreeCellSpace

# Once a move improves the estimate this much, a hasty search tries none to an empty place.
cdef enum:
    GOOD_ENOUGH = 100

# The children of a position as they are found.
cdef struct Offers:
    Child* children
    int count
    int best  # The lowest estimate.
    uint64_t wanted  # The cards that would go on an exposed one.
    int cell, column  # The first empty ones, if any.


@cython.final
cdef class QuickSpace(Space):
    """Its steps are FreeCellSpace's. Unless it is complete it is hasty, and leaves out moves that
    seldom help."""

    cdef Space exact
    cdef TermView view
    cdef bint hasty

    def __cinit__(self, FreeCellRules rules not None, dict terms, bint complete=False):
        cdef Terms values
        self.defers, self.complete, self.hasty = True, complete, not complete
        if rules.gold:
            raise ValueError("a quick space knows no gold cards")
        if terms is not None:
            values = terms
            open_view(&self.view, &values, &rules.law)
            self.exact = FreeCellSpace(rules, "verdict", None, True)

    cdef Space for_one_search(self):
        if self.exact is None:
            raise ValueError("a quick space needs its terms")
        cdef QuickSpace twin = QuickSpace.__new__(QuickSpace, self.rules, None, self.complete)
        # Building, spelling and comparing keep no notes, so all searches share one space for them.
        twin.view, twin.exact = self.view, self.exact
        return twin

    cdef void build(self, const Board* parent, Child* child) noexcept nogil:
        self.exact.build(parent, child)

    cdef int spell(self, Board* position, step_t step, move_t* moves) noexcept nogil:
        return self.exact.spell(position, step, moves)

    cdef bint same(self, const Board* one, const Board* other) noexcept nogil:
        return self.exact.same(one, other)

    cdef int move_cost(self, move_t move, int effects) noexcept nogil:
        return kind_of(move) != TO_HOME

    cdef void assess(self, Child* child) noexcept nogil:
        self.exact.assess(child)
        look_at(&self.view, <FreeCellBoard*>&child.position)
        child.estimate = estimate(&self.view, &self.view.totals)

    cdef int expand(self, const Board* position, Child* children) noexcept nogil:
        cdef Offers steps
        steps.children, steps.count = children, 0
        look_at(&self.view, <FreeCellBoard*>position)
        self.try_moves(<FreeCellBoard*>position, &steps)
        return steps.count

    cdef inline void try_moves(self, const FreeCellBoard* board, Offers* steps) noexcept nogil:
        """The legal moves, less those that lead to the `same` position as another, or as now: to a
        second empty cell or column, from cell to cell, and of a whole column to an empty one."""
        cdef const TermTotals* now = &self.view.totals
        cdef int source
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
        cdef const TermStack* stack
        for source in range(self.view.law.columns):
            stack = self.view.stacks + board.top[source]
            movable |= (board.top[source] != NO_CARD) << source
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
            for source in range(FIRST_CELL, FIRST_CELL + self.view.law.cells):
                if available(board, source) != NO_CARD:
                    self.try_cell(board, steps, source)
        if self.hasty and steps.best <= estimate(&self.view, now) - GOOD_ENOUGH:
            return
        while movable and now.cells + now.columns:
            self.try_spaces(board, steps, lowest_bit(movable))
            movable &= movable - 1

    cdef inline void try_spaces(
        self, const FreeCellBoard* board, Offers* steps, int source
    ) noexcept nogil:
        cdef const TermView* view = &self.view
        cdef int cells = view.totals.cells, columns = view.totals.columns, run, count
        cdef card_t card = board.top[source], uncovered
        cdef TermTotals after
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
        self, const FreeCellBoard* board, Offers* steps, int source
    ) noexcept nogil:
        cdef const TermView* view = &self.view
        cdef card_t card = board.top[source], uncovered
        cdef int block = view.stacks[card].block_length, target, count
        cdef int limit = longest_move(&view.law, view.totals.cells, view.totals.columns, False)
        cdef unsigned targets = _columns_taking(&view.law, board, card, min(block, limit))
        cdef TermTotals after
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
        self, const FreeCellBoard* board, Offers* steps, int source
    ) noexcept nogil:
        cdef TermTotals after
        cdef card_t uncovered = leave_column(&self.view, board, source, 1, &after)
        self.offer_home(board, steps, source, &after, uncovered)

    cdef inline void try_cell(
        self, const FreeCellBoard* board, Offers* steps, int source
    ) noexcept nogil:
        cdef const TermView* view = &self.view
        cdef card_t card = available(board, source)
        cdef unsigned targets = 0
        cdef TermTotals after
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
        self, const FreeCellBoard* board, Offers* steps, int source, TermTotals* after,
        card_t uncovered,
    ) noexcept nogil:
        after.sum += self.view.weights.unsafe_home
        self.offer(board, steps, pack_move(TO_HOME, source, 0, 1), after, uncovered)

    cdef inline void offer(
        self, const FreeCellBoard* board, Offers* steps, move_t move, const TermTotals* after,
        card_t uncovered,
    ) noexcept nogil:
        """Judge a move without making it. If automatic play follows, that is only a guess."""
        cdef Child* child = steps.children + steps.count
        cdef bint cascade = goes_by_itself(&self.view.law, board, uncovered, AUTO_SAFE)
        child.step, child.cost = move, kind_of(move) != TO_HOME
        child.estimate = estimate(&self.view, after) + cascade * self.view.weights.cascade
        child.floor, child.group, child.won = 0, 0, False
        steps.count += 1
        steps.best = min(steps.best, child.estimate)


cdef inline unsigned _columns_taking(
    const Law* law, const FreeCellBoard* board, card_t exposed, int run
) noexcept nogil:
    cdef unsigned columns = 0
    cdef int column
    for column in range(law.columns):
        columns |= (count_that_fits(law, exposed, run, board.top[column]) != 0) << column
    return columns
