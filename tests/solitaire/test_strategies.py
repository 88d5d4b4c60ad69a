import subprocess
import sys

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import solitaire
from solitaire import GAME_NAMES, SolitaireError, Spider
from solitaire.strategies import games, moves, positions
from tests.tables import everything

PATIENT = settings(max_examples=1000)


@given(games())
def test_games_are_fresh_and_untimed(game):
    assert (game.history, game.tally.seconds, game.ranked) == ((), 0, False)


@given(positions("pouchikha", "spider1", max_moves=7, deal_over_empty=True))
def test_positions_keep_to_their_arguments(game):
    assert game.name in ("pouchikha", "spider1")
    assert len(game.history) <= 7
    assert game.options == {"deal_over_empty": True}


@given(games(cells=2))
def test_an_option_goes_to_the_games_that_have_it(game):
    assert len(game.cells) == {"classic-freecell": 2, "freecell": 4}.get(game.name, 0)


@given(st.data(), positions(max_moves=20))
def test_moves_are_legal(data, game):
    if game.status == "playing":
        assert data.draw(moves(game)) in game.legal_moves()


def test_an_ended_game_has_no_moves():
    game = Spider(1)
    game.resign()
    assert moves(game).is_empty


@pytest.mark.parametrize("name", GAME_NAMES)
def test_with_no_names_every_game_is_drawn_and_shrinks_to_deal_1(name):
    assert find(games(), lambda game: game.name == name, settings=PATIENT).deal == 1


def test_positions_shrink_to_a_short_game():
    game = find(positions("classic-freecell"), lambda game: all(game.cells), settings=PATIENT)
    assert (game.deal, len(game.history)) == (1, 4)


def test_positions_go_far_into_play():
    lengths = []

    @given(positions("spider1"))
    def record(game):
        lengths.append(len(game.history))

    record()
    assert max(lengths) > 100


def test_a_failure_says_how_to_rebuild_the_game():
    failures = []

    @given(positions("classic-freecell", cells=3))
    def fails(game):
        if len(game.history) >= 2:
            failures.append(game)
            raise LookupError

    with pytest.raises(LookupError) as error:
        fails()
    [recipe] = [note for note in error.value.__notes__ if note.startswith("Rebuild with: ")]
    names = {"replay": solitaire.replay, "new_game": solitaire.new_game}
    assert everything(eval(recipe.removeprefix("Rebuild with: "), names)) == everything(
        failures[-1]
    )


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: games("klondike"), SolitaireError),
        (lambda: games("spider1", cells=2), SolitaireError),
        (lambda: games(cells=9), SolitaireError),
        (lambda: positions(max_moves=-1), SolitaireError),
        (lambda: positions(["freecell"]), TypeError),
        (lambda: moves(games()), TypeError),
    ],
)
def test_bad_arguments_fail_at_once(make, error):
    with pytest.raises(error):
        make()


def test_without_hypothesis_the_error_says_what_to_install():
    code = "import sys; sys.modules['hypothesis'] = None; import solitaire.strategies"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install hypothesis" in result.stderr.splitlines()[-1]
