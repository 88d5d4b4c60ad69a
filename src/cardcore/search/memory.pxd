# All that a search allocates comes out of an Allowance, which one thread uses at a time.
cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy


@cython.final
cdef class Allowance:
    cdef readonly int64_t left


cdef inline void* take(Allowance allowance, size_t size) noexcept nogil:
    # NULL when the allowance, or the machine, has no room.
    cdef void* block = malloc(size) if <int64_t>size <= allowance.left else NULL
    if block != NULL:
        allowance.left -= size
    return block


cdef inline void give_back(Allowance allowance, void* block, size_t size) noexcept nogil:
    if block != NULL:
        free(block)
        allowance.left += size


cdef enum:
    SHELF_BITS = 9
    SHELF = 1 << SHELF_BITS


# Records of one size, numbered in the order of arrival. They never move, and growing copies none.
cdef struct Store:
    char** shelves
    uint32_t count, shelf_capacity
    size_t record_size


cdef inline void* record_at(const Store* store, uint32_t index) noexcept nogil:
    return store.shelves[index >> SHELF_BITS] + (index & (SHELF - 1)) * store.record_size


cdef inline bint _add_shelf(Store* store, Allowance allowance) noexcept nogil:
    cdef uint32_t used = store.count >> SHELF_BITS, capacity = 4 * used + 16
    cdef char** shelves
    if store.count >> 31:
        return False
    if used == store.shelf_capacity:
        shelves = <char**>take(allowance, capacity * sizeof(char*))
        if shelves == NULL:
            return False
        if used:
            memcpy(shelves, store.shelves, used * sizeof(char*))
        give_back(allowance, store.shelves, used * sizeof(char*))
        store.shelves, store.shelf_capacity = shelves, capacity
    store.shelves[used] = <char*>take(allowance, SHELF * store.record_size)
    return store.shelves[used] != NULL


cdef inline void* new_record(Store* store, Allowance allowance) noexcept nogil:
    # NULL when there is no room.
    if store.count & (SHELF - 1) == 0 and not _add_shelf(store, allowance):
        return NULL
    store.count += 1
    return record_at(store, store.count - 1)


cdef inline void* new_records(Store* store, Allowance allowance, uint32_t count) noexcept nogil:
    # From 1 to SHELF records side by side. It skips the end of a shelf that is too short for them.
    if (store.count & (SHELF - 1)) + count > SHELF:
        store.count = (store.count | (SHELF - 1)) + 1
    cdef void* first = new_record(store, allowance)
    if first != NULL:
        store.count += count - 1
    return first


cdef inline void empty_store(Store* store, Allowance allowance) noexcept nogil:
    cdef uint32_t shelf
    for shelf in range((store.count + SHELF - 1) >> SHELF_BITS):
        give_back(allowance, store.shelves[shelf], SHELF * store.record_size)
    give_back(allowance, store.shelves, store.shelf_capacity * sizeof(char*))
    store.shelves = NULL
    store.count = store.shelf_capacity = 0
