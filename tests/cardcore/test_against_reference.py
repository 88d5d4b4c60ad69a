"""The compiled core, held to the plain reference in all seven games."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import solitaire
from solitaire import IllegalMoveError, Position, strategies
from tests import late_positions, reference
from tests.all_moves import ALL_MOVES
from tests.late_positions import late_position, random_options
from tests.reference.cards import GOLD, face_up
from tests.reference.deals import SORTED_DECK, blocks
from tests.tables import everything, listed
from tests.visible_table import follow, visible


def assert_same(game, position, moves_and_undos):
    assert game.to_text(reveal=True) == position.text()
    assert game.to_text() == position.text(reveal=False)
    assert game.score.total == position.points(moves_and_undos)
    moves = position.legal_moves()
    assert sorted(listed(game)) == sorted(moves)
    assert game.status == ("won" if position.won() else "playing" if moves else "stuck")
    assert list(game.liftable()) == position.liftable()
    if game.name == "freecell":
        assert game.score.charged_moves == position.charged
    value = game.position
    assert (value.legal_moves(), value.status) == (game.legal_moves(), game.status)
    assert (value.liftable(), value.key()) == (game.liftable(), game.key())


def assert_step(before, game):
    """The game's last move does the same to a position, and its events tell all that shows."""
    move, events = game.history[-1], game.last_events
    assert before.after(move) == game.position
    assert hash(before.after(str(move))) == hash(game.position)
    assert before.events(move) == events
    assert follow(visible(before), events) == visible(game.position)
    chosen = sum(event.kind == "deal" for event in events) or 1
    assert [event.automatic for event in events] == [at >= chosen for at in range(len(events))]


def assert_round_trips(value):
    data = json.loads(json.dumps(value.to_dict(reveal=True)))
    twins = [Position.from_dict(data), pickle.loads(pickle.dumps(value)), value.to_game().position]
    for twin in [*twins, eval(repr(value))]:
        assert (twin, hash(twin)) == (value, hash(value))


class Play(RuleBasedStateMachine):
    """`line` holds the reference's position after each move; `undone`, what redo makes."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.keys = {}

    @initialize(data=st.data(), seed=st.integers(0, 2**32), late=st.booleans())
    def start(self, data, seed, late):
        rng = random.Random(seed)
        if late:
            text, options = late_position(rng, self.name)
            self.game = solitaire.read_board(text, clock=None, **options)
            self.begin(reference.read(text, **options))
        else:
            options = random_options(rng, self.name)
            self.game = data.draw(strategies.games(self.name, **options))
            self.begin(reference.deal(self.name, self.game.deal, **options))

    def begin(self, position):
        self.line, self.history, self.undone = [position], [], []
        self.moves = self.undos = 0
        self.values = [self.game.position]

    def record(self, move):
        self.line.append(self.line[-1].after(str(move)))
        assert_step(self.values[-1], self.game)
        self.values.append(self.game.position)
        self.history.append(move)
        self.moves += 1

    @rule(data=st.data(), count=st.integers(1, 5), as_text=st.booleans())
    def play(self, data, count, as_text):
        for _ in range(count):
            if self.game.status == "playing":
                move = data.draw(strategies.moves(self.game))
                self.game.play(str(move) if as_text else move)
                self.record(move)
                self.undone = []

    @rule(text=st.sampled_from(sorted({str(move) for move in ALL_MOVES if move.count < 4})))
    def attempt(self, text):
        if text in self.line[-1].legal_moves():
            self.game.play(text)
            self.record(self.game.history[-1])
            self.undone = []
            assert str(self.history[-1]) == text
        else:
            value = self.values[-1]
            rules = {self.refuses(self.game.play, text), self.refuses(value.after, text)}
            assert rules == {self.refuses(value.events, text)}

    def refuses(self, action, *arguments):
        before = everything(self.game)
        with pytest.raises(IllegalMoveError) as error:
            action(*arguments)
        assert everything(self.game) == before
        return error.value.rule

    @rule()
    def undo(self):
        if not self.history:
            assert self.refuses(self.game.undo) == "nothing-to-undo"
            return
        self.line.pop()
        self.values.pop()
        self.undone.append(self.history.pop())
        self.undos += 1
        assert self.game.undo() == self.undone[-1]

    @rule()
    def redo(self):
        if not self.undone:
            assert self.refuses(self.game.redo) == "nothing-to-redo"
            return
        assert self.game.redo() == self.undone[-1]
        self.record(self.undone.pop())

    @rule(how=st.sampled_from(["copy", "deepcopy", "pickle", "save", "value", "restart"]))
    def replace(self, how):
        if how == "restart":
            self.game.restart()
            self.begin(self.line[0])
        elif how == "pickle":
            self.game = pickle.loads(pickle.dumps(self.game))
        elif how == "save":
            self.game = solitaire.loads(self.game.dumps())
        elif how == "value":
            assert_round_trips(self.game.position)
        else:
            self.game = getattr(copy, how)(self.game)

    @invariant()
    def agrees_with_the_reference(self):
        game = self.game
        assert_same(game, self.line[-1], self.moves + self.undos)
        assert game.history == tuple(self.history)
        assert (game.can_undo, game.can_redo) == (bool(self.history), bool(self.undone))
        assert (game.tally.moves, game.tally.undos) == (self.moves, self.undos)

    @rule()
    def every_earlier_position_is_at_hand(self):
        indexes = range(-len(self.values), len(self.values))
        assert list(map(self.game.position_at, indexes)) == self.values * 2
        assert [value == self.values[-1] for value in self.values] == [
            position.text() == self.line[-1].text() for position in self.line
        ]

    @invariant()
    def no_card_is_lost_or_doubled(self):
        lines = self.game.to_text(reveal=True).splitlines()
        piles = [line for line in lines if line.startswith((":", "Stock:", "Freecells:"))]
        cards = Counter(face_up(word) for pile in piles for word in pile.split()[1:] if word != "-")
        cards.update(str(card) for pile in self.game.foundations for card in pile)
        assert cards.pop(GOLD, 0) <= (4 if self.name == "freecell" else 0)
        assert cards == Counter(SORTED_DECK if "freecell" in self.name else blocks(self.name))

    @invariant()
    def text_and_key_stand_for_the_position(self):
        text, key = self.game.to_text(reveal=True), self.game.key()
        again = solitaire.read_board(text, **self.game.options)
        assert (again.to_text(reveal=True), again.key()) == (text, key)
        assert again.legal_moves() == self.game.legal_moves()
        # Equal keys may differ in the order of cells and columns, but in nothing else.
        lines = [sorted(line.split()) if "cells" in line else line for line in text.splitlines()]
        unordered = sorted(map(str, lines))
        assert self.keys.setdefault(key, unordered) == unordered


@pytest.mark.parametrize("name", solitaire.GAME_NAMES)
def test_any_play_agrees_with_the_reference(name):
    effort = settings(max_examples=settings().max_examples // 2, stateful_step_count=25)
    run_state_machine_as_test(lambda: Play(name), settings=effort)


def transitions(maker, seeds):
    """Check every move of many endgames, and yield the reference's view of each."""
    for seed in range(seeds):
        rng = random.Random(seed)
        text, options = late_position(rng, rng.choice(late_positions.MAKERS[maker]), maker)
        game = solitaire.read_board(text, clock=None, **options)
        before = reference.read(text, **options)
        assert_same(game, before, 0)
        for move in before.legal_moves():
            trial, after = game.copy(), before.after(move)
            trial.play(move)
            assert_same(trial, after, 1)
            assert follow(visible(game.position), trial.last_events) == visible(trial.position)
            if after.won():
                assert_round_trips(trial.position)
            trial.undo()
            assert_same(trial, before, 2)
            yield before, move, after


