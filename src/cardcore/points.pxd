# The gold game's points. `solitaire` adds them up, and the solver weighs its moves by them.
cdef enum:
    CARD_POINTS = 100
    GOLD_POINTS = 400
    TIME_BONUS = 2000
    MOVE_BONUS = 10000
    MOVE_CHARGE = 100
