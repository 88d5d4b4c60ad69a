# The search over face-up cards. docs/fair-player.md argues why following its plans always ends.
cimport cython
from libc.stdint cimport int32_t, uint64_t

from cardcore.moves cimport move_t
from cardcore.spider.player.goals cimport MAX_TAIL, Aim, Goal, Rivals
from cardcore.spider.player.network cimport Judge
from cardcore.spider.player.tableau cimport Tableau
from cardcore.spider.rules cimport SpiderBoard, SpiderRules

cdef enum:
    LEVELS = 32  # The queue is a ring of levels of effort. No move takes as much.
    MAX_PLAN = 256
    # What a unit of effort takes off a goal's value. It keeps plans short.
    EFFORT_PRICE = 100
    # How far a turn may score below the best goal and still be its rival.
    RIVAL_MARGIN = 30000


cdef struct Node:
    Tableau table
    int32_t parent
    move_t move


# A move that waits in the queue. `next` links those of one level.
cdef struct Edge:
    int32_t parent, next
    move_t move


@cython.final
cdef class Planner:
    cdef SpiderRules rules
    cdef Judge judge
    cdef int budget, node_limit, edge_limit, slot_mask
    cdef Node* nodes
    cdef Edge* edges
    cdef uint64_t* slots
    cdef int node_count, edge_count, last_level
    cdef int32_t queue[LEVELS]
    cdef move_t tail[MAX_TAIL]

    # Whether to try every split of a run, and whether to keep `rivals`.
    cdef bint all_splits, keeps_rivals
    # What the last search found, and whether it ran out of positions within its budget.
    cdef Goal best
    cdef Rivals rivals
    cdef bint complete

    # Search from a masked board.
    cdef void search(self, const SpiderBoard* seen) noexcept nogil
    # Write the moves to a goal of the last search, or the first MAX_PLAN. Returns their number.
    cdef int moves_to(self, const Goal* goal, move_t* moves) noexcept nogil

    cdef bint take(self, Edge edge, int effort) noexcept nogil
    cdef bint is_new(self, uint64_t key) noexcept nogil
    cdef void expand(self, const Tableau* table, int node, int effort, int tail) noexcept nogil
    cdef void offer(
        self, const Tableau* table, Aim aim, int node, int effort, int tail
    ) noexcept nogil
