# Memory for many games.
from cpython.mem cimport PyMem_RawCalloc


cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch_to_write(address) __builtin_prefetch(address, 1)
    #else
    #define prefetch_to_write(address) ((void)(address))
    #endif
    """
    # Ask for memory that will soon be written. Any address will do.
    void prefetch_to_write(const void* address) noexcept nogil


cdef inline void* zeroed(size_t count, size_t size) except NULL:
    # For PyMem_RawFree.
    cdef void* room = PyMem_RawCalloc(count, size)
    if room == NULL:
        raise MemoryError
    return room
