"""One hidden layer over the features, with an output for each stage of the game."""

cimport cython
from libc.string cimport memset

from cardcore.cards cimport card_code
from cardcore.spider.player.features cimport (
    MAX_TERMS, Term, column_terms, take_census, census_terms, table_terms, unite,
)
from cardcore.spider.player.tableau cimport is_spared
from cardcore.spider.rules cimport height

from cardcore.arguments import whole_number
from cardcore.errors import SolitaireError
from cardcore.spider.player.features import FEATURE_NAMES

UNIT_COUNT = UNITS
WEIGHT_SCALE = WEIGHT_ONE


cdef int _fill(Units* rows, int count, array, int most) except -1:
    cdef int i
    if tuple(array.shape) != (count, UNITS):
        raise SolitaireError("these weights are for other features: train them again")
    for i in range(count * UNITS):
        rows[i // UNITS].sums[i % UNITS] = whole_number("a weight", array.values[i], -most, most)
    return 0


@cython.final
cdef class Network:
    """Made from `Weights` with the arrays "inputs" and "outputs"."""

    def __cinit__(self, weights):
        if tuple(weights.features) != FEATURE_NAMES:
            raise SolitaireError("these weights are for other features: train them again")
        _fill(self.inputs, FEATURE_COUNT, weights.arrays["inputs"], 2047)
        # The limit on outputs keeps the sum of the units' shares within 32 bits.
        _fill(self.outputs, STAGES, weights.arrays["outputs"], 65535 // UNITS)


cdef inline void _add_terms(
    Units* total, const Units* inputs, Term* term, int count
) noexcept nogil:
    cdef Units units = total[0]
    cdef const int16_t* weights
    cdef int16_t amount
    cdef int unit
    # GCC would fuse the rounds of a counted loop, and then fail to vectorize them.
    term[count].amount = 0
    while term.amount:
        weights, amount = inputs[term.feature].sums, term.amount
        term += 1
        for unit in range(UNITS):
            units.sums[unit] += <int16_t>(weights[unit] * amount)
    total[0] = units


cdef inline void _count_terms(uint8_t* amounts, const Term* terms, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        amounts[terms[i].feature] += terms[i].amount


@cython.final
cdef class Judge:
    def __cinit__(self, SpiderRules rules not None, Network network not None):
        self.rules, self.network = rules, network
        for card in rules.deck:
            self.deck[card_code(card)] += 1
        self.census.deal_over_empty = rules.deal_over_empty

    cdef void count_unseen(self, const SpiderBoard* board) noexcept nogil:
        cdef Term[MAX_TERMS] terms
        cdef int columns = self.rules.column_count
        take_census(&self.census, board, self.deck)
        self.census.deals_left = min((board.stock + columns - 1) // columns, STAGES // 2 - 1)
        memset(&self.census_units, 0, sizeof(Units))
        cdef int count = census_terms(&self.census, terms)
        _add_terms(&self.census_units, self.network.inputs, terms, count)

    cdef int value(self, const Tableau* table, bint dealing) noexcept nogil:
        cdef const SpiderBoard* board = &table.board
        cdef Term[MAX_TERMS] terms
        cdef Units units = self.census_units
        cdef Reach reach
        cdef KnownColumn* column
        cdef int i, unit, count, empty = 0, total = 0, columns = self.rules.column_count
        cdef int stage = 2 * self.census.deals_left + dealing
        cdef int16_t active
        memset(&reach, 0, sizeof(Reach))
        for i in range(columns):
            column = &self.cache[table.columns[i] % CACHED_COLUMNS]
            if column.hash != table.columns[i]:
                column.hash = table.columns[i]
                count = column_terms(board, i, is_spared(board, i, columns), &column.reach, terms)
                memset(&column.units, 0, sizeof(Units))
                _add_terms(&column.units, self.network.inputs, terms, count)
            unite(&reach, &column.reach)
            empty += height(board, i) == 0
            for unit in range(UNITS):
                units.sums[unit] += column.units.sums[unit]
        count = table_terms(&self.census, board, &reach, empty, stage, terms)
        _add_terms(&units, self.network.inputs, terms, count)
        cdef const int16_t* outputs = self.network.outputs[stage].sums
        for unit in range(UNITS):
            active = units.sums[unit] if units.sums[unit] > 0 else 0
            total += active * outputs[unit]
        return total

    cdef void describe(self, const Tableau* table, bint dealing, uint8_t* amounts) noexcept nogil:
        cdef const SpiderBoard* board = &table.board
        cdef Term[MAX_TERMS] terms
        cdef Reach reach, part
        cdef int i, count, empty = 0, columns = self.rules.column_count
        cdef int stage = 2 * self.census.deals_left + dealing
        memset(&reach, 0, sizeof(Reach))
        for i in range(columns):
            count = column_terms(board, i, is_spared(board, i, columns), &part, terms)
            _count_terms(amounts, terms, count)
            unite(&reach, &part)
            empty += height(board, i) == 0
        _count_terms(amounts, terms, census_terms(&self.census, terms))
        _count_terms(amounts, terms, table_terms(&self.census, board, &reach, empty, stage, terms))
