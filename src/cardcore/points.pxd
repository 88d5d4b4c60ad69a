# The games' points. `solitaire` adds them up, and the solver weighs its moves by them.
from libc.stdint cimport int64_t

# The gold game's.
cdef enum:
    CARD_POINTS = 100
    GOLD_POINTS = 400
    TIME_BONUS = 2000
    MOVE_BONUS = 10000
    MOVE_CHARGE = 100

# The Spider family's, as in Windows.
cdef enum:
    RUN_POINTS = 100
    MOVE_PENALTY = 1


cdef inline int64_t bonus_for(int64_t charged) noexcept nogil:
    # What a win of the gold game earns for having so few charged moves.
    return max(0, MOVE_BONUS - MOVE_CHARGE * charged)
