"""Whole games at full speed, for tuning. The planner still sees only masked boards."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from cardcore.moves cimport MAX_COLUMNS, move_t
from cardcore.spider.player.features cimport FEATURE_COUNT
from cardcore.spider.player.goals cimport DEAL_ROW, TURN
from cardcore.spider.player.planner cimport MAX_PLAN, Planner
from cardcore.spider.player.tableau cimport mask
from cardcore.rules cimport Board
from cardcore.spider.rules cimport SpiderBoard, SpiderRules


cdef double _face_down(const SpiderBoard* board) noexcept:
    cdef int column, total = 0
    for column in range(MAX_COLUMNS):
        total += board.face_down[column]
    return total


def play_deal(Planner early not None, Planner late not None, deal):
    """Play with `early` while there is a stock, and then with `late`, without looking ahead.

    Returns the share of face-down cards turned, the share of all cards that left, the number of
    moves, and the features of each table on which a new card was to show, as bytes end to end.
    """
    cdef SpiderRules rules = early.rules
    cdef Planner planner
    cdef Board position
    cdef SpiderBoard* board = <SpiderBoard*>&position
    cdef SpiderBoard seen
    cdef move_t[MAX_PLAN] moves
    cdef uint8_t[FEATURE_COUNT] amounts
    cdef int length = 1, played = 0, i
    if late.rules is not rules:
        raise ValueError("the two planners must play by the same rules")
    rules.deal(&position, deal)
    cdef double hidden = _face_down(board)
    features = bytearray()
    while length:
        seen = board[0]
        mask(&seen)
        planner = early if seen.stock else late
        planner.search(&seen)
        length = planner.moves_to(&planner.best, moves)
        if planner.best.aim == TURN or planner.best.aim == DEAL_ROW:
            if not planner.complete and length > 1:
                # Hints plan afresh at every move. Doing so near the end gains most of that.
                length = max(length - max(planner.best.tail_length, 1), 1)
            else:
                memset(amounts, 0, FEATURE_COUNT)
                planner.judge.describe(&planner.best.table, planner.best.aim == DEAL_ROW, amounts)
                features += amounts[:FEATURE_COUNT]
        for i in range(length):
            rules.apply(&position, moves[i])
        played += length
    left = 1 - board.start[MAX_COLUMNS] / <double>len(rules.deck)
    return 1 - _face_down(board) / hidden, left, played, features
