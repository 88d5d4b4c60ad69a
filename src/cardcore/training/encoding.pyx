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

    cdef int write(
        self, const Board* position, bint is_open, move_t* moves, uint8_t* observation,
        int8_t* mask
    ) noexcept nogil:
        cdef int i, count
        memset(observation, 0, self.observation_size)
        memset(mask, 0, self.action_count)
        self.rules.look(position, observation)
        count = self.rules.generate(position, moves) if is_open else 0
        for i in range(count):
            mask[self.action_of[moves[i]]] = 1
        return count

    def observe(
        self, Session game not None, uint8_t[:, ::1] observation not None, int8_t[::1] mask not None
    ):
        """Fill both arrays. Returns the numbers of legal moves and of cards in play."""
        cdef move_t[MAX_MOVES] moves
        cdef const Board* position = &game.state.position
        if (observation.shape[0], observation.shape[1]) != self.shape:
            raise SolitaireError(f"an observation must have the shape {self.shape}")
        if mask.shape[0] != self.action_count:
            raise SolitaireError(f"a mask must have {self.action_count} places")
        if game._rules is not self.rules:
            raise SolitaireError("this encoding is for a game with other rules")
        count = self.write(position, game.ending == OPEN, moves, &observation[0, 0], &mask[0])
        return count, self.rules.cards_in_play(position)


def next_deal(uint64_t stream):
    """A deal number below 2**31 from a random stream, and the stream's next state."""
    cdef uint64_t deal = draw_deal(&stream)
    return deal, stream
