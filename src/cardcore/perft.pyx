"""Counting move sequences: the standard check of a move generator, and of its speed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

from cardcore.moves cimport MAX_MOVES, move_t
from cardcore.rules cimport Position, Rules
from cardcore.session cimport OPEN, Session

from cardcore.arguments import whole_number
from cardcore.errors import SolitaireError

cdef int DEEPEST = 64
cdef int POSITIONS_BETWEEN_POLLS = 1 << 15


cdef int64_t _count(Rules rules, const Position* position, int depth, int* poll) except -1 nogil:
    cdef move_t[MAX_MOVES] moves
    cdef Position after
    cdef int64_t total = 0
    cdef int i
    poll[0] -= 1
    if poll[0] == 0:
        poll[0] = POSITIONS_BETWEEN_POLLS
        with gil:
            PyErr_CheckSignals()
    for i in range(rules.generate(position, moves)):
        after = position[0]
        rules.apply(&after, moves[i])
        total += 1 if depth == 1 else _count(rules, &after, depth - 1, poll)
    return total


def perft(game, depth):
    """The number of move sequences of exactly `depth` moves, 0 to 64. Every move is applied."""
    if not isinstance(game, Session):
        raise TypeError(f"game must be a game, not {type(game).__name__}")
    cdef Session session = game
    cdef int length = whole_number("depth", depth, 0, DEEPEST), poll = POSITIONS_BETWEEN_POLLS
    if length > 1 and session._layout().has_unknown_cards:
        raise SolitaireError("moves beyond the first cannot be counted in a position with ?? cards")
    session.expire()
    if length == 0 or session.ending != OPEN:
        return int(length == 0)
    cdef Rules rules = session._rules
    cdef Position position = session.state.position
    cdef int64_t total
    with nogil:
        total = _count(rules, &position, length, &poll)
    return total
