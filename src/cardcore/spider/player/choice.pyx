"""The player's choice of plan: the planner's best, weighed against its rivals one card ahead."""

from libc.stdint cimport int64_t

from cardcore.cards cimport HIDDEN, KING, SUITS, card_of
from cardcore.moves cimport move_object, move_t
from cardcore.spider.player.goals cimport MAX_RIVALS, TIDY, TURN, WIN, Goal
from cardcore.spider.player.network cimport Network
from cardcore.spider.player.odds cimport CERTAIN, VALUE_ONE, chance_of, value_of
from cardcore.spider.player.planner cimport MAX_PLAN, RIVAL_MARGIN, Planner
from cardcore.spider.player.tableau cimport mask
from cardcore.rules cimport Board
from cardcore.spider.rules cimport SpiderBoard, SpiderRules, settle_column, top_card

from cardcore.errors import BoardError

# In the order of Aim.
cdef tuple AIMS = ("tidy", "turn", "deal", "win")

cdef enum:
    # Looking ahead is not worth its time in a game that is all but lost or won.
    HOPELESS = -6 * VALUE_ONE
    ASSURED = 6 * VALUE_ONE


cdef int _turning_column(const SpiderBoard* board, int column_count) noexcept nogil:
    cdef int column
    for column in range(column_count):
        if top_card(board, column) == HIDDEN:
            return column
    return -1


cdef int _chance_after(Planner scout, const SpiderBoard* board, int if_unclear) noexcept nogil:
    if _turning_column(board, scout.rules.column_count) >= 0:
        return if_unclear
    scout.search(board)
    if scout.best.aim == WIN:
        return CERTAIN
    if scout.best.aim == TIDY:
        return 0 if scout.complete else if_unclear
    return chance_of(scout.best.value)


cdef int _value_ahead(Planner planner, Planner scout, const Goal* goal) noexcept nogil:
    """A turn's value, from the best plan after each card that might turn up."""
    cdef const unsigned char* unseen = planner.judge.census.unseen
    cdef int column = _turning_column(&goal.table.board, planner.rules.column_count), card
    cdef int64_t total = 0
    cdef SpiderBoard board
    for card in range(card_of(KING, SUITS - 1) + 1):
        if unseen[card]:
            board = goal.table.board
            board.cards[board.start[column + 1] - 1] = card
            settle_column(&board, column)
            total += unseen[card] * _chance_after(scout, &board, chance_of(goal.value))
    return value_of(total // planner.judge.census.unseen_count)


cdef const Goal* _choose(Planner planner, Planner scout, const SpiderBoard* seen) noexcept nogil:
    cdef const Goal* rivals[MAX_RIVALS]
    cdef const Goal* chosen = &planner.best
    cdef move_t[MAX_PLAN] moves
    cdef int i, count = 0
    cdef int64_t correction, score, best_score = 0
    cdef bint agreed = True
    planner.keeps_rivals = True
    planner.search(seen)
    if chosen.aim == TIDY:
        planner.all_splits = True
        planner.search(seen)
        return chosen
    # After a partial search a new rival might appear later, and lead round in a circle.
    if not (planner.complete and chosen.aim == TURN and HOPELESS < chosen.value < ASSURED):
        return chosen

    planner.moves_to(chosen, moves)
    cdef move_t first = moves[0]
    for i in range(planner.rivals.count):
        if planner.rivals.goals[i].score > chosen.score - RIVAL_MARGIN:
            rivals[count] = &planner.rivals.goals[i]
            planner.moves_to(rivals[count], moves)
            agreed = agreed and moves[0] == first
            count += 1
    for i in range(0 if agreed else count):
        correction = <int64_t>_value_ahead(planner, scout, rivals[i]) - rivals[i].value
        # The scout's searches are shallow, so the network's own value keeps a quarter of the say.
        score = rivals[i].score + correction * 3 // 4
        if i == 0 or score > best_score:
            chosen, best_score = rivals[i], score
    return chosen


def plan(SpiderRules rules not None, Network network not None, layout, budget, scout_budget):
    """The best aim ("turn", "deal", "win" or "tidy"), and each move there with the next `Layout`.

    The layout's hidden cards are masked before anything looks at it. `budget` is in positions, and
    so is `scout_budget`, for the search after each card that might turn up.
    """
    cdef Board position
    cdef move_t[MAX_PLAN] moves
    cdef const Goal* goal
    cdef int i
    rules.arrange(&position, layout)
    mask(<SpiderBoard*>&position)
    rules.settle(&position)
    if rules.shows_unknown_card(&position):
        raise BoardError("a face-down card is exposed, so it has turned up")
    cdef Planner planner = Planner(rules, network, budget)
    cdef Planner scout = Planner(rules, network, scout_budget)
    with nogil:
        goal = _choose(planner, scout, <SpiderBoard*>&position)
    steps = []
    for i in range(planner.moves_to(goal, moves)):
        rules.apply(&position, moves[i])
        steps.append((move_object(moves[i]), rules.layout(&position)))
    return AIMS[<int>goal.aim], steps
