"""The core writes into a caller's arrays with no bounds checks, so it must refuse wrong ones."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from cardcore.rules import Rules
from cardcore.training.batch import Batch
from cardcore.training.encoding import Encoding
from solitaire import GAME_NAMES, SolitaireError, new_game, read_board


def outputs(encoding, size):
    return [
        np.empty((size, *encoding.shape), np.uint8),
        np.empty((size, len(encoding.actions)), np.int8),
        np.empty(size),
        np.empty(size, np.int64),
        np.empty((4, size), np.uint8),
    ]


def play_at_random(batch, arrays, steps):
    actions = np.empty(batch.size, np.int64)
    for _ in range(steps):
        batch.sample(actions)
        batch.step(actions, *arrays)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_long_random_play_keeps_every_card_in_sight(name):
    rules = new_game(name, 1)._rules
    encoding = Encoding(rules)
    batch, arrays = Batch(encoding, 64, 300), outputs(encoding, 64)
    for index in range(64):
        batch.seed(index, index)
    batch.step(None, *arrays)
    for _ in range(20):
        play_at_random(batch, arrays, 50)
        columns, aside = arrays[0][:, :-1], arrays[0][:, -1]
        cards = (columns > 2).sum((1, 2)) + (columns == 1).sum((1, 2)) + (aside[:, :4] > 2).sum(1)
        cards += aside[:, 4:8].sum(1, int) + aside[:, 9]
        assert set(cards) == {sum(not card.is_gold for card in rules.deck)}
        assert not arrays[4][3].any()


def test_arrays_of_a_wrong_shape_are_refused():
    encoding = Encoding(new_game("spider1", 1)._rules)
    batch, right = Batch(encoding, 3, 10), outputs(encoding, 3)
    for place, array in enumerate(right):
        for axis in range(array.ndim):
            with pytest.raises(SolitaireError):
                batch.step(None, *right[:place], np.delete(array, 0, axis), *right[place + 1 :])
    for call in (lambda actions: batch.step(actions, *right), batch.sample):
        with pytest.raises(SolitaireError, match="3 games, but 2 actions"):
            call(np.zeros(2, np.int64))
    for arrays in ([right[0][0, 1:], right[1][0]], [right[0][0], right[1][0, 1:]]):
        with pytest.raises(SolitaireError, match="must have"):
            encoding.observe(new_game("spider1", 1).position, *arrays)
    with pytest.raises(SolitaireError, match="other rules"):
        encoding.observe(new_game("freecell", 1).position, right[0][0], right[1][0])
    with pytest.raises(SolitaireError, match="other rules"):
        batch.arrange(0, new_game("freecell", 1).position)
    with pytest.raises(SolitaireError, match="not listed yet"):
        batch.step(np.zeros(3, np.int64), *right)
    with pytest.raises(TypeError, match="no moves"):
        Encoding(Rules())


def test_a_typed_column_taller_than_any_dealt_one_stays_in_its_row():
    column = " ".join(rank + "S" for rank in "A23456789TJQK" * 8)
    game = read_board(f"Game: spider1\nStock:\n: {column}\n" + ":\n" * 9)
    encoding = Encoding(game._rules)
    observation, mask, *_ = (array[0] for array in outputs(encoding, 1))
    encoding.observe(game.position, observation, mask)
    assert observation[0].all() and not observation[1:].any()


def test_threads_that_share_a_batch_are_refused_and_break_nothing():
    game = new_game("spider4", 1)
    encoding = Encoding(game._rules)
    batch = Batch(encoding, 500, 100)

    refused = threading.Event()

    def work(_):
        arrays = outputs(encoding, 500)
        while not refused.is_set():
            try:
                play_at_random(batch, arrays, 1)
            except SolitaireError as error:
                refused.set()
                return str(error)

    batch.step(None, *outputs(encoding, 500))
    with ThreadPoolExecutor(3) as pool:
        errors = pool.map(work, range(3))
        refused.wait(60)
        refused.set()
    assert set(errors) - {None} == {"another thread is using these games: give each thread its own"}
    for index in range(0, 500, 25):
        game._begin(game._rules, None, batch.layout(index), None, 0)  # It checks the whole deck.
