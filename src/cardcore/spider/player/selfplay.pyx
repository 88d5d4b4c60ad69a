"""For training the network and for measuring the player.

In games for training, the cards that turn up come in one order, whichever columns they turn in. The
odds are as in a real deal, and rival goals share more of their luck.
"""

from libc.stdint cimport uint8_t, uint64_t

from cardcore.cards cimport card_t
from cardcore.hashing cimport draw_below
from cardcore.moves cimport DEAL, MAX_CARDS, Move, kind_of
from cardcore.position cimport CorePosition
from cardcore.rules cimport Board
from cardcore.spider.player.choice cimport Player
from cardcore.spider.player.features cimport FEATURE_COUNT
from cardcore.spider.player.goals cimport DEAL_ROW, TIDY, WIN, PlanEnd
from cardcore.spider.player.network cimport Judge
from cardcore.spider.player.odds cimport CERTAIN, VALUE_ONE
from cardcore.spider.player.scout cimport Scout, show_cards
from cardcore.spider.rules cimport SpiderBoard, SpiderRules

from cardcore.arguments import whole_number
from cardcore.errors import SolitaireError


cdef struct Playthrough:
    SpiderBoard seen, dealt
    card_t face_down[MAX_CARDS]
    int turned


cdef int _open(Playthrough* game, SpiderRules rules, deal) except -1:
    cdef int column, depth, count = 0
    rules.deal(<Board*>&game.dealt, deal)
    for column in range(rules.column_count):
        for depth in range(game.dealt.face_down[column]):
            game.face_down[count] = game.dealt.cards[game.dealt.start[column] + depth]
            count += 1
    game.seen, game.turned = game.dealt, 0
    rules.mask(<Board*>&game.seen)
    return count


cdef int _show(const Playthrough* game, SpiderBoard* end, int column_count) noexcept:
    cdef const card_t* row = game.dealt.cards + MAX_CARDS - end.stock
    return show_cards(end, column_count, row, game.face_down + game.turned)


cdef bytes _features(Judge judge, const PlanEnd* goal):
    cdef uint8_t[FEATURE_COUNT] amounts
    judge.describe(&goal.table, goal.aim == DEAL_ROW, amounts)
    return amounts[:FEATURE_COUNT]


cdef object _settle(Player player, SpiderBoard* seen):
    """Search until the best goal is a turn or a deal: then None. Else whether the game is won."""
    while True:
        player.explore(seen)
        if player.planner.best.aim != TIDY:
            return True if player.planner.best.aim == WIN else None
        if player.planner.best.visit == 0 or player.planner.complete:
            return False
        seen[0] = player.planner.best.table.board


def study_deal(Player player not None, deal, margin):
    """Play a deal hastily, and at each choice also try a rival goal against the same cards.

    Rivals score within `margin` of the best, in the log of the odds. Returns whether the game was
    won, the share of face-down cards turned, the features of each goal chosen, and for each trial:
    the number of the choice, the rival's features, and those of the next goal or else whether won.
    """
    cdef Playthrough game
    cdef SpiderBoard other
    cdef PlanEnd rival
    cdef Judge judge = player.planner.judge
    cdef int columns = player.rules.column_count, hidden = _open(&game, player.rules, deal)
    cdef int usual_margin = player.planner.rival_margin, count
    cdef int wide = whole_number("the margin", round(margin * VALUE_ONE), 0, 1 << 24)
    cdef uint64_t dice = deal % 2 ** 32
    if player.busy:
        raise RuntimeError("another thread is using this player")
    chosen, trials = [], []
    player.planner.rival_margin = wide
    while (won := _settle(player, &game.seen)) is None:
        chosen.append(_features(judge, &player.planner.best))
        game.seen = player.planner.best.table.board
        count = player.planner.rivals.count
        if count > 1:
            rival = player.planner.rivals.goals[draw_below(&dice, count - 1)]
            if rival.table.key == player.planner.best.table.key:
                rival = player.planner.rivals.goals[count - 1]
            if rival.score > player.planner.best.score - wide:
                features, other = _features(judge, &rival), rival.table.board
                _show(&game, &other, columns)
                if (after := _settle(player, &other)) is None:
                    after = _features(judge, &player.planner.best)
                trials.append((len(chosen) - 1, features, after))
        game.turned += _show(&game, &game.seen, columns)
    player.planner.rival_margin = usual_margin
    return won, game.turned / <double>hidden, chosen, trials


def luck_of(Scout scout not None, CorePosition position not None, Move move not None):
    """By how much the cards that a move shows raise the scout's chance of winning.

    Luck is zero on average, whatever the scout. So a game's result less its luck measures a player
    as truly as the result does, and more steadily.
    """
    cdef SpiderRules rules = scout.planner.rules
    cdef Board end = position.board, after = position.board
    if position._rules is not rules:
        raise SolitaireError("the scout is for other rules")
    if rules.refusal(&after, move.code) != NULL:
        raise SolitaireError(f"{move} is not legal here")
    rules.apply(&after, move.code)
    if rules.shows_unknown_card(&after):
        raise SolitaireError(f"{move} shows a card that is not known")
    rules.mask(&after)
    rules.mask(&end)
    if kind_of(move.code) != DEAL:
        rules.apply(&end, move.code)
        if not rules.shows_unknown_card(&end):
            return 0.0
    cdef int expected = scout.forecast(<SpiderBoard*>&end).chance
    return (scout.chance_from(<SpiderBoard*>&after) - expected) / <double>CERTAIN
