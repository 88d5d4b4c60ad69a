# The chance of winning from a table, by a small network in integers.
cimport cython
from libc.stdint cimport int16_t, uint8_t, uint64_t

from cardcore.spider.player.features cimport FEATURE_COUNT, STAGES, Census, Reach
from cardcore.spider.player.tableau cimport Tableau
from cardcore.spider.rules cimport SpiderBoard, SpiderRules

cdef enum:
    UNITS = 64
    # Weights are in 256ths, so a value is the log of the odds in 65,536ths.
    WEIGHT_ONE = 256
    CACHED_COLUMNS = 2048


cdef struct Units:
    int16_t sums[UNITS]


# Immutable, so threads may share it.
@cython.final
cdef class Network:
    cdef Units inputs[FEATURE_COUNT]
    cdef Units outputs[STAGES]


cdef struct KnownColumn:
    uint64_t hash
    Reach reach
    Units units


# A network at work for one thread, with the columns that it has met.
@cython.final
cdef class Judge:
    cdef Network network
    cdef SpiderRules rules
    cdef uint8_t deck[64]
    cdef Census census
    cdef Units census_units
    cdef KnownColumn cache[CACHED_COLUMNS]

    # Call this whenever the cards seen have changed.
    cdef void count_unseen(self, const SpiderBoard* board) noexcept nogil
    # The worth of a table on which a card is turning up, or which is about to be dealt on.
    cdef int value(self, const Tableau* table, bint dealing) noexcept nogil
    # Add the features behind that value to `amounts`.
    cdef void describe(self, const Tableau* table, bint dealing, uint8_t* amounts) noexcept nogil
