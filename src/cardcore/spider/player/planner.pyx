"""Plans over face-up cards, each ending where a new card shows.

The search visits positions in order of effort, as Dijkstra's does, and counts only whole levels of
effort. So the search from a plan's next position meets the plan's goal again, and hints cannot go
round in circles. Keep that true: a move's effort and a goal's worth depend on the position alone.
"""

cimport cython
from cpython.mem cimport PyMem_RawFree, PyMem_RawMalloc
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from cardcore.moves cimport DEAL, MAX_MOVES, pack_move, source_of
from cardcore.spider.player.goals cimport DEAL_ROW, TIDY, TURN, WIN, outranks, place_among
from cardcore.spider.player.network cimport Network
from cardcore.spider.player.steps cimport MISFIT, SAME_SUIT, Step, link_of, list_steps
from cardcore.spider.player.tableau cimport Rehash, index_table, rehash, shift
from cardcore.spider.rules cimport height, table_is_clear

from cardcore.arguments import whole_number

cdef enum:
    EDGES_PER_NODE = 16
    DISORDER_PRICE = 1 << 18

# Any win outscores any turn or deal, and those outscore any tidying.
cdef int64_t AIM_APART = 1LL << 40


cdef int _disorder(const SpiderBoard* board, int column_count) noexcept nogil:
    cdef int column, i, link, total = 0
    for column in range(column_count):
        total += 2 * (height(board, column) > 0)
        for i in range(board.start[column] + 1, board.start[column + 1]):
            link = link_of(board.cards[i], board.cards[i - 1])
            total += (link != SAME_SUIT) + 2 * (link == MISFIT)
    return total


cdef Step _easiest_fill(const Tableau* table, const Step* steps, int count) noexcept nogil:
    """Ties go by the column's hash, so that the order of the columns does not matter."""
    cdef Step best = Step(0, LEVELS, False, False)
    cdef int i
    for i in range(count):
        if steps[i].fills and (
            steps[i].effort < best.effort
            or steps[i].effort == best.effort
            and table.columns[source_of(steps[i].move)] >= table.columns[source_of(best.move)]
        ):
            best = steps[i]
    return best


