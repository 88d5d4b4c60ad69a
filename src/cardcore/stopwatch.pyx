"""Time played, by whatever clock the user gave. It never runs backwards."""

cimport cython
from libc.math cimport fabs

from cardcore.errors import SolitaireError


cdef double _now(clock) except? -1:
    cdef double seconds
    reading = clock()
    try:
        seconds = reading
    except TypeError:
        raise TypeError(f"a clock must return seconds, not {type(reading).__name__}") from None
    except OverflowError:
        seconds = float("inf")
    if not fabs(seconds) < 1e15:
        raise SolitaireError(f"a clock must return a finite number of seconds, not {seconds}")
    return seconds


@cython.final
cdef class Stopwatch:
    cdef int start(self) except -1:
        if self.clock is not None:
            self.started = _now(self.clock)
            self.banked = self.seconds
            self.running = True
        return 0

    cdef int read(self) except -1:
        cdef double now
        if self.running:
            now = _now(self.clock)
            self.seconds = max(self.seconds, self.banked + (now - self.started))
        return 0

    cdef Stopwatch copy(self):
        cdef Stopwatch twin = stopwatch_on(self.clock, self.seconds)
        twin.running, twin.banked, twin.started = self.running, self.banked, self.started
        return twin


cdef Stopwatch stopwatch_on(object clock, double seconds):
    if clock is not None and not callable(clock):
        raise TypeError(f"clock must be a callable or None, not {type(clock).__name__}")
    cdef Stopwatch watch = Stopwatch.__new__(Stopwatch)
    watch.clock = clock
    watch.seconds = seconds
    return watch
