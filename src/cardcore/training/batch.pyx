"""Many games of one kind, stepped together without the GIL."""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX, int8_t, int64_t, uint8_t, uint64_t

from cardcore.deals cimport DealNumber
from cardcore.moves cimport MAX_MOVES, move_t
from cardcore.rules cimport Board, Rules
from cardcore.training.encoding cimport Encoding, draw, draw_deal

from cardcore.arguments import whole_number
from cardcore.errors import SolitaireError

MOST_GAMES = 1 << 20

# The rows of `flags`.
cdef enum:
    TERMINATED, TRUNCATED, WON, ILLEGAL, FLAG_COUNT


cdef struct Episode:
    Board position
    uint64_t deal_stream, action_stream
    int64_t deal, steps
    # Its legal moves are in the batch's list, from `first_move`.
    int first_move, move_count
    int cards_at_start, cards
    bint ended


@cython.final
cdef class Batch:
    """`size` games, each cut off after `step_limit` steps. All start on deal 1.

    A game that has ended spends its next step on a new deal, as Gymnasium's vector environments do.
    """

    cdef Encoding encoding
    cdef Rules rules
    cdef Episode* episodes
    # All games' legal moves end to end, which spares the cache, and room for the next such list.
    cdef move_t* moves
    cdef move_t* next_moves
    cdef readonly Py_ssize_t size
    cdef readonly object last_deal
    cdef int64_t step_limit
    # Set while a call runs without the GIL.
    cdef bint busy

    def __cinit__(self, Encoding encoding not None, size, step_limit):
        cdef Py_ssize_t i
        self.encoding, self.rules = encoding, encoding.rules
        self.size = whole_number("num_envs", size, 1, MOST_GAMES)
        self.step_limit = whole_number("max_episode_steps", step_limit, 1, INT64_MAX)
        self.last_deal = min(self.rules.last_deal, <object>INT64_MAX)
        self.episodes = <Episode*>PyMem_RawCalloc(self.size, sizeof(Episode))
        self.moves = <move_t*>PyMem_RawCalloc(self.size, MAX_MOVES * sizeof(move_t))
        self.next_moves = <move_t*>PyMem_RawCalloc(self.size, MAX_MOVES * sizeof(move_t))
        if self.episodes == NULL or self.moves == NULL or self.next_moves == NULL:
            raise MemoryError
        for i in range(self.size):
            self.begin(&self.episodes[i], 1)

    def __dealloc__(self):
        PyMem_RawFree(self.episodes)
        PyMem_RawFree(self.moves)
        PyMem_RawFree(self.next_moves)

    cdef void begin(self, Episode* episode, int64_t deal) noexcept nogil:
        """No action is legal until the next `step` has listed the moves."""
        self.rules.lay_out(&episode.position, DealNumber(deal, 0))
        self.rules.settle(&episode.position)
        episode.cards = episode.cards_at_start = self.rules.cards_in_play(&episode.position)
        episode.deal, episode.steps, episode.move_count, episode.ended = deal, 0, 0, False

    cdef bint play(self, Episode* episode, int64_t action) noexcept nogil:
        """False if the action is not legal."""
        cdef const move_t* moves = self.moves + episode.first_move
        cdef int i
        episode.steps += 1
        for i in range(episode.move_count):
            if self.encoding.action_of[moves[i]] == action:
                self.rules.apply(&episode.position, moves[i])
                episode.cards = self.rules.cards_in_play(&episode.position)
                return True
        return False

    cdef int require_idle(self) except -1:
        if self.busy:
            raise SolitaireError("another thread is using these games: give each thread its own")
        return 0

    cdef Episode* episode(self, index) except NULL:
        cdef Py_ssize_t i = whole_number("the index", index, 0, self.size - 1)
        self.require_idle()
        return &self.episodes[i]

    cdef int require_size(self, str name, Py_ssize_t length) except -1:
        if length != self.size:
            raise SolitaireError(f"there are {self.size} games, but {length} {name}")
        return 0

    def seed(self, index, uint64_t stream):
        """Set the random stream of a game's deals, and from it that of its sampled actions."""
        cdef Episode* episode = self.episode(index)
        episode.deal_stream, episode.action_stream = stream, ~stream

    def deal(self, index, number):
        """Start a game on a numbered deal or, for None, on its stream's next."""
        cdef int64_t deal = 0
        if number is not None:
            deal = whole_number("the deal number", number, 1, self.last_deal)
        cdef Episode* episode = self.episode(index)
        self.begin(episode, deal or <int64_t>draw_deal(&episode.deal_stream))

    def layout(self, index):
        """A game's cards now, the hidden ones too."""
        cdef Episode* episode = self.episode(index)
        cdef Board position = episode.position
        return self.rules.layout(&position)

    def sample(self, int64_t[::1] actions not None):
        """Write a legal action for each game, all alike in chance; 0 where there is none."""
        cdef Episode* episode
        cdef Py_ssize_t i
        cdef uint64_t pick
        self.require_size("actions", actions.shape[0])
        self.require_idle()
        for i in range(self.size):
            episode = &self.episodes[i]
            pick = (draw(&episode.action_stream) >> 32) * episode.move_count >> 32
            actions[i] = self.encoding.action_of[self.moves[episode.first_move + pick]]
            actions[i] *= episode.move_count > 0

    def step(
        self,
        const int64_t[::1] actions,
        uint8_t[:, :, ::1] observations not None,
        int8_t[:, ::1] masks not None,
        double[::1] rewards not None,
        int64_t[::1] deals not None,
        uint8_t[:, ::1] flags not None,
    ):
        """Take an action in each game, unless `actions` is None, and write where each stands.

        `flags` has the rows terminated, truncated, won and illegal.
        """
        cdef Episode* episode
        cdef Py_ssize_t i
        cdef int listed = 0, cards
        cdef bint acting = actions is not None, illegal, terminated, truncated
        if acting:
            self.require_size("actions", actions.shape[0])
        for length in (
            observations.shape[0], masks.shape[0], rewards.shape[0], deals.shape[0], flags.shape[1]
        ):
            self.require_size("results", length)
        if (observations.shape[1], observations.shape[2]) != self.encoding.shape or (
            masks.shape[1] != self.encoding.action_count or flags.shape[0] != FLAG_COUNT
        ):
            raise SolitaireError("an array has the wrong shape for this game")
        self.require_idle()
        self.busy = True
        with nogil:
            for i in range(self.size):
                episode = &self.episodes[i]
                illegal, rewards[i] = False, 0
                if acting and episode.ended:
                    self.begin(episode, draw_deal(&episode.deal_stream))
                elif acting:
                    cards = episode.cards
                    illegal = not self.play(episode, actions[i])
                    rewards[i] = (cards - episode.cards) / <double>max(episode.cards_at_start, 1)
                episode.first_move = listed
                episode.move_count = self.encoding.write(
                    &episode.position, episode.cards > 0, self.next_moves + listed,
                    &observations[i, 0, 0], &masks[i, 0],
                )
                listed += episode.move_count
                terminated = episode.steps > 0 and episode.move_count == 0
                truncated = episode.steps >= self.step_limit
                episode.ended, deals[i] = terminated or truncated, episode.deal
                flags[<int>TERMINATED, i], flags[<int>TRUNCATED, i] = terminated, truncated
                flags[<int>WON, i], flags[<int>ILLEGAL, i] = episode.cards == 0, illegal
        self.moves, self.next_moves = self.next_moves, self.moves
        self.busy = False