@cython.final
cdef class Planner:
    """Plans for one thread. A search starts no new level once it has seen `budget` positions."""

    def __cinit__(self, SpiderRules rules not None, Network network not None, budget):
        self.rules = rules
        self.judge = Judge(rules, network)
        self.budget = whole_number("budget", budget, 1, 1 << 17)
        self.node_limit = 2 * self.budget + 64
        self.edge_limit = EDGES_PER_NODE * self.node_limit
        # A node that finishes a run takes two slots, and the table must never fill.
        self.slot_mask = (1 << (<object>(2 * self.node_limit + 2)).bit_length()) - 1
        self.nodes = <Node*>PyMem_RawMalloc(self.node_limit * sizeof(Node))
        self.edges = <Edge*>PyMem_RawMalloc((self.edge_limit + MAX_MOVES) * sizeof(Edge))
        self.slots = <uint64_t*>PyMem_RawMalloc((self.slot_mask + 1) * sizeof(uint64_t))
        if self.nodes == NULL or self.edges == NULL or self.slots == NULL:
            raise MemoryError

    def __dealloc__(self):
        PyMem_RawFree(self.nodes)
        PyMem_RawFree(self.edges)
        PyMem_RawFree(self.slots)

    cdef void search(self, const SpiderBoard* seen) noexcept nogil:
        cdef Tableau* root = &self.nodes[0].table
        cdef Goal settled
        cdef int effort = 0, edge
        self.judge.count_unseen(seen)
        memset(self.slots, 0, (self.slot_mask + 1) * sizeof(uint64_t))
        memset(self.queue, -1, sizeof(self.queue))
        memset(&self.best, 0, sizeof(Goal))
        self.best.score = -2 * AIM_APART
        self.node_count = 1
        self.edge_count = self.last_level = self.rivals.count = 0
        self.complete = False
        root.board = seen[0]
        index_table(root, self.rules)
        self.is_new(root.key)
        self.expand(root, 0, 0, 0)
        while self.node_count < self.budget and self.best.aim != WIN:
            if effort == self.last_level:
                self.complete = True
                return
            effort += 1
            edge = self.queue[effort % LEVELS]
            if edge < 0:
                continue
            self.queue[effort % LEVELS] = -1
            settled = self.best
            while edge >= 0:
                if not self.take(self.edges[edge], effort):
                    self.best = settled
                    return
                edge = self.edges[edge].next

    cdef bint take(self, Edge edge, int effort) noexcept nogil:
        """Visit the position that a queued move leads to. False if there is no room."""
        cdef const Tableau* parent = &self.nodes[edge.parent].table
        cdef Rehash after = rehash(parent, edge.move)
        if not self.is_new(after.key):
            return True
        if self.node_count == self.node_limit:
            return False
        cdef int index = self.node_count
        cdef Node* node = &self.nodes[index]
        self.node_count += 1
        node.table = parent[0]
        node.parent, node.move = edge.parent, edge.move
        if shift(&node.table, edge.move, after, self.rules):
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

    cdef void expand(self, const Tableau* table, int node, int effort, int tail) noexcept nogil:
        """Offer the goals that need no search and, if `tail` is 0, queue the other moves."""
        cdef const SpiderBoard* board = &table.board
        cdef Step[MAX_MOVES] steps
        cdef Step fill
        cdef Tableau after
        cdef Edge* edge
        cdef int i, level, count = list_steps(table, self.rules, self.all_splits, steps)
        cdef bint can_turn = False
        for i in range(count):
            level = effort + steps[i].effort
            if steps[i].turns:
                can_turn = True
                after = table[0]
                shift(&after, steps[i].move, rehash(table, steps[i].move), self.rules)
                self.tail[tail] = steps[i].move
                self.offer(&after, TURN, node, level, tail + 1)
            elif tail == 0:
                edge = &self.edges[self.edge_count]
                edge.parent, edge.next, edge.move = node, self.queue[level % LEVELS], steps[i].move
                self.queue[level % LEVELS] = self.edge_count
                self.edge_count += 1
                self.last_level = max(self.last_level, level)

        if board.stock == 0:
            if table_is_clear(board):
                self.offer(table, WIN, node, effort, tail)
            elif self.best.aim == TIDY:
                self.offer(table, TIDY, node, effort, tail)
        elif self.rules.deal_refusal(board) == NULL:
            self.tail[tail] = pack_move(DEAL, 0, 0, 1)
            self.offer(table, DEAL_ROW, node, effort, tail + 1)
        elif not can_turn:
            # Several empty columns would put the deal out of the search's sight, so fill them here.
            # There are as many cards as columns, so some column has one to spare.
            fill = _easiest_fill(table, steps, count)
            if not fill.fills:
                fill = _easiest_fill(table, steps, list_steps(table, self.rules, True, steps))
            after = table[0]
            shift(&after, fill.move, rehash(table, fill.move), self.rules)
            self.tail[tail] = fill.move
            self.expand(&after, node, effort + fill.effort, tail + 1)

    cdef void offer(
        self, const Tableau* table, Aim aim, int node, int effort, int tail
    ) noexcept nogil:
        cdef int columns = self.rules.column_count, value = 0, i
        cdef int64_t score = -<int64_t>EFFORT_PRICE * effort
        cdef Goal* places[2]
        if aim == WIN:
            score += AIM_APART
        elif aim == TIDY:
            score -= AIM_APART + DISORDER_PRICE * _disorder(&table.board, columns)
        else:
            value = self.judge.value(table, aim == DEAL_ROW)
            score += value
        places[0] = &self.best if outranks(score, table.key, &self.best) else NULL
        places[1] = NULL
        if self.keeps_rivals and aim == TURN and score > self.best.score - RIVAL_MARGIN:
            places[1] = place_among(&self.rivals, table, score, columns)
        for i in range(2):
            if places[i] != NULL:
                places[i].table = table[0]
                places[i].aim, places[i].value, places[i].score = aim, value, score
                places[i].node, places[i].tail_length = node, tail
                memcpy(places[i].tail, self.tail, sizeof(self.tail))

    cdef int moves_to(self, const Goal* goal, move_t* moves) noexcept nogil:
        cdef int depth = 0, node = goal.node, i
        while node:
            depth += 1
            node = self.nodes[node].parent
        node = goal.node
        for i in range(depth - 1, -1, -1):
            if i < MAX_PLAN:
                moves[i] = self.nodes[node].move
            node = self.nodes[node].parent
        cdef int length = min(depth + goal.tail_length, MAX_PLAN)
        for i in range(depth, length):
            moves[i] = goal.tail[i - depth]
        return length
