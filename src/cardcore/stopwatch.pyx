"""Time played, by whatever clock the user gave. It never runs backwards."""

cimport cython
from libc.math cimport INFINITY, fabs

import time

from cardcore.errors import SolitaireError


cdef extern from *:
    """
    #include <time.h>
    static double rough_monotonic(void) {
    #if defined(__linux__) && defined(CLOCK_MONOTONIC_COARSE)
        struct timespec now;
        if (clock_gettime(CLOCK_MONOTONIC_COARSE, &now) == 0)
            return now.tv_sec + now.tv_nsec * 1e-9;
    #endif
        return HUGE_VAL;
    }
    """
    # time.monotonic() as of the kernel's last tick, at a tenth of the cost; or infinity.
    double rough_monotonic() noexcept


# None if a test has put a clock of its own there.
cdef object REAL_CLOCK = time.monotonic if isinstance(time.monotonic, type(len)) else None
# Thirty million years. In milliseconds it still fits 64 bits.
cdef double LONGEST = 1e15


cdef double _as_seconds(reading) except? -1:
    try:
        return reading
    except TypeError:
        raise TypeError(f"a clock must return seconds, not {type(reading).__name__}") from None
    except OverflowError:
        return INFINITY


cdef inline double _now(clock) except? -1:
    reading = clock()
    cdef double seconds = <double>reading if type(reading) is float else _as_seconds(reading)
    if not fabs(seconds) < LONGEST:
        raise SolitaireError(f"a clock must return seconds between -1e15 and 1e15, not {seconds}")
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
            if self.running:  # The clock itself may have ended the game.
                self.seconds = min(max(self.seconds, self.banked + (now - self.started)), LONGEST)
        return 0

    cdef bint is_well_short_of(self, double seconds) noexcept:
        return self.running and self.clock is REAL_CLOCK and (
            self.banked + (rough_monotonic() - self.started) + 1 < seconds
        )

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
