"""A game's moves as numbered actions, and what its player sees as an array."""

cimport cython
from libc.stdint cimport int8_t
from libc.string cimport memcpy, memset

from cardcore.moves cimport (
    FIRST_CELL, MAX_CELLS, MAX_MOVES, TO_CELL, TO_COLUMN, count_of, kind_of, move_object,
    source_of, target_of,
)
from cardcore.position cimport CorePosition
from cardcore.rules cimport LOOKS_FACE_DOWN, Aside

from cardcore.errors import SolitaireError

cdef enum:
    # Rows are moved in pieces of this size, which compilers make one instruction each. A row is
    # longer than a piece, and a run is shorter.
    PIECE = 16
    # The front of a wide row, which is all that most moves need to touch.
    FRONT = 2 * PIECE

cdef struct Piece:
    uint8_t cards[PIECE]


cdef inline Piece _load(const uint8_t* place) noexcept nogil:
    cdef Piece piece
    memcpy(&piece, place, PIECE)
    return piece


cdef inline void _store(uint8_t* place, Piece piece) noexcept nogil:
    memcpy(place, &piece, PIECE)


cdef inline void _push(uint8_t* row, int size, Piece run, int count) noexcept nogil:
    """Put cards at the front of a row. What spills into the next row is mended."""
    cdef Piece first = _load(row), last = _load(row + size - PIECE), beyond = _load(row + size)
    cdef int offset = (size - 1) // PIECE * PIECE - PIECE
    while offset > 0:
        _store(row + offset + count, _load(row + offset))
        offset -= PIECE
    _store(row, run)
    _store(row + count, first)
    _store(row + size - PIECE + count, last)
    _store(row + size, beyond)


cdef inline void _pop(uint8_t* row, int size, int count) noexcept nogil:
    """Take cards from the front of a row."""
    cdef Piece last = _load(row + size - PIECE + count), beyond = _load(row + size)
    cdef int offset = 0
    while offset < size - PIECE:
        _store(row + offset, _load(row + offset + count))
        offset += PIECE
    _store(row + size - PIECE, last)
    memset(row + size - count, 0, PIECE)
    _store(row + size, beyond)


@cython.final
cdef class Encoding:
    """`actions` has each action's notation, and `shape` is an observation's.

    Moves that are written alike, such as runs of different lengths onto a card, share an action:
    at most one of them is legal at a time.
    """

    def __cinit__(self, Rules rules not None):
        cdef move_t code
        cdef int i, aside = rules.column_count * rules.tallest_column
        numbers = {}
        memset(self.action_of, 0xFF, sizeof(self.action_of))
        for code in rules.possible_moves():
            self.action_of[code] = numbers.setdefault(str(move_object(code)), len(numbers))
        self.rules = rules
        self.actions = tuple(numbers)
        self.action_count = len(numbers)
        self.row_size = rules.tallest_column
        self.shape = (rules.column_count + 1, self.row_size)
        self.observation_size = aside + self.row_size
        for i in range(rules.column_count):
            self.place_of[i] = i * self.row_size
        for i in range(MAX_CELLS):  # Those that an Aside has no room for come after it.
            self.place_of[FIRST_CELL + i] = aside + (i if i < 4 else sizeof(Aside) + i - 4)

    cdef void draw(self, const Board* position, uint8_t* observation) noexcept nogil:
        memset(observation, 0, self.observation_size)
        self.rules.look(position, observation)

    cdef void follow(self, const Board* position, move_t move, uint8_t* observation) noexcept nogil:
        cdef int size = self.row_size, source = source_of(move), count = count_of(move)
        cdef uint8_t* row = observation + self.place_of[source]
        cdef Piece run
        cdef uint8_t* landing = observation + self.place_of[target_of(move)]
        cdef bint is_wide = size >= FRONT + PIECE and kind_of(move) == TO_COLUMN
        if is_wide and not (row[FRONT - 1] | landing[FRONT - count]):
            size = FRONT
        # A full row may hide more cards.
        elif kind_of(move) > TO_CELL or (source < FIRST_CELL and row[size - 1]):
            self.draw(position, observation)
            return
        if source >= FIRST_CELL:
            memset(&run, row[0], PIECE)
            row[0] = 0
        else:
            run = _load(row)
            _pop(row, size, count)
            if row[0] == LOOKS_FACE_DOWN:
                row[0] = self.rules.exposed(position, source)
        if kind_of(move) == TO_CELL:
            observation[self.place_of[FIRST_CELL + target_of(move)]] = run.cards[0]
        else:
            _push(landing, size, run, count)

    cdef int keep_numbered(self, move_t* moves, int count) noexcept nogil:
        cdef int i, kept = 0
        for i in range(count):
            moves[kept] = moves[i]
            kept += self.action_of[moves[i]] != NO_ACTION
        return kept

    def observe(
        self,
        CorePosition position not None,
        uint8_t[:, ::1] observation not None,
        int8_t[::1] mask not None,
    ):
        """Fill both arrays. Returns the numbers of legal actions and of cards in play."""
        cdef move_t[MAX_MOVES] moves
        cdef const Board* board = &position.board
        cdef int i, count
        if (observation.shape[0], observation.shape[1]) != self.shape:
            raise SolitaireError(f"an observation must have the shape {self.shape}")
        if mask.shape[0] != self.action_count:
            raise SolitaireError(f"a mask must have {self.action_count} places")
        if position._rules is not self.rules:
            raise SolitaireError("this encoding is for a game with other rules")
        self.draw(board, &observation[0, 0])
        memset(&mask[0], 0, self.action_count)
        count = self.keep_numbered(moves, self.rules.generate(board, moves))
        for i in range(count):
            mask[self.action_of[moves[i]]] = 1
        return count, self.rules.cards_in_play(board)


def next_deal(uint64_t stream):
    """A deal number below 2**31 from a random stream, and the stream's next state."""
    cdef uint64_t deal = roll_deal(&stream)
    return deal, stream
