"""Many games of one kind, stepped together without the GIL.

The time goes to cache misses and to branches that are mispredicted, once in each game. So games go
through a step a block at a time, with each stage fetching what the next will write. A block's legal
moves lie end to end, so that one loop serves them all.
"""

cimport cython
from cpython.mem cimport PyMem_RawCalloc, PyMem_RawFree
from libc.stdint cimport INT64_MAX, int8_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from cardcore.cards cimport KING
from cardcore.deals cimport DealNumber
from cardcore.moves cimport DEAL, MAX_MOVES, move_t, source_of, target_of
from cardcore.points cimport CARD_POINTS, GOLD_POINTS, MOVE_PENALTY, RUN_POINTS, bonus_for
from cardcore.position cimport CorePosition
from cardcore.rules cimport CASHED_ONE, CHARGED, Board, Rules
from cardcore.spider.listing cimport Notes, list_noted, renew
from cardcore.spider.rules cimport SpiderBoard, SpiderRules
from cardcore.training.encoding cimport Encoding, roll, roll_deal

from cardcore.arguments import one_of, whole_number
from cardcore.errors import SolitaireError

cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(address) __builtin_prefetch(address, 1)
    #else
    #define prefetch(address) ((void)(address))
    #endif
    """
    void prefetch(const void* address) noexcept nogil

MOST_GAMES = 1 << 20
# In the order of Reward.
REWARDS = ("cards", "gold", "windows")

cdef enum Reward:
    CARDS, GOLD_SCORE, WINDOWS_SCORE

# The rows of `flags`.
cdef enum:
    TERMINATED, TRUNCATED, WON, ILLEGAL, FLAG_COUNT

cdef enum:
    # So few games that a place among their masks fits 16 bits.
    BLOCK = 32
    # Lists are read and filled this many at a time, which compilers vectorize.
    LANES = 16
    NO_PLACE = 0xFFFF
    NO_MOVE = 0
    # The furthest byte of a row that a move usually touches.
    USUAL_REACH = 47


cdef struct Episode:
    Board position
    uint64_t deal_stream
    int64_t deal, steps, charged
    # In the Spider family: what lists its moves, and the move made since that was up to date.
    Notes notes
    move_t last
    uint8_t cards_at_start, cards, ended


# Where a game's legal moves are in the list. Apart from its episode, so that sampling reads little.
cdef struct Choice:
    uint64_t action_stream
    uint32_t first, count


# Each legal move, and its place among the masks of its block. LANES of NO_PLACE end a block.
cdef struct MoveList:
    move_t* moves
    uint16_t* places


cdef struct Outputs:
    uint8_t* observations
    int8_t* masks
    double* rewards
    int64_t* deals
    uint8_t* flags


cdef inline move_t _move_at(MoveList listed, Choice choice, uint16_t place) noexcept nogil:
    """Or NO_MOVE. Reading past the game's own moves is harmless: no other's has that place."""
    cdef const move_t* moves = listed.moves + choice.first
    cdef const uint16_t* places = listed.places + choice.first
    cdef const move_t* end = moves + choice.count
    cdef move_t found = NO_MOVE
    cdef int i
    while True:
        for i in range(LANES):
            found |= moves[i] & <move_t>-(places[i] == place)
        moves, places = moves + LANES, places + LANES
        if moves >= end:
            return found


cdef inline void _fill(uint16_t* places, uint32_t count, uint16_t value) noexcept nogil:
    """Set at least `count` places, and at most LANES more."""
    cdef const uint16_t* end = places + count
    cdef int i
    while True:
        for i in range(LANES):
            places[i] = value
        places += LANES
        if places >= end:
            return


@cython.final
cdef class Batch:
    """`size` games, each cut off after `step_limit` steps. All start on deal 1.

    A game that has ended spends its next step on a new deal, as Gymnasium's vector environments do.
    `reward` is the share of the "cards" that a step sends off, or its "gold" or "windows" points.
    """

    cdef Encoding encoding
    cdef Rules rules
    cdef bint is_spider
    cdef Reward reward
    cdef Episode* episodes
    cdef Choice* choices
    cdef MoveList listed, next_listed
    cdef readonly Py_ssize_t size
    cdef readonly object last_deal
    cdef int64_t step_limit
    # Whether the list is that of the last arrays written, for the positions as they are.
    cdef bint is_drawn
    # Set while a call runs without the GIL.
    cdef bint busy

    def __cinit__(self, Encoding encoding not None, size, step_limit, reward="cards"):
        cdef Py_ssize_t i
        self.encoding, self.rules = encoding, encoding.rules
        self.is_spider = isinstance(self.rules, SpiderRules)
        self.size = whole_number("num_envs", size, 1, MOST_GAMES)
        self.step_limit = whole_number("max_episode_steps", step_limit, 1, INT64_MAX)
        self.reward = REWARDS.index(one_of("reward", reward, REWARDS))
        self.last_deal = min(self.rules.last_deal, <object>INT64_MAX)
        if BLOCK * encoding.action_count >= NO_PLACE:
            raise SolitaireError("this game has too many actions for a batch")
        self.episodes = <Episode*>PyMem_RawCalloc(self.size, sizeof(Episode))
        self.choices = <Choice*>PyMem_RawCalloc(self.size, sizeof(Choice))
        cdef size_t room = self.size * (MAX_MOVES + LANES)
        cdef uint16_t* lists = <uint16_t*>PyMem_RawCalloc(room, 4 * sizeof(uint16_t))
        self.listed = self.next_listed = MoveList(lists, lists)
        if self.episodes == NULL or self.choices == NULL or lists == NULL:
            raise MemoryError
        self.listed = MoveList(lists, lists + room)
        self.next_listed = MoveList(lists + 2 * room, lists + 3 * room)
        for i in range(self.size):
            self.begin_deal(&self.episodes[i], 1)

    def __dealloc__(self):
        PyMem_RawFree(self.episodes)
        PyMem_RawFree(self.choices)
        PyMem_RawFree(min(self.listed.moves, self.next_listed.moves))

    cdef void begin_deal(self, Episode* episode, int64_t deal) noexcept nogil:
        self.rules.lay_out(&episode.position, DealNumber(deal, 0))
        self.rules.settle(&episode.position)
        self.begin(episode, deal)

    cdef void begin(self, Episode* episode, int64_t deal) noexcept nogil:
        episode.cards = episode.cards_at_start = self.rules.cards_in_play(&episode.position)
        episode.deal, episode.steps, episode.charged, episode.ended = deal, 0, 0, False
        episode.last = DEAL

    cdef int require_idle(self) except -1:
        if self.busy:
            raise SolitaireError("another thread is using these games: give each thread its own")
        return 0

    cdef Py_ssize_t checked(self, index) except -1:
        cdef Py_ssize_t i = whole_number("the index", index, 0, self.size - 1)
        self.require_idle()
        return i

    cdef Episode* restarted(self, index) except NULL:
        cdef Py_ssize_t i = self.checked(index)
        self.is_drawn = False
        return &self.episodes[i]

    cdef int require_size(self, str name, Py_ssize_t length) except -1:
        if length != self.size:
            raise SolitaireError(f"there are {self.size} games, but {length} {name}")
        return 0

    def seed(self, index, uint64_t stream):
        """Set the random stream of a game's deals, and from it that of its sampled actions."""
        cdef Py_ssize_t i = self.checked(index)
        self.episodes[i].deal_stream, self.choices[i].action_stream = stream, ~stream

    def deal(self, index, number):
        """Start a game on a numbered deal or, for None, on its stream's next."""
        cdef int64_t deal = 0
        if number is not None:
            deal = whole_number("the deal number", number, 1, self.last_deal)
        cdef Episode* episode = self.restarted(index)
        self.begin_deal(episode, deal or <int64_t>roll_deal(&episode.deal_stream))

    def arrange(self, index, CorePosition position not None):
        """Start a game on a position, as deal 0. Its stream places any cards that nobody knows."""
        if position._rules is not self.rules:
            raise SolitaireError("these games have other rules than that position")
        cdef Py_ssize_t i = self.checked(index)
        if position._has_unknown_cards:
            position = position.sample(roll_deal(&self.episodes[i].deal_stream))
        if position is None or position._rules is not self.rules:
            raise TypeError("a position's sample must be a position of the same game")
        cdef Episode* episode = self.restarted(i)
        episode.position = position.board
        self.begin(episode, 0)

    def layout(self, index):
        """A game's cards now, the hidden ones too."""
        cdef Board position = self.episodes[self.checked(index)].position
        return self.rules.layout(&position)

    def sample(self, int64_t[::1] actions not None):
        """Write a legal action for each game, all alike in chance; 0 where there is none."""
        cdef Choice* choice
        cdef size_t i
        cdef int64_t action
        cdef uint64_t pick
        self.require_size("actions", actions.shape[0])
        self.require_idle()
        for i in range(<size_t>self.size):
            choice = &self.choices[i]
            pick = (roll(&choice.action_stream) >> 32) * choice.count >> 32
            action = self.listed.places[choice.first + pick]
            actions[i] = (action - i % BLOCK * self.encoding.action_count) * (choice.count > 0)

    def step(
        self,
        const int64_t[::1] actions,
        uint8_t[:, :, ::1] observations not None,
        int8_t[:, ::1] masks not None,
        double[::1] rewards not None,
        int64_t[::1] deals not None,
        uint8_t[:, ::1] flags not None,
        bint in_place=False,
    ):
        """Take an action in each game, unless `actions` is None, and write where each stands.

        `flags` has the rows terminated, truncated, won and illegal. With `in_place`, the
        observations and masks are as the last step left them, and only what changes is written.
        """
        cdef const int64_t* given = NULL
        cdef Py_ssize_t first = 0
        cdef uint32_t start = 0
        if actions is not None:
            self.require_size("actions", actions.shape[0])
            given = &actions[0]
        for length in (
            observations.shape[0], masks.shape[0], rewards.shape[0], deals.shape[0], flags.shape[1]
        ):
            self.require_size("results", length)
        if (observations.shape[1], observations.shape[2]) != self.encoding.shape or (
            masks.shape[1] != self.encoding.action_count or flags.shape[0] != FLAG_COUNT
        ):
            raise SolitaireError("an array has the wrong shape for this game")
        cdef Outputs outputs = Outputs(
            &observations[0, 0, 0], &masks[0, 0], &rewards[0], &deals[0], &flags[0, 0]
        )
        self.require_idle()
        if given != NULL and not self.is_drawn:
            raise SolitaireError("the legal moves are not listed yet: step once with no actions")
        in_place, self.busy = in_place and self.is_drawn, True
        with nogil:
            while first < self.size:
                start = self.step_block(first, given, &outputs, in_place, start)
                first += BLOCK
        self.listed, self.next_listed = self.next_listed, self.listed
        self.is_drawn, self.busy = True, False

    cdef uint32_t step_block(
        self, Py_ssize_t first, const int64_t* actions, const Outputs* out, bint in_place,
        uint32_t start
    ) noexcept nogil:
        """The games from `first` on. Their moves go to the next list at `start`, to the result."""
        cdef Py_ssize_t count = min(<Py_ssize_t>BLOCK, self.size - first), i
        cdef Py_ssize_t width = self.encoding.action_count
        cdef int8_t* masks = out.masks + first * width
        cdef const uint16_t* action_of = self.encoding.action_of
        cdef const uint16_t* old_places = self.listed.places
        cdef const move_t* moves = self.next_listed.moves
        cdef uint16_t* places = self.next_listed.places
        cdef Choice* choices = self.choices + first
        cdef size_t old_start = choices[0].first, end = start, j
        cdef size_t old_end = choices[count - 1].first + choices[count - 1].count
        cdef move_t[BLOCK] chosen
        for i in range(count):
            chosen[i] = self.choose(first + i, -1 if actions == NULL else actions[first + i], out)
        for i in range(count):
            self.play(first + i, chosen[i], actions != NULL, out, in_place)
        for j in range(old_start, old_end if in_place else 0):
            prefetch(masks + old_places[j])
        for i in range(count):
            choices[i].first = end
            choices[i].count = self.list_moves(first + i, self.next_listed.moves + end, out)
            _fill(places + end, choices[i].count, i * width)
            end += choices[i].count
        for j in range(start, end):
            places[j] += action_of[moves[j]]
            prefetch(masks + places[j])
        _fill(places + end, LANES, NO_PLACE)
        if in_place:
            for j in range(old_start, old_end):
                masks[old_places[j]] = 0
        else:
            memset(masks, 0, count * width)
        for j in range(start, end):
            masks[places[j]] = 1
        return end + LANES

    cdef inline move_t choose(self, size_t game, int64_t action, const Outputs* out) noexcept nogil:
        """The action's move, or NO_MOVE if it is not legal."""
        cdef uint64_t width = self.encoding.action_count
        if <uint64_t>action >= width:
            return NO_MOVE
        cdef move_t move = _move_at(self.listed, self.choices[game], game % BLOCK * width + action)
        cdef const uint8_t* rows = out.observations + game * self.encoding.observation_size
        cdef const uint8_t* source = rows + self.encoding.place_of[source_of(move)]
        cdef const uint8_t* target = rows + self.encoding.place_of[target_of(move)]
        prefetch(source)
        prefetch(source + USUAL_REACH)
        prefetch(target)
        prefetch(target + USUAL_REACH)
        return move

    cdef inline void play(
        self, size_t game, move_t move, bint acting, const Outputs* out, bint in_place
    ) noexcept nogil:
        """Make the move or the new deal, and write the observation and the reward."""
        cdef Episode* episode = &self.episodes[game]
        cdef uint8_t* observation = out.observations + game * self.encoding.observation_size
        cdef int effects, gone
        out.rewards[game] = 0
        out.flags[ILLEGAL * self.size + game] = acting & (move == NO_MOVE) & (not episode.ended)
        if acting and episode.ended:
            self.begin_deal(episode, roll_deal(&episode.deal_stream))
        elif move == NO_MOVE:
            episode.steps += acting
            if in_place:
                return
        else:
            episode.steps, episode.last = episode.steps + 1, move
            effects = self.rules.apply(&episode.position, move)
            gone = episode.cards - self.rules.cards_in_play(&episode.position)
            episode.cards -= gone
            if gone or self.reward != CARDS:
                out.rewards[game] = self.reward_for(episode, gone, effects)
            if in_place and not gone:
                self.encoding.follow(&episode.position, move, observation)
                return
        self.encoding.draw(&episode.position, observation)

    cdef double reward_for(self, Episode* episode, int gone, int effects) noexcept nogil:
        if self.reward == CARDS:
            return gone / <double>episode.cards_at_start
        if self.reward == WINDOWS_SCORE:
            return RUN_POINTS * (gone // KING) - MOVE_PENALTY
        episode.charged += effects & CHARGED
        cdef int64_t bonus = bonus_for(episode.charged) if episode.cards == 0 else 0
        return CARD_POINTS * gone + GOLD_POINTS * (effects // CASHED_ONE) + bonus

    cdef inline int list_moves(self, size_t game, move_t* moves, const Outputs* out) noexcept nogil:
        """Write the legal moves, and whether the game has ended. Returns their number."""
        cdef Episode* episode = &self.episodes[game]
        cdef const SpiderBoard* board = <const SpiderBoard*>&episode.position
        cdef int count
        if self.is_spider:
            renew(&episode.notes, <SpiderRules>self.rules, board, episode.last)
            count = list_noted(&episode.notes, <SpiderRules>self.rules, board, moves)
        else:
            count = self.rules.generate(&episode.position, moves)
        if episode.deal == 0:
            count = self.encoding.keep_numbered(moves, count)
        cdef bint terminated = (episode.steps > 0) & (count == 0)
        cdef bint truncated = episode.steps >= self.step_limit
        cdef uint8_t* flags = out.flags + game
        cdef Py_ssize_t size = self.size
        episode.ended, out.deals[game] = terminated | truncated, episode.deal
        flags[TERMINATED * size], flags[TRUNCATED * size] = terminated, truncated
        flags[WON * size] = episode.cards == 0
        return count