# Each of these also shows that its endgames reach the rule that they are made for.


def test_freecell_endgames():
    moves = [move for _, move, _ in transitions(late_positions.freecell_endgame, 60)]
    assert {"v2", "v3", "v4", "v5", "v6"} <= {move[2:] for move in moves}


def test_gold_active_over_full_cells():
    landings = set()
    for before, move, _ in transitions(late_positions.gold_active_over_full_cells, 100):
        if move != "gh":
            source, depth = int(move[1]) - 1, int(move[3:]) - 1
            place = before.landing(source, depth)
            if place == "h":
                landings.add("safe" if before.is_safe(before.columns[source][depth]) else "unsafe")
            else:
                landings.add(
                    "own" if place == move[1] else "card" if before.column(place) else "empty"
                )
    assert landings == {"safe", "own", "card", "empty", "unsafe"}


def test_close_to_auto_solve():
    wins = [
        (move[0] == "g", after.cashed > 0)
        for _, move, after in transitions(late_positions.close_to_auto_solve, 40)
        if after.won()
    ]
    assert len(set(wins)) == 4


def test_spider_endgames():
    steps = list(transitions(late_positions.spider_endgame, 30))
    assert any(after.finished() != before.finished() for before, _, after in steps)


def test_run_finished_by_a_deal():
    names = {
        before.name
        for before, move, after in transitions(late_positions.run_finished_by_a_deal, 30)
        if move == "deal" and after.finished() != before.finished()
    }
    assert names == set(reference.SPIDERS)


def test_fewer_cards_than_columns():
    names = {
        before.name
        for before, move, _ in transitions(late_positions.few_cards_on_the_table, 30)
        if move == "deal" and not before.deal_over_empty and not all(before.columns)
    }
    assert names == set(reference.SPIDERS)


@pytest.mark.parametrize("name", solitaire.GAME_NAMES)
def test_of_all_moves_exactly_the_listed_ones_are_accepted(name):
    for seed in range(6 if "freecell" in name else 2):
        text, options = late_position(random.Random(seed), name)
        game = solitaire.read_board(text, clock=None, **options)
        accepted = []
        for move in ALL_MOVES:
            try:
                game.play(move)
            except IllegalMoveError:
                continue
            accepted.append(game.undo())
        assert Counter(accepted) == Counter(game.legal_moves())


@pytest.mark.parametrize("name", solitaire.GAME_NAMES)
def test_perft_agrees_with_the_reference(name):
    depth = 2 if "freecell" in name else 3
    expected = reference.perft(reference.deal(name, 2), depth)
    assert solitaire.perft(solitaire.new_game(name, 2), depth) == expected


@pytest.mark.parametrize("name", solitaire.GAME_NAMES)
def test_a_won_position_survives_every_round_trip(name):
    won = Position.from_cards(name, [""] * len(solitaire.new_game(name, 1).columns))
    assert won.status == "won"
    assert_round_trips(won)
    assert solitaire.loads(won.to_game().dumps()).position == won
