# The chance of winning from a table, by a small network in integers.
cimport cython
from libc.stdint cimport uint8_t, uint64_t

from cardcore.moves cimport MAX_COLUMNS
from cardcore.spider.player.features cimport FEATURE_COUNT, STAGES, Census, Reach
from cardcore.spider.player.sums cimport Adder, Units
from cardcore.spider.player.tableau cimport Tableau
from cardcore.spider.rules cimport SpiderBoard, SpiderRules

cdef enum:
    CACHED_COLUMNS = 256


# Immutable, so threads may share it.
@cython.final
cdef class Network:
    cdef Units inputs[FEATURE_COUNT]
    cdef Units outputs[STAGES]
    cdef Adder adder


cdef struct KnownColumn:
    Units units
    uint64_t hash
    Reach reach


# A network at work for one thread, with the columns that it has met.
@cython.final
cdef class Judge:
    cdef Network network
    cdef SpiderRules rules
    cdef uint8_t deck[64]
    cdef Census census
    cdef Units census_units
    # Each place at the table has a cache of its own, so that one column never evicts another.
    cdef KnownColumn cache[MAX_COLUMNS][CACHED_COLUMNS]

    # Call this whenever the cards seen have changed.
    cdef void count_unseen(self, const SpiderBoard* board) noexcept nogil
    # The worth of a table on which a card is turning up, or which is about to be dealt on.
    cdef int value(self, const Tableau* table, bint dealing) noexcept nogil
    # Write the amount of each feature behind that value.
    cdef void describe(self, const Tableau* table, bint dealing, uint8_t* amounts) noexcept nogil
