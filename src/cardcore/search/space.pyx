"""The interface between a family of games and the searches."""

from libc.string cimport memcmp

from cardcore.moves cimport Move


cdef class Space:
    """By itself, a space with no steps."""

    def __cinit__(self, Rules rules not None, *args, **kwargs):
        self.rules = rules
        self.groups = self.costliest_step = 1

    cdef Space for_one_search(self):
        return self

    cdef void build(self, const Position* parent, Child* child) noexcept nogil:
        pass

    cdef int expand(self, const Position* position, Child* children) noexcept nogil:
        return 0

    cdef void assess(self, Child* child) noexcept nogil:
        child.hash = self.rules.key(&child.position)
        child.estimate = child.floor = child.group = 0
        child.won = self.rules.won(&child.position)

    cdef bint same(self, const Position* one, const Position* other) noexcept nogil:
        return memcmp(one, other, self.rules.size) == 0

    cdef int lower_bound(self, const Position* position, int enough) noexcept nogil:
        return 0

    cdef int spell(self, Position* position, step_t step, move_t* moves) noexcept nogil:
        return 0

    cdef int move_cost(self, move_t move, int effects) noexcept nogil:
        return 1

    cdef int follow(self, Position* position, move_t move, move_t* moves, int count) noexcept nogil:
        moves[count] = ILLEGAL
        if self.rules.refusal(position, move) == NULL:
            self.rules.apply(position, move)
            moves[count] = move
        return count + 1

    cdef int read_position(self, Session game, Position* position) except -1:
        if game._rules is not self.rules:
            raise ValueError("the game has other rules than the space")
        position[0] = game.state.position
        return 0

    def estimate_of(self, Session game not None):
        """How far the game's position looks from a win."""
        cdef Child child
        self.read_position(game, &child.position)
        self.for_one_search().assess(&child)
        return child.estimate

    def cost_of(self, Session game not None, moves):
        """What a line of legal moves from the game's position costs in this space."""
        cdef Position position
        self.read_position(game, &position)
        cdef Move move
        cdef int cost = 0
        for move in moves:
            if move is None or self.rules.refusal(&position, move.code) != NULL:
                raise ValueError(f"{move} is not legal in this line")
            cost += self.move_cost(move.code, self.rules.apply(&position, move.code))
        return cost
