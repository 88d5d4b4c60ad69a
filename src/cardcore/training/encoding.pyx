"""A game's moves as numbered actions, and what its player sees as an array."""

cimport cython
from libc.string cimport memset

from cardcore.moves cimport MAX_MOVES, move_object
from cardcore.session cimport OPEN, Session

from cardcore.errors import SolitaireError


@cython.final
cdef class Encoding:
    """`actions` has each action's notation, and `shape` is an observation's.

    Moves that are written alike, such as runs of different lengths onto a card, share an action:
    at most one of them is legal at a time.
    """

    def __cinit__(self, Rules rules not None):
        cdef move_t code
        numbers = {}
        for code in rules.possible_moves():
            self.action_of[code] = numbers.setdefault(str(move_object(code)), len(numbers))
        self.rules = rules
        self.actions = tuple(numbers)
        self.action_count = len(numbers)
        self.shape = (rules.column_count + 1, rules.tallest_column)
        self.observation_size = (rules.column_count + 1) * rules.tallest_column

    cdef void write(
        self, const Position* position, const move_t* moves, int count, uint8_t* observation,
        int8_t* mask
    ) noexcept nogil:
        cdef int i
        memset(observation, 0, self.observation_size)
        self.rules.look(position, observation)
        memset(mask, 0, self.action_count)
        for i in range(count):
            mask[self.action_of[moves[i]]] = 1

    def observe(
        self, Session game not None, uint8_t[:, ::1] observation not None, int8_t[::1] mask not None
    ):
        """Fill both arrays. Returns the numbers of legal moves and of cards in play."""
        cdef move_t[MAX_MOVES] moves
        cdef int count = 0
        if (observation.shape[0], observation.shape[1]) != self.shape:
            raise SolitaireError(f"an observation must have the shape {self.shape}")
        if mask.shape[0] != self.action_count:
            raise SolitaireError(f"a mask must have {self.action_count} places")
        if game._rules is not self.rules:
            raise SolitaireError("this encoding is for a game with other rules")
        if game.ending == OPEN:
            count = self.rules.generate(&game.state.position, moves)
        self.write(&game.state.position, moves, count, &observation[0, 0], &mask[0])
        return count, self.rules.cards_in_play(&game.state.position)


def next_deal(uint64_t stream):
    """A deal number below 2**31 from a random stream, and the stream's next state."""
    cdef uint64_t deal = draw_deal(&stream)
    return deal, stream
