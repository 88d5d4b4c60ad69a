"""The player's choice of move: towards the best goal, weighed against its rivals one card ahead."""

cimport cython
from libc.stdint cimport int64_t

from cardcore.moves cimport move_object
from cardcore.spider.player.goals cimport MAX_RIVALS, TIDY, WIN
from cardcore.spider.player.network cimport Judge, Network
from cardcore.spider.player.odds cimport VALUE_ONE, value_of
from cardcore.spider.player.scout cimport Forecast, board_key
from cardcore.spider.rules cimport table_is_clear

from cardcore.arguments import flag, whole_number
from cardcore.errors import SolitaireError

# In the order of Aim.
cdef tuple AIMS = ("tidy", "turn", "deal", "win")

cdef enum:
    MAX_REHEARSAL = 80  # Moves.
    # How far a goal may score below the best and still be its rival.
    RIVAL_MARGIN = 20000
    # Looking ahead is not worth its time in a game that is all but lost or won.
    DECIDED = 6 * VALUE_ONE


@cython.final
cdef class Player:
    """`budgets` has the positions for a `search`, for its `last_resort` when that finds no card to
    turn, and for the `scout` after each card that may show; and the `rows` to sample for a deal.

    A `hasty` player follows each plan to its end, and does not look ahead.
    """

    def __cinit__(self, SpiderRules rules not None, Network network not None, budgets, hasty=False):
        judge = Judge(rules, network)
        self.rules, self.hasty = rules, flag("hasty", hasty)
        self.planner = Planner(judge, budgets.last_resort)
        self.budget = whole_number("a budget", budgets.search, 1, self.planner.capacity)
        self.scout = Scout(judge, budgets.scout, budgets.rows)
        self.planner.rival_margin = 0 if self.hasty else RIVAL_MARGIN

    def plan(self, CorePosition position not None):
        """The aim ("turn", "deal", "win" or "tidy"), and each move there with the next `Layout`."""
        cdef SpiderBoard seen
        cdef Plan plan
        cdef int i
        self.take_up(position, &seen)
        with nogil:
            self.make_plan(&seen, &plan)
        self.busy = False
        steps = []
        for i in range(plan.length):
            self.rules.apply(<Board*>&seen, plan.moves[i])
            steps.append((move_object(plan.moves[i]), self.rules.layout(<Board*>&seen)))
        return AIMS[<int>plan.aim], steps

    def move(self, CorePosition position not None):
        """The plan's first move, or None."""
        cdef SpiderBoard seen
        cdef Plan plan
        self.take_up(position, &seen)
        with nogil:
            self.make_plan(&seen, &plan)
        self.busy = False
        return move_object(plan.moves[0]) if plan.length else None

    cdef int take_up(self, CorePosition position, SpiderBoard* seen) except -1:
        if not isinstance(position._rules, SpiderRules):
            raise SolitaireError("this player is for the Spider family")
        cdef SpiderRules rules = position._rules
        if (rules.deck, rules.mixed_runs, rules.deal_over_empty) != (
            self.rules.deck, self.rules.mixed_runs, self.rules.deal_over_empty
        ):
            raise SolitaireError("this player is for other rules")
        if self.busy:
            raise RuntimeError("another thread is using this player")
        self.busy = True
        seen[0] = (<SpiderBoard*>&position.board)[0]
        self.rules.mask(<Board*>seen)
        return 0

    cdef int advance(self, Board* position) noexcept nogil:
        cdef Board seen = position[0]
        cdef Plan plan
        cdef int i
        self.rules.mask(&seen)
        self.make_plan(<SpiderBoard*>&seen, &plan)
        cdef int length = plan.length if plan.is_firm else min(plan.length, 1)
        for i in range(length):
            self.rules.apply(position, plan.moves[i])
        return length

    cdef void make_plan(self, const SpiderBoard* seen, Plan* plan) noexcept nogil:
        plan.is_firm = True
        if self.hasty:
            plan.positions = self.explore(seen)
        elif self.rehearse(seen, plan):
            return
        else:
            plan.is_firm = False
            self.planner.search_steadily(seen, self.budget, False)
            if self.planner.best.aim == TIDY:
                self.planner.search_steadily(seen, self.budget, True)
            plan.positions += self.planner.visit_count
        plan.aim, plan.value = self.planner.best.aim, self.planner.best_value()
        plan.length = self.planner.moves_to(&self.planner.best, plan.moves)

    cdef int explore(self, const SpiderBoard* seen) noexcept nogil:
        """The guided search. Returns the number of positions."""
        self.planner.search_guided(seen, self.budget, False)
        cdef int positions = self.planner.visit_count
        if self.planner.best.aim != TIDY:
            return positions
        self.planner.search_guided(seen, self.planner.capacity, True)
        return positions + self.planner.visit_count

    cdef bint rehearse(self, const SpiderBoard* seen, Plan* plan) noexcept nogil:
        """Choose afresh after each move, as hints do. True if that shows a card or wins."""
        cdef SpiderBoard board = seen[0]
        cdef uint64_t[MAX_REHEARSAL] keys
        cdef Choice choice
        cdef int i, earlier
        for i in range(MAX_REHEARSAL):
            choice = self.choose(&board)
            if i == 0:
                plan.positions = choice.positions
            if choice.aim == TIDY:
                return False
            for earlier in range(i):
                if keys[earlier] == choice.key:
                    return False
            keys[i], plan.moves[i] = choice.key, choice.move
            self.rules.apply(<Board*>&board, choice.move)
            if self.rules.shows_unknown_card(<Board*>&board) or table_is_clear(&board):
                plan.aim, plan.value, plan.length = choice.aim, choice.value, i + 1
                return True
        return False

    cdef Choice choose(self, const SpiderBoard* seen) noexcept nogil:
        cdef uint64_t key = board_key(seen)
        cdef Choice* choice = &self.choices[key % CHOICES]
        cdef move_t[MAX_PLAN] moves
        cdef const Goal* goal
        if choice.key != key:
            choice.key, choice.positions = key, self.explore(seen)
            choice.aim, choice.value = self.planner.best.aim, self.planner.best_value()
            goal = self.best_rival(&choice.positions)
            if goal != &self.planner.best:
                choice.aim, choice.value = goal.aim, goal.value
            if self.planner.moves_to(goal, moves):
                choice.move = moves[0]
            else:
                choice.aim = TIDY
        return choice[0]

    cdef const Goal* best_rival(self, int* positions) noexcept nogil:
        """Of the last search, by looking ahead, unless they all begin with the same move."""
        cdef const Goal* rivals[MAX_RIVALS]
        cdef const Goal* chosen = &self.planner.best
        cdef move_t[MAX_PLAN] moves
        cdef int i, count = 0
        cdef int64_t score, best_score = 0
        cdef bint agreed = True
        if chosen.aim == TIDY or chosen.aim == WIN or not -DECIDED < chosen.value < DECIDED:
            return chosen
        self.planner.moves_to(chosen, moves)
        cdef move_t first = moves[0]
        for i in range(self.planner.rivals.count):
            rivals[count] = &self.planner.rivals.goals[i]
            if rivals[count].score > chosen.score - self.planner.rival_margin:
                self.planner.moves_to(rivals[count], moves)
                agreed = agreed and moves[0] == first
                count += 1
        for i in range(0 if agreed else count):
            score = rivals[i].score - rivals[i].value
            score += self.value_ahead(&rivals[i].table.board, rivals[i].value, positions)
            if i == 0 or score > best_score:
                chosen, best_score = rivals[i], score
        return chosen

    cdef int value_ahead(self, const SpiderBoard* end, int value, int* positions) noexcept nogil:
        cdef Forecast forecast = self.scout.forecast(end)
        positions[0] += forecast.positions
        # The scout's searches are shallow, so the network's own value keeps a part of the say.
        return value + (<int64_t>value_of(forecast.chance) - value) * 3 // 4
