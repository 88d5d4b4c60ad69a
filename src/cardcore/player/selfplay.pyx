"""Whole games at full speed, for tuning. The planner still sees only masked boards."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from cardcore.cards cimport HIDDEN, KING
from cardcore.moves cimport MAX_CARDS, MAX_COLUMNS, move_t
from cardcore.player.features cimport FEATURE_COUNT
from cardcore.player.network cimport Network
from cardcore.player.planner cimport DEAL_ROW, MAX_PLAN, TURN, Planner
from cardcore.rules cimport Position
from cardcore.spider cimport SpiderBoard, SpiderRules


cdef SpiderBoard _masked(const SpiderBoard* board) noexcept nogil:
    cdef SpiderBoard seen = board[0]
    cdef int column
    for column in range(MAX_COLUMNS):
        memset(seen.cards + seen.start[column], HIDDEN, seen.face_down[column])
    memset(seen.cards + MAX_CARDS - seen.stock, HIDDEN, seen.stock)
    return seen


def play_deals(SpiderRules rules not None, Network network not None, deals, budget, bint each=False):
    """For each deal: the share of cards turned, the share that left, the number of moves, and the
    features of every table on which the player chose to see a new card, as bytes end to end.
    """
    cdef Planner planner = Planner(rules, network, budget)
    cdef Position position
    cdef SpiderBoard* board = <SpiderBoard*>&position
    cdef SpiderBoard seen
    cdef move_t[MAX_PLAN] moves
    cdef uint8_t[FEATURE_COUNT] amounts
    cdef int length, played, i
    games = []
    for deal in deals:
        rules.deal(&position, deal)
        hidden = sum([board.face_down[i] for i in range(MAX_COLUMNS)])
        features, played = bytearray(), 0
        while True:
            seen = _masked(board)
            planner.search(&seen)
            length = planner.moves_to(&planner.best, moves)
            if length == 0:
                break
            if planner.best.aim == TURN or planner.best.aim == DEAL_ROW:
                if not planner.complete and length > 1:
                    # Hints plan afresh at every move. Doing so before the last gains most of that.
                    length = 1 if each else max(length - max(planner.best.tail_length, 1), 1)
                else:
                    memset(amounts, 0, FEATURE_COUNT)
                    planner.judge.describe(
                        &planner.best.table, planner.best.aim == DEAL_ROW, amounts
                    )
                    features += amounts[:FEATURE_COUNT]
            for i in range(length):
                rules.apply(&position, moves[i])
            played += length
        turned = 1 - sum([board.face_down[i] for i in range(MAX_COLUMNS)]) / float(hidden)
        left = 1 - board.start[MAX_COLUMNS] / float(len(rules.deck))
        games.append((turned, left, played, features))
    return games
