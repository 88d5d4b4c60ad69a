"""The claims "unwinnable" and "optimal" in the Spider family, held to an unpruned search."""

import random
from collections import Counter

import pytest

from cardcore.search.base import Outcome
from cardcore.search.best_first import BestFirst
from cardcore.search.memory import Allowance
from cardcore.spider.space import FEATURES, SpiderSpace
from solitaire import Position, Pouchikha, new_game, read_board, solve
from solitaire._solving.spider import best_plan, win_plan
from tests.reference import SPIDERS, SpiderPosition
from tests.reference.cards import RANKS, face_down
from tests.reference.deals import SUITS
from tests.shared_data import shared_json
from tests.tables import played, spider
from tests.unpruned import breadth_first

MEMORY = 1 << 26
RULESETS = [pytest.param(name, {}, id=name) for name in SPIDERS] + [
    pytest.param(name, {"mixed_runs": True}, id=f"relaxed {name}")
    for name in ("spider2", "spider4")
]


def cut_up(rng, name, sets, pieces, stock, **options):
    """A game in which that many sets from king to ace remain, cut up and laid out at random."""
    width = 10 if name.startswith("spider") else 7
    cards = [rank + suit for suit in rng.sample(SUITS[name], sets) for rank in reversed(RANKS)]
    dealt = [cards.pop(rng.choice([-1, rng.randrange(len(cards))])) for _ in range(stock)]
    cuts = sorted(rng.sample(range(1, len(cards)), min(pieces, len(cards)) - 1))
    stretches = [cards[i:j] for i, j in zip([0, *cuts], [*cuts, None], strict=True)]
    rng.shuffle(stretches)
    columns = [[] for _ in range(width)]
    crowded = pieces > width
    for index, stretch in enumerate(stretches):
        columns[index if crowded and index < width else rng.randrange(width)] += stretch
    for column in columns:
        down = rng.choice([0, 0, 1, rng.randint(0, len(column)) * crowded])
        column[:down] = map(face_down, column[:down])
    rng.shuffle(columns)
    text = SpiderPosition(name, columns, dealt).text()
    return read_board(text, deal_over_empty=rng.random() < 0.3, clock=None, **options)


def stock_sizes(name):
    return [0, 0, 10] if name.startswith("spider") else [0, 0, 3, 3, 10]


def prove(game, positions):
    """The prover by itself: in `solve`, a beam's win would hide a false proof."""
    search = win_plan(game.position).prover(game.position, Allowance(MEMORY))
    assert search.proves
    return search.advance(positions), search.positions


