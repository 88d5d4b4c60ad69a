cimport cython


@cython.final
cdef class Stopwatch:
    # A callable that returns seconds, or None, in which case no time passes.
    cdef object clock
    cdef bint running
    # `seconds` is the latest total; `banked` is the total when the clock read `started`.
    cdef double seconds, banked, started

    # These two call the user's clock, which may raise or do anything else.
    cdef int start(self) except -1
    cdef int read(self) except -1
    # True only if it is known, without calling the clock, that less time has passed.
    cdef bint is_well_short_of(self, double seconds) noexcept
    cdef Stopwatch copy(self)


# A stopped stopwatch that shows `seconds`.
cdef Stopwatch stopwatch_on(object clock, double seconds)
