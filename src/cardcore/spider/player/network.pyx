"""One hidden layer over the features, with an output for each stage of the game."""

cimport cython
from libc.string cimport memset

from cardcore.cards cimport card_code
from cardcore.spider.player.features cimport (
    MAX_TERMS, STAGE, census_terms, column_terms, table_terms, take_census, unite,
)
from cardcore.spider.player.sums cimport (
    MAX_WEIGHT, MAX_OUTPUT, MAX_PART, MAX_PARTS, UNITS, Term, fastest_adder, plain_adder,
)
from cardcore.spider.player.tableau cimport is_spared
from cardcore.spider.rules cimport height

from cardcore.arguments import flag, whole_number
from cardcore.errors import SolitaireError
from cardcore.spider.player.features import FEATURE_NAMES

UNIT_COUNT = UNITS
# The largest weight of a feature, of a stage's bias, and of an output.
LIMITS = {"inputs": MAX_WEIGHT, "biases": MAX_PART, "outputs": MAX_OUTPUT}


cdef int _fill(Units* units, weights, int most) except -1:
    cdef int unit
    for unit in range(UNITS):
        units.sums[unit] = whole_number("a weight", weights[unit], -most, most)
    return 0


@cython.final
cdef class Network:
    """Made from `Weights` with a row of "inputs" for each feature and of "outputs" for each stage.

    The sum over the units of input times output is the log of the odds, in 65,536ths. With `plain`
    it does without the processor's wider instructions.
    """

    def __cinit__(self, weights, plain=False):
        cdef int row
        shapes = {name: tuple(array.shape) for name, array in weights.arrays.items()}
        wanted = {"inputs": (FEATURE_COUNT, UNITS), "outputs": (STAGES, UNITS)}
        if tuple(weights.features) != FEATURE_NAMES or shapes != wanted:
            raise SolitaireError("these weights are for other features: train them again")
        inputs, outputs = weights.arrays["inputs"].rows(), weights.arrays["outputs"].rows()
        for row in range(FEATURE_COUNT):
            is_bias = STAGE <= row < STAGE + STAGES
            _fill(&self.inputs[row], inputs[row], MAX_PART if is_bias else MAX_WEIGHT)
        for row in range(STAGES):
            _fill(&self.outputs[row], outputs[row], MAX_OUTPUT)
        self.adder = fastest_adder()
        if flag("plain", plain):
            self.adder = plain_adder


cdef inline void _count_terms(uint8_t* amounts, const Term* term) noexcept nogil:
    while term.amount:
        amounts[term.feature] += term.amount
        term += 1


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
        census_terms(&self.census, terms)
        self.network.adder.sum_terms(&self.census_units, self.network.inputs, terms)

    cdef int value(self, const Tableau* table, bint dealing) noexcept nogil:
        cdef const SpiderBoard* board = &table.board
        cdef Term[MAX_TERMS] terms
        cdef const Units* parts[MAX_PARTS + 1]
        cdef Reach reach
        cdef Units table_units
        cdef KnownColumn* column
        cdef int i, empty = 0, columns = self.rules.column_count
        cdef int stage = 2 * self.census.deals_left + dealing
        memset(&reach, 0, sizeof(Reach))
        for i in range(columns):
            column = &self.cache[i][table.columns[i] % CACHED_COLUMNS]
            if column.hash != table.columns[i]:
                column.hash = table.columns[i]
                column_terms(board, i, is_spared(board, i, columns), &column.reach, terms)
                self.network.adder.sum_terms(&column.units, self.network.inputs, terms)
            parts[i] = &column.units
            unite(&reach, &column.reach)
            empty += height(board, i) == 0
        table_terms(&self.census, board, &reach, empty, terms)
        self.network.adder.sum_terms(&table_units, self.network.inputs, terms)
        parts[columns], parts[columns + 1] = &table_units, &self.census_units
        parts[columns + 2], parts[columns + 3] = &self.network.inputs[STAGE + stage], NULL
        return self.network.adder.output(parts, &self.network.outputs[stage])

    cdef void describe(self, const Tableau* table, bint dealing, uint8_t* amounts) noexcept nogil:
        cdef const SpiderBoard* board = &table.board
        cdef Term[MAX_TERMS] terms
        cdef Reach reach, part
        cdef int i, empty = 0, columns = self.rules.column_count
        memset(&reach, 0, sizeof(Reach))
        memset(amounts, 0, FEATURE_COUNT)
        amounts[STAGE + 2 * self.census.deals_left + dealing] = 1
        for i in range(columns):
            column_terms(board, i, is_spared(board, i, columns), &part, terms)
            _count_terms(amounts, terms)
            unite(&reach, &part)
            empty += height(board, i) == 0
        census_terms(&self.census, terms)
        _count_terms(amounts, terms)
        table_terms(&self.census, board, &reach, empty, terms)
        _count_terms(amounts, terms)