@pytest.mark.parametrize(("name", "options"), RULESETS)
def test_a_position_proved_lost_has_no_win(name, options):
    rng, tally = random.Random(name), Counter()
    for _ in range(400):
        sets = rng.randint(len(SUITS[name]) * 3 // 4, len(SUITS[name]))
        game = cut_up(
            rng,
            name,
            sets,
            rng.randint(9 if options else 5, 13) * sets,
            rng.choice(stock_sizes(name)),
            **options,
        )
        outcome, positions = prove(game, 200)
        tally[outcome] += 1
        if outcome is Outcome.EXHAUSTED:
            answer, met = breadth_first(game.position, 300)
            assert answer in ("none", "too big"), game.to_text(reveal=True)
            assert positions <= met or answer == "too big"
            tally[answer] += 1
            tally["pruned"] += positions < met
    assert min(tally["none"], tally["pruned"], tally[Outcome.FOUND]) >= 5, tally


@pytest.mark.parametrize(("name", "options"), RULESETS)
def test_a_line_proved_shortest_has_no_shorter(name, options):
    rng, confirmed = random.Random(name), 0
    for _ in range(150):
        stock = rng.choice(stock_sizes(name)[:4])
        game = cut_up(rng, name, 1 + (rng.random() < 0.3), rng.randint(2, 4), stock, **options)
        if game.status != "playing":
            continue
        result = solve(game, "shortest", max_positions=2000)
        if result.optimal:
            answer, _ = breadth_first(game.position, 400, len(result.moves) - 1)
            assert answer in ("none", "too big"), game.to_text(reveal=True)
            confirmed += answer == "none"
    assert confirmed >= 30


def is_dead_end(position):
    """By the looser game alone, with all the effort that it wants."""
    weights = [[0] * len(FEATURES)]
    space = SpiderSpace(position._rules, "complete", weights, effort=10_000, memory=1 << 17)
    return bool(position.legal_moves()) and not space.children_of(position)


def before_the_last_deal(rng, name, count):
    """Along a win, and then after a few careless moves."""
    while count:
        position = Position.from_deal(name, rng.randrange(1, 10**6), deal_over_empty=count % 3 == 0)
        for move in solve(position, max_positions=3000).moves:
            position = strayed = position.after(move)
            if len(position.stock) == 3 and count:
                assert not is_dead_end(position), position.to_text(reveal=True)
                for _ in range(rng.randint(1, 4)):
                    if moves := [m for m in strayed.legal_moves() if str(m) != "deal"]:
                        strayed = strayed.after(rng.choice(moves))
                count -= 1
                yield strayed


def hold_dead_ends_to_a_search_that_stops_at_none(positions, most):
    """A space without effort does not look through a deal."""
    seen = Counter()
    for position in filter(is_dead_end, positions):
        space = SpiderSpace(position._rules, "complete", [[0] * len(FEATURES)])
        outcome = BestFirst(space, position, Allowance(MEMORY)).advance(most)
        assert outcome is not Outcome.FOUND, position.to_text(reveal=True)
        seen[outcome] += 1
    return seen


@pytest.mark.parametrize("name", ["pouchikha", "childrens-pouchikha"])
def test_a_dead_end_before_the_last_deal_has_no_win(name):
    rng = random.Random(name)
    made = (cut_up(rng, name, rng.randint(2, 4), rng.randint(15, 45), 3) for _ in range(400))
    positions = [*(game.position for game in made), *before_the_last_deal(rng, name, 400)]
    assert hold_dead_ends_to_a_search_that_stops_at_none(positions, 1000)[Outcome.EXHAUSTED] > 40


def known_lines():
    """Each position on each known win, with the number of moves that remain."""
    for case in shared_json("spider_solutions"):
        game, moves = new_game(case["game"], case["deal"], clock=None), case["moves"].split()
        for index, move in enumerate(moves):
            yield game, len(moves) - index
            game.play(move)
        assert game.status == "won"
    for name in ("spider2", "spider4"):
        game = new_game(name, 1, mixed_runs=True, clock=None)
        moves = solve(game, max_positions=100_000).moves
        for index, move in enumerate(moves):
            yield game, len(moves) - index
            game.play(move)
        assert game.status == "won"


def test_no_position_on_a_known_win_is_called_lost_or_bounded_too_high():
    count = 0
    for game, remaining in known_lines():
        assert prove(game, 10)[0] is not Outcome.EXHAUSTED
        ((space, _),) = best_plan(game.position, "shortest").proof_spaces
        cheapest = BestFirst(space, game.position, Allowance(MEMORY), cheapest=True)
        assert cheapest.advance(10, remaining + 1) is not Outcome.EXHAUSTED
        count += 1
    assert count > 1000


@pytest.mark.parametrize(("deal", "positions"), [(45, 14038), (614, 3268), (652, 72)])
def test_lost_pouchikha_deals(deal, positions):
    game = Pouchikha(deal, clock=None)
    assert solve(game, max_positions=100_000).verdict == "unwinnable"
    assert breadth_first(game.position, 20_000) == ("none", positions)


# The only moves put one of the two fives on the six.
TWINS = [
    "<JS> <KS> 5S",
    "6S",
    "<KS> AS",
    "<QS> AS",
    "<4S> 3S",
    "<QS> 3S",
    "<9S> 8S",
    "<JS> <7S> 8S",
    "<6S> <TS> TS",
    "<2S> <9S> <7S> <2S> <4S> 5S",
]


@pytest.mark.parametrize(
    ("columns", "wins", "loses"), [(TWINS, "02", "12"), (TWINS[::-1], "19", "09")]
)
def test_twins_over_different_cards_are_not_interchangeable(columns, wins, loses):
    game = spider("spider1", *columns, finished="SSSSSS")
    assert sorted(map(str, game.legal_moves())) == sorted([wins, loses])
    assert str(solve(game, max_positions=100_000).moves[0]) == wins
    assert prove(game, 100_000)[0] is Outcome.FOUND
    played(game, loses)
    assert breadth_first(game.position, 1000)[0] == "none"
    assert solve(game, max_positions=100_000).verdict == "unwinnable"


@pytest.mark.parametrize("column", range(3))
def test_empty_columns_are_not_interchangeable_under_the_stock(column):
    """The shortest win carries the long run to where its ace will be dealt."""
    stock = ["KH", "QH"]
    stock.insert(column, "AS")
    spades = " ".join(rank + "S" for rank in reversed(RANKS[1:]))
    hearts = " ".join(rank + "H" for rank in reversed(RANKS[:-2]))
    game = spider(
        "pouchikha",
        *["", "", "", "", "", "", f"{hearts} {spades}"],
        stock=" ".join(stock),
        finished="CD",
        deal_over_empty=True,
    )
    result = solve(game, "shortest", max_positions=100_000)
    assert result.optimal
    assert len(result.moves) == 4  # The deal, two moves of hearts, and one move of all spades.
    ((space, _),) = best_plan(game.position, "shortest").proof_spaces
    cheapest = BestFirst(space, game.position, Allowance(MEMORY), cheapest=True)
    assert cheapest.advance(100_000, 5) is Outcome.FOUND
