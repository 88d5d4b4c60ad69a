# An index from hashes to record numbers, by linear probing. It loses nothing. A slot holds the
# hash's upper half and the record's number plus one; the caller compares the records themselves.
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from cardcore.search.memory cimport Allowance, give_back, take


cdef struct Table:
    uint64_t* slots
    size_t count, capacity
    int shift  # A hash shifted right by this is its first slot, so growing keeps the slots' order.


cdef inline size_t first_slot(const Table* table, uint64_t hash) noexcept nogil:
    return hash >> table.shift


cdef inline size_t next_slot(const Table* table, size_t slot) noexcept nogil:
    return (slot + 1) & (table.capacity - 1)


cdef inline bint may_hold(uint64_t entry, uint64_t hash) noexcept nogil:
    return (entry ^ hash) >> 32 == 0


cdef inline uint32_t record_in(uint64_t entry) noexcept nogil:
    return <uint32_t>entry - 1


cdef inline uint64_t entry_for(uint64_t hash, uint32_t record) noexcept nogil:
    return hash >> 32 << 32 | (record + 1)


cdef inline bint reserve_slots(Table* table, Allowance allowance, size_t more) noexcept nogil:
    return 2 * (table.count + more) <= table.capacity or _grow(table, allowance, more)


cdef inline bint _grow(Table* table, Allowance allowance, size_t more) noexcept nogil:
    cdef Table grown = table[0]
    cdef size_t i, slot
    grown.shift = table.shift - (2 if table.shift > 44 else 1) if table.capacity else 55
    grown.capacity = <size_t>1 << (64 - grown.shift)
    grown.slots = <uint64_t*>take(allowance, grown.capacity * 8) if grown.shift >= 32 else NULL
    if grown.slots == NULL:
        # A crowded table is slower, but lets the search use the rest of its memory.
        return 8 * (table.count + more) <= 7 * table.capacity
    memset(grown.slots, 0, grown.capacity * 8)
    for i in range(table.capacity):
        if table.slots[i]:
            slot = first_slot(&grown, table.slots[i])
            while grown.slots[slot]:
                slot = next_slot(&grown, slot)
            grown.slots[slot] = table.slots[i]
    give_back(allowance, table.slots, table.capacity * 8)
    table[0] = grown
    return True


cdef inline void empty_table(Table* table, Allowance allowance) noexcept nogil:
    give_back(allowance, table.slots, table.capacity * 8)
    table.slots = NULL
    table.count = table.capacity = 0
