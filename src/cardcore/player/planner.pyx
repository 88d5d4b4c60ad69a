"""Plans over face-up cards, each ending where a new card shows.

The search visits positions in order of effort, as Dijkstra's does, and counts only whole levels of
effort. So the search from a plan's next position meets the plan's goal again, and hints cannot go
round in circles. Keep that true: a move's effort and a goal's worth depend on the position alone.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.string cimport memset

from cardcore.moves cimport DEAL, MAX_MOVES, move_object, pack_move, source_of
from cardcore.player.network cimport VALUE_LIMIT, Network
from cardcore.player.steps cimport BARE_TABLE, MISFIT, SAME_SUIT, Step, link_of, list_steps
from cardcore.player.table cimport Rehash, index_table, rehash, shift
from cardcore.rules cimport Position
from cardcore.spider cimport height, table_is_clear

from cardcore.arguments import whole_number
from cardcore.errors import BoardError

AIMS = ("tidy", "turn", "deal", "win")

cdef enum:
    WIN_SCORE = 4 * VALUE_LIMIT
    TIDY_SCORE = -4 * VALUE_LIMIT
    DISORDER_PRICE = 1 << 18
    EDGES_PER_NODE = 24
    # Queued in place of the moves that split a run. They are many, and seldom reached.
    SPLITS = 0

import os
EFF = [int(x) for x in os.environ.get("EFF", "5,6,8,1,3,4,1,1,1,1,2,3").split(",")]
PRICE = int(os.environ.get("PRICE", 200))


cdef int _disorder(const SpiderBoard* board, int column_count) noexcept nogil:
    cdef int column, i, link, total = 0
    for column in range(column_count):
        total += 2 * (height(board, column) > 0)
        for i in range(board.start[column] + 1, board.start[column + 1]):
            link = link_of(board.cards[i], board.cards[i - 1])
            total += (link != SAME_SUIT) + 2 * (link == MISFIT)
    return total


@cython.final
cdef class Planner:
    """Plans for one thread. A search starts no new level once it has seen `budget` positions."""

    def __cinit__(self, SpiderRules rules not None, Network network not None, budget):
        self.rules = rules
        self.judge = Judge(rules, network)
        self.budget = whole_number("budget", budget, 1, 1 << 20)
        self.node_limit = 2 * self.budget + 64
        self.edge_limit = EDGES_PER_NODE * self.node_limit
        self.slot_mask = (1 << (2 * <object>self.node_limit).bit_length()) - 1
        self.nodes = <Node*>PyMem_RawMalloc(self.node_limit * sizeof(Node))
        self.edges = <Edge*>PyMem_RawMalloc((self.edge_limit + MAX_MOVES) * sizeof(Edge))
        self.slots = <uint64_t*>PyMem_RawMalloc((self.slot_mask + 1) * sizeof(uint64_t))
        if self.nodes == NULL or self.edges == NULL or self.slots == NULL:
            raise MemoryError
        for i in range(12):
            self.efforts[i // 3][i % 3] = EFF[i]
        self.price = PRICE

    def __dealloc__(self):
        PyMem_RawFree(self.nodes)
        PyMem_RawFree(self.edges)
        PyMem_RawFree(self.slots)

    cdef void search(self, const SpiderBoard* seen) noexcept nogil:
        cdef Goal settled
        cdef int effort, edge
        self.judge.survey(seen)
        memset(self.slots, 0, (self.slot_mask + 1) * sizeof(uint64_t))
        memset(self.queue, -1, sizeof(self.queue))
        self.nodes[0].table.board = seen[0]
        index_table(&self.nodes[0].table, self.rules)
        self.is_new(self.nodes[0].table.key)
        self.node_count, self.edge_count = 1, 0
        self.best.score = 2 * TIDY_SCORE
        self.best.aim, self.best.node, self.best.tail_length = TIDY, 0, 0
        self.complete = True
        self.expand(&self.nodes[0].table, 0, 0, 0)
        for effort in range(1, MAX_EFFORT):
            edge = self.queue[effort]
            if edge < 0:
                continue
            if self.node_count >= self.budget or self.best.aim == WIN:
                self.complete = False
                break
            settled = self.best
            while edge >= 0 and self.take(self.edges[edge], effort):
                edge = self.edges[edge].next
            if edge >= 0:
                self.best, self.complete = settled, False
                break
        self.visited += self.node_count

    cdef bint take(self, Edge edge, int effort) noexcept nogil:
        """Visit the position that a queued move leads to. False if there is no room."""
        cdef const Table* parent = &self.nodes[edge.parent].table
        cdef Step[MAX_MOVES] steps
        cdef int i, cost
        if edge.move == SPLITS:
            for i in range(list_steps(parent, self.rules, True, steps)):
                cost = self.efforts[SAME_SUIT][steps[i].lands] - self.efforts[SAME_SUIT][SAME_SUIT]
                self.enqueue(edge.parent, steps[i].move, effort + 1 + cost)
            return self.edge_count <= self.edge_limit
        cdef Rehash after = rehash(parent, edge.move)
        if not self.is_new(after.key):
            return True
        if self.node_count == self.node_limit:
            return False
        cdef int index = self.node_count
        cdef Node* node = &self.nodes[index]
        node.table, node.parent, node.move = parent[0], edge.parent, edge.move
        cdef bint turns = shift(&node.table, edge.move, after, self.rules)
        self.node_count += 1
        if turns:
            self.offer(&node.table, TURN, index, effort, 0)
        elif node.table.key == after.key or self.is_new(node.table.key):
            self.expand(&node.table, index, effort, 0)
        return self.edge_count <= self.edge_limit

    cdef bint is_new(self, uint64_t key) noexcept nogil:
        cdef int slot = key & self.slot_mask
        while self.slots[slot]:
            if self.slots[slot] == key:
                return False
            slot = (slot + 1) & self.slot_mask
        self.slots[slot] = key
        return True

    cdef inline void enqueue(self, int node, move_t move, int effort) noexcept nogil:
        cdef Edge* edge = &self.edges[self.edge_count]
        if effort < MAX_EFFORT:
            edge.parent, edge.next, edge.move = node, self.queue[effort], move
            self.queue[effort] = self.edge_count
            self.edge_count += 1

    cdef void expand(self, const Table* table, int node, int effort, int tail) noexcept nogil:
        """Offer the goals that need no search and, if `tail` is 0, queue the other moves."""
        cdef const SpiderBoard* board = &table.board
        cdef Step[MAX_MOVES] steps
        cdef Table after
        cdef move_t move
        cdef int i, cost, count = list_steps(table, self.rules, False, steps)
        cdef bint can_turn = False
        for i in range(count):
            move, cost = steps[i].move, self.efforts[steps[i].leaves][steps[i].lands]
            if steps[i].turns:
                can_turn = True
                after = table[0]
                shift(&after, move, rehash(table, move), self.rules)
                self.tail[tail] = move
                self.offer(&after, TURN, node, effort + cost, tail + 1)
            elif tail == 0:
                self.enqueue(node, move, effort + cost)
        if tail == 0:
            self.enqueue(node, SPLITS, effort + self.efforts[SAME_SUIT][SAME_SUIT] - 1)

        if board.stock == 0:
            if table_is_clear(board):
                self.offer(table, WIN, node, effort, tail)
            elif self.best.aim == TIDY:
                self.offer(table, TIDY, node, effort, tail)
        elif self.rules.deal_refusal(board) == NULL:
            self.tail[tail] = pack_move(DEAL, 0, 0, 1)
            self.offer(table, DEAL_ROW, node, effort, tail + 1)
        elif not can_turn:
            self.fill(table, node, effort, tail)

    cdef void fill(self, const Table* table, int node, int effort, int tail) noexcept nogil:
        """Fill an empty column at the least effort: many would put the deal out of sight."""
        cdef Step[MAX_MOVES] steps
        cdef Table after = table[0]
        cdef uint64_t column, chosen = 0
        cdef move_t move = 0
        cdef int i, cost, splits, least = MAX_EFFORT
        for splits in range(2):
            for i in range(list_steps(table, self.rules, splits, steps)):
                if steps[i].lands == BARE_TABLE and steps[i].leaves != BARE_TABLE:
                    cost = self.efforts[steps[i].leaves][BARE_TABLE]
                    column = table.columns[source_of(steps[i].move)]
                    if cost < least or cost == least and column > chosen:
                        move, least, chosen = steps[i].move, cost, column
            if least < MAX_EFFORT:
                break
        self.tail[tail] = move
        shift(&after, move, rehash(table, move), self.rules)
        self.expand(&after, node, effort + least, tail + 1)

    cdef void offer(
        self, const Table* table, Aim aim, int node, int effort, int tail
    ) noexcept nogil:
        cdef int score = -self.price * effort, i
        if aim == WIN:
            score += WIN_SCORE
        elif aim == TIDY:
            score += TIDY_SCORE - DISORDER_PRICE * _disorder(&table.board, self.rules.column_count)
        else:
            score += self.judge.value(table, aim == DEAL_ROW)
        if score > self.best.score:
            self.best.table, self.best.aim, self.best.score = table[0], aim, score
            self.best.node, self.best.tail_length = node, tail
            for i in range(tail):
                self.best.tail[i] = self.tail[i]

    cdef int moves_to(self, const Goal* goal, move_t* moves) noexcept nogil:
        cdef int length = 0, node = goal.node, i
        while node:
            length += 1
            node = self.nodes[node].parent
        node = goal.node
        for i in range(length - 1, -1, -1):
            moves[i] = self.nodes[node].move
            node = self.nodes[node].parent
        for i in range(goal.tail_length):
            moves[length + i] = goal.tail[i]
        return length + goal.tail_length


def plan(SpiderRules rules not None, Network network not None, layout, budget):
    """Which of `AIMS` is best, and the way there: each move with the `Layout` that it leaves.

    The layout's hidden cards are masked before the planner is given it.
    """
    cdef Position position
    cdef move_t[MAX_PLAN] moves
    cdef int i
    rules.arrange(&position, layout.as_seen())
    rules.settle(&position)
    if rules.shows_unknown_card(&position):
        raise BoardError("a face-down card is exposed, so it has turned up")
    cdef Planner planner = Planner(rules, network, budget)
    with nogil:
        planner.search(<SpiderBoard*>&position)
    steps = []
    for i in range(planner.moves_to(&planner.best, moves)):
        rules.apply(&position, moves[i])
        steps.append((move_object(moves[i]), rules.layout(&position)))
    return AIMS[<int>planner.best.aim], steps
