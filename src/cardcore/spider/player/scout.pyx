"""Looks one turn or deal ahead."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy, memset

from cardcore.hashing cimport absorb, draw_below
from cardcore.rules cimport Board
from cardcore.spider.player.network cimport Judge
from cardcore.spider.player.odds cimport chance_of

from cardcore.arguments import whole_number


cdef void _shuffle_twice_over(card_t* cards, int count, uint64_t* dice) noexcept nogil:
    """The copy that follows lets any card begin a list of them all."""
    cdef int i, pick
    for i in range(count - 1, 0, -1):
        pick = draw_below(dice, i + 1)
        cards[i], cards[pick] = cards[pick], cards[i]
    memcpy(cards + count, cards, count)


@cython.final
cdef class Scout:
    """Searches `budget` positions after each card that may turn, and after `rows` sampled deals."""

    def __cinit__(self, Judge judge not None, budget, rows):
        self.planner = Planner(judge, budget)
        self.rows = whole_number("the number of rows", rows, 1, 10_000)

    cdef int chance_from(self, const SpiderBoard* seen) noexcept nogil:
        self.planner.search_guided(seen, self.planner.capacity, False)
        return chance_of(self.planner.best_value())

    cdef Forecast forecast(self, const SpiderBoard* end) noexcept nogil:
        cdef uint64_t key = board_key(end)
        cdef Forecast* known = &self.forecasts[key % FORECASTS]
        if known.key != key:
            known.key = key
            self.try_cards(end, known)
        return known[0]

    cdef void try_cards(self, const SpiderBoard* end, Forecast* forecast) noexcept nogil:
        """The samples depend on the unseen cards alone, so rival goals meet the same ones.

        Each row is the one before, moved on by a card. So every column gets each card in turn.
        """
        cdef card_t[2 * MAX_CARDS] cards
        cdef int[HIDDEN] chances
        cdef const card_t* row
        cdef SpiderBoard board
        cdef uint64_t dice = 0
        cdef int64_t total = 0
        cdef int i, columns = self.planner.rules.column_count
        cdef int unseen = self.planner.rules.unknown_cards(<const Board*>end, cards)
        cdef bint dealing = turning_column(end, columns) < 0
        cdef int dealt = min(columns, end.stock) if dealing else 0
        cdef int trials = self.rows if dealing else unseen
        for i in range(unseen):
            dice = absorb(dice, cards[i])
        memset(chances, -1, sizeof(chances))
        forecast.positions = 0
        for i in range(trials):
            if i % unseen == 0:
                _shuffle_twice_over(cards, unseen, &dice)
            row = cards + i % unseen
            if dealing or chances[row[0]] < 0:
                board = end[0]
                show_cards(&board, columns, row, row + dealt)
                chances[row[0]] = self.chance_from(&board)
                forecast.positions += self.planner.visit_count
            total += chances[row[0]]
        forecast.chance = total // trials
