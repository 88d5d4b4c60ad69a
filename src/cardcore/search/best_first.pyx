"""Best-first search that forgets nothing, so that running out of positions is a proof."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

from cardcore.rules cimport Position
from cardcore.search.base cimport EXHAUSTED, FOUND, FULL, PAUSED, Link, Progress, Search
from cardcore.search.heap cimport Heap, empty_heap, pop_key, push_key, reserve_keys
from cardcore.search.memory cimport new_record, record_at
from cardcore.search.space cimport NO_STEP, UNLIMITED, Child
from cardcore.search.table cimport (
    Table, empty_table, entry_for, first_slot, may_hold, next_slot, record_in, reserve_slots,
)


# A record is a Node, then as many bytes of a Position as the family uses.
cdef struct Node:
    Link link
    int cost
    int bound  # SUPERSEDED once a cheaper way to the position is known.

cdef enum:
    SUPERSEDED = -1
    # The cheapest-first order has 12 bits of cost and bound, then 20 of the estimate.
    ESTIMATE_BITS = 20
    HIGHEST_TOTAL = 4095


cdef inline Position* _position(Node* node) noexcept nogil:
    return <Position*>(node + 1)


@cython.final
@cython.no_gc_clear
cdef class BestFirst(Search):
    """Expands the position with the least estimate plus `cost_weight` times its cost so far.

    It visits each position once, so EXHAUSTED with no ceiling proves that a complete space holds no
    win. With `cheapest` it is A* instead, and EXHAUSTED proves that none is below the ceiling.
    """

    cdef Table table
    cdef Heap heap
    cdef int cost_weight
    cdef bint cheapest

    def __cinit__(self, space, game, allowance, int cost_weight=0, bint cheapest=False):
        self.cost_weight, self.cheapest = cost_weight, cheapest
        self.proves = self.space.complete
        self.trail.record_size = sizeof(Node) + self.space.rules.size

    def __dealloc__(self):
        if self.allowance is not None:
            self.release()

    cdef void release(self) noexcept nogil:
        empty_table(&self.table, self.allowance)
        empty_heap(&self.heap, self.allowance)
        Search.release(self)

    cdef Progress run(self, int64_t until, int ceiling) noexcept nogil:
        cdef Child* child = self.children
        cdef Node* node
        cdef uint32_t parent
        cdef int count, i
        cdef bint found = False
        if self.trail.count == 0:
            child.step = NO_STEP
            if not (self.reserve(1) and self.add(child, 0, 0, ceiling)):
                return FULL
        while self.heap.count:
            if self.positions >= until:
                return PAUSED
            parent = ~<uint32_t>pop_key(&self.heap)
            node = <Node*>record_at(&self.trail, parent)
            if node.bound == SUPERSEDED or node.cost + node.bound >= ceiling:
                continue
            self.positions += 1
            count = self.space.expand(_position(node), self.children)
            if not self.reserve(count):
                return FULL
            for i in range(count):
                child = self.children + i
                if not child.won:
                    if not self.add(child, parent, node.cost + child.cost, ceiling):
                        return FULL
                elif node.cost + child.cost < ceiling:
                    ceiling = self.cost = node.cost + child.cost
                    self.win.parent, self.win.step = parent, child.step
                    found = True
            if found:
                return FOUND
        return EXHAUSTED

    cdef inline bint reserve(self, int count) noexcept nogil:
        return (
            reserve_slots(&self.table, self.allowance, count)
            and reserve_keys(&self.heap, self.allowance, count)
        )

    cdef inline bint add(self, Child* child, uint32_t parent, int cost, int ceiling) noexcept nogil:
        """Queue a child unless it is known or hopeless. False when memory has run out."""
        cdef size_t slot = first_slot(&self.table, child.hash)
        cdef Node* known = NULL
        cdef Node* node
        while self.table.slots[slot]:
            if may_hold(self.table.slots[slot], child.hash):
                node = <Node*>record_at(&self.trail, record_in(self.table.slots[slot]))
                if self.space.same(_position(node), &child.position):
                    if not self.cheapest or node.cost <= cost:
                        return True
                    known = node
                    break
            slot = next_slot(&self.table, slot)

        cdef int bound = 0
        cdef int64_t priority = UNLIMITED + child.estimate + <int64_t>self.cost_weight * cost
        if self.cheapest:
            bound = known.bound if known else self.space.lower_bound(&child.position, ceiling - cost)
            if cost + bound >= ceiling:
                return True
            priority = <int64_t>min(cost + bound, <int>HIGHEST_TOTAL) << ESTIMATE_BITS | max(
                0, min(child.estimate + (1 << ESTIMATE_BITS - 1), (1 << ESTIMATE_BITS) - 1)
            )
        # A cheaper way gets a node of its own: its columns may lie in another order than the old
        # node's, whose descendants name them.
        node = <Node*>new_record(&self.trail, self.allowance)
        if node == NULL:
            return False
        if known:
            known.bound = SUPERSEDED
        else:
            self.table.count += 1
        node.link.parent, node.link.step, node.cost, node.bound = parent, child.step, cost, bound
        memcpy(_position(node), &child.position, self.trail.record_size - sizeof(Node))
        self.table.slots[slot] = entry_for(child.hash, self.trail.count - 1)
        # Among equals, the newest comes first.
        push_key(&self.heap, <uint64_t>priority << 32 | <uint32_t>~(self.trail.count - 1))
        return True
