import pytest

from cardcore.spider.player.choice import plan
from cardcore.spider.player.features import FEATURE_NAMES, STAGE_NAMES
from cardcore.spider.player.network import UNIT_COUNT, Network
from cardcore.spider.player.planner import Planner
from cardcore.spider.player.selfplay import play_deal
from cardcore.weights.files import Array, Weights, load
from solitaire import BoardError, SolitaireError, new_game
from solitaire._hints.fair import network_for
from tests.tables import run, spider


def network(**weights):
    """One unit, always active, whose value is the weighted sum of the named features."""

    def weight(name):
        return 1000 if name.startswith(("stock", "out-")) else weights.get(name, 0)

    def array(firsts):
        rows = [[first] + [0] * (UNIT_COUNT - 1) for first in firsts]
        return Array.of([each for row in rows for each in row], (len(rows), UNIT_COUNT))

    inputs, outputs = array(map(weight, FEATURE_NAMES)), array([1000] * len(STAGE_NAMES))
    return Network(Weights("", FEATURE_NAMES, {}, {"inputs": inputs, "outputs": outputs}))


def planned(game, net, budget=500):
    aim, steps = plan(game._rules, net, game._layout(), budget, 10)
    return aim, [str(move) for move, _ in steps]


def test_the_weights_decide():
    game = spider("pouchikha", "<2C> 7H", "<2D> 8S", "<2H> 8H", "AS", "AH", "AC")
    assert planned(game, network(**{"mixed-links": -200})) == ("turn", ["13"])
    assert planned(game, network(**{"mixed-links": 200})) == ("turn", ["12"])


@pytest.mark.parametrize(("deal_over_empty", "fills"), [(False, 6), (True, 0)])
def test_columns_are_filled_only_where_the_rules_ask(deal_over_empty, fills):
    columns, stock = [run("S", "K", "4"), *[""] * 6], "AS 2S 3S"
    game = spider(
        "pouchikha", *columns, stock=stock, finished="HCD", deal_over_empty=deal_over_empty
    )
    aim, moves = planned(game, network(), budget=1)
    assert (aim, moves[fills:]) == ("deal", ["deal"])


@pytest.mark.parametrize("name", ["spider2", "pouchikha"])
def test_a_plan_shows_no_hidden_card_even_when_given_them_all(name):
    game = new_game(name, 2_000_000_001)
    _, steps = plan(game._rules, network_for(name), game._layout(), 500, 10)
    shown = {card for column in game.columns for card in column}
    for _, layout in steps:
        assert {card for pile in (*layout.columns, layout.stock) for card in pile} <= shown
    assert steps


def test_self_play_reports_each_table_that_shows_a_card():
    planner = Planner(new_game("spider1", 1)._rules, network_for("spider1"), 100)
    turned, left, _, features = play_deal(planner, planner, 2_000_000_001)
    assert (turned, left) == (1, 1)
    size = len(FEATURE_NAMES)
    first, last = (
        dict(zip(FEATURE_NAMES, part, strict=True)) for part in (features[:size], features[-size:])
    )
    assert (first["face-down"], first["turning"], first["stock5-turn"]) == (43, 1, 1)
    assert sum(first[name] for name in FEATURE_NAMES if name.startswith("unseen")) == 94
    assert last["face-down"] == 0


def test_weights_for_other_features_are_refused():
    with pytest.raises(SolitaireError, match="other features"):
        Network(load("fair-spider1")._replace(features=FEATURE_NAMES[::-1]))


def test_bad_calls_are_refused():
    game, net = new_game("pouchikha", 1), network()
    with pytest.raises(SolitaireError, match="a weight"):
        network(runs=5000)
    with pytest.raises(SolitaireError, match="budget"):
        planned(game, net, budget=0)
    with pytest.raises(TypeError):
        planned(new_game("freecell", 1), net)
    with pytest.raises(BoardError, match="columns"):
        plan(game._rules, net, new_game("spider1", 1)._layout(), 10, 10)
    layout = game._layout()
    layout.face_down = tuple(map(len, layout.columns))
    with pytest.raises(BoardError, match="exposed"):
        plan(game._rules, net, layout, 10, 10)
    with pytest.raises(ValueError, match="same rules"):
        play_deal(Planner(game._rules, net, 5), Planner(new_game("spider1", 1)._rules, net, 5), 1)
