# A Spider position summed up column by column: all that is needed to judge it and its children.
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from cardcore.cards cimport NO_CARD, card_t, follows_in_suit, rank_of
from cardcore.moves cimport MAX_CARDS, MAX_COLUMNS
from cardcore.search.bits cimport bit
from cardcore.search.spider_estimate cimport (
    SETS, Column, Pile, Row, Scale, Surface, begin_run, end_run_at, sum_up_column, weigh_table,
)
from cardcore.spider cimport SpiderBoard, height


cdef struct Survey:
    Pile piles[MAX_CARDS + 1]  # One for each run on the table, after the empty pile.
    uint8_t pile_at[MAX_CARDS]  # Which of them ends with the run that holds a card.
    uint8_t whole[MAX_COLUMNS]  # Which of them is a whole column.
    Column columns[MAX_COLUMNS]
    card_t coming[MAX_COLUMNS][3]
    Row row
    # Totals over the columns.
    unsigned int knots
    int score, empty, unplaced, finished


cdef inline int deals_left(const SpiderBoard* board, int column_count) noexcept nogil:
    return (board.stock + column_count - 1) // column_count


cdef inline void unite(Surface* total, const Surface* part) noexcept nogil:
    cdef int i
    for i in range(SETS):
        total.sets[i] |= part.sets[i]


cdef inline void survey_board(
    Scale* scale, const SpiderBoard* board, int column_count, Survey* survey
) noexcept nogil:
    cdef Pile pile
    cdef int column, i, end, face_up, piles = 0
    memset(survey.piles, 0, sizeof(Pile))
    survey.row.cards = survey.row.ranks = 0
    survey.knots = survey.score = survey.empty = survey.unplaced = 0
    survey.finished = board.finished[0] + board.finished[1] + board.finished[2] + board.finished[3]
    for column in range(column_count):
        for i in range(3):
            end = MAX_CARDS - board.stock + i * column_count + column
            survey.coming[column][i] = board.cards[end] if end < MAX_CARDS else <card_t>NO_CARD
        if column < board.stock:
            survey.row.cards |= bit(survey.coming[column][0])
            survey.row.ranks |= bit(rank_of(survey.coming[column][0]))
        memset(&pile, 0, sizeof(Pile))
        i, end = board.start[column], board.start[column + 1]
        face_up = i + board.face_down[column]
        while i < end:
            begin_run(scale, &pile, board.cards[i], i <= face_up and i > board.start[column])
            piles += 1
            survey.pile_at[i] = piles
            i += 1
            while face_up < i < end and follows_in_suit(board.cards[i], board.cards[i - 1]):
                survey.pile_at[i] = piles
                i += 1
            end_run_at(&pile, board.cards[i - 1])
            survey.piles[piles] = pile
        survey.whole[column] = piles if pile.runs else 0
        sum_up_column(scale, &pile, survey.coming[column], &survey.columns[column])
        survey.knots += pile.knots
        survey.score += survey.columns[column].score
        survey.unplaced += pile.unplaced
        survey.empty += height(board, column) == 0


cdef inline int estimate_of(Scale* scale, const Survey* survey, int column_count) noexcept nogil:
    cdef Surface surface = survey.columns[0].surface
    cdef int column
    for column in range(1, column_count):
        unite(&surface, &survey.columns[column].surface)
    return survey.score + weigh_table(scale, &surface, &survey.row, survey.empty, survey.finished)
