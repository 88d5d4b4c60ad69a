# The search over face-up cards. docs/fair-player.md argues why following its plans always ends.
cimport cython
from libc.stdint cimport int32_t, uint64_t

from cardcore.moves cimport move_t
from cardcore.player.network cimport Judge
from cardcore.player.table cimport Table
from cardcore.spider cimport SpiderBoard, SpiderRules

cdef enum:
    MAX_EFFORT = 256  # No plan takes more, and every move takes at least 1.
    MAX_TAIL = 32
    MAX_PLAN = MAX_EFFORT + MAX_TAIL


# What a plan ends in.
cdef enum Aim:
    TIDY
    TURN
    DEAL_ROW
    WIN


cdef struct Node:
    Table table
    int32_t parent
    move_t move


# A move that waits in the queue. `next` links those of equal effort.
cdef struct Edge:
    int32_t parent, next
    move_t move


# The end of a plan: a node of the search, and the moves that follow it without search.
cdef struct Goal:
    Table table
    Aim aim
    int score, node, tail_length
    move_t tail[MAX_TAIL]


@cython.final
cdef class Planner:
    cdef SpiderRules rules
    cdef Judge judge
    cdef int budget, node_limit, edge_limit, slot_mask
    cdef Node* nodes
    cdef Edge* edges
    cdef uint64_t* slots
    cdef int node_count, edge_count
    cdef int32_t queue[MAX_EFFORT]
    cdef Goal best
    cdef move_t tail[MAX_TAIL]
    # Whether the last search met every position that face-up moves can reach.
    cdef bint complete
    cdef readonly long long visited
    cdef int efforts[4][3]
    cdef int price
    cdef public int noise
    cdef uint64_t salt

    # Search from a masked board, leaving the answer in `best`.
    cdef void search(self, const SpiderBoard* seen) noexcept nogil
    # Write the moves to a goal of the last search, at most MAX_PLAN, and return their number.
    cdef int moves_to(self, const Goal* goal, move_t* moves) noexcept nogil

    cdef bint take(self, Edge edge, int effort) noexcept nogil
    cdef bint is_new(self, uint64_t key) noexcept nogil
    cdef void expand(self, const Table* table, int node, int effort, int tail) noexcept nogil
    cdef inline void enqueue(self, int node, move_t move, int effort) noexcept nogil
    cdef void fill(self, const Table* table, int node, int effort, int tail) noexcept nogil
    cdef void offer(
        self, const Table* table, Aim aim, int node, int effort, int tail
    ) noexcept nogil
