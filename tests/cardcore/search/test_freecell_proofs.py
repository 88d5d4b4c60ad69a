"""Verdicts and optima against a search that prunes nothing and uses only the public interface."""

import heapq
import random
from collections import Counter
from itertools import count

import pytest

from solitaire import MoveKind, read_board, solve

RANKS = "A23456789TJQK"
TOO_BIG = object()


def crowded_position(rng, name):
    """Few cards or little room, so that every reachable position can be listed."""
    gold = name == "freecell"
    options = {} if gold else {"cells": rng.randint(0, 2)}
    if not gold:
        options["auto_home"] = rng.choice(["off", "low", "safe"])
    level = rng.choice([0, 2, 4, 6, 7, 8, 9, 10, 11])
    home = {suit: max(0, min(13, level + rng.randint(-1, 1))) for suit in "HCDS"}
    cards = [rank + suit for suit in home for rank in RANKS[home[suit] :]]
    active = gold and rng.random() < 0.25
    cards += ["GG"] * (rng.choice([0, 1, 1, 2]) if gold else 0)
    tidiness = rng.choice([3, 6, 50])
    cards.sort(key=lambda card: rng.uniform(0, tidiness) + RANKS.find(card[0]) % 14, reverse=True)
    if tidiness == 50:
        rng.shuffle(cards)
    cells = [cards.pop(0) if rng.random() < 0.9 else "-" for _ in range(options.get("cells", 4))]
    columns = [[] for _ in range(8)]
    for index, card in enumerate(cards):
        columns[index if index < 8 and level < 10 else rng.randrange(8)].append(card)
    lines = [
        f"Game: {name}",
        "Foundations: " + " ".join(f"{suit}-{('0' + RANKS)[home[suit]]}" for suit in home),
        "Freecells: " + " ".join(cells),
        *["Gold: active"] * active,
        *(" ".join([":", *column]) for column in columns),
    ]
    return read_board("\n".join(lines), clock=None, **options)


def points_lost(game, move):
    """By the move just made, from the scoring rules."""
    charged = game.score.charged_moves
    game.undo()
    newly_charged = charged > game.score.charged_moves and charged <= 100
    game.redo()
    return 100 * newly_charged + 400 * (move.kind is MoveKind.EXTRACT)


def cheapest_win(game, step_cost, limit):
    """Dijkstra's search over every legal move: the won game, None, or TOO_BIG."""
    order, done = count(), set()
    queue = [(0, next(order), game)]
    while queue:
        cost, _, game = heapq.heappop(queue)
        if game.status == "won":
            return game
        if game.key() in done:
            continue
        done.add(game.key())
        for move in game.legal_moves():
            game.play(move)
            if game.key() not in done:
                heapq.heappush(queue, (cost + step_cost(game, move), next(order), game.copy()))
            game.undo()
        if len(done) + len(queue) > limit:
            return TOO_BIG
    return None


def replayed(game, moves):
    game = game.copy()
    for move in moves:
        game.play(move)
    assert game.status == "won"
    return game


def small_positions(name, how_many, seed):
    rng = random.Random(seed)
    for _ in range(how_many):
        game = crowded_position(rng, name)
        if game.status == "playing":
            yield game


@pytest.mark.parametrize("name", ["classic-freecell", "freecell"])
def test_verdicts_and_shortest_wins_match_an_unpruned_search(name):
    seen = Counter()
    for game in small_positions(name, 3000, seed=1):
        truth = cheapest_win(game.copy(), lambda game, move: 1, limit=400)
        if truth is TOO_BIG:
            continue
        result = solve(game, "shortest", max_positions=200_000)
        seen[result.verdict] += 1
        assert result.verdict == ("unwinnable" if truth is None else "winnable"), game.to_text()
        if truth is not None:
            replayed(game, result.moves)
            assert (len(result.moves), result.optimal) == (len(truth.history), True), game.to_text()
    assert seen["winnable"] > 200
    assert seen["unwinnable"] > 200


@pytest.mark.parametrize("wasted", [0, 120], ids=["with the move bonus", "with the bonus spent"])
def test_best_scores_match_an_unpruned_search(wasted):
    checked = extractions = 0
    for game in small_positions("freecell", 700, seed=2):
        if not waste_moves(game, wasted):
            continue
        truth = cheapest_win(game.copy(), points_lost, limit=300)
        if truth is None or truth is TOO_BIG:
            continue
        result = solve(game, "score", max_positions=200_000)
        assert replayed(game, result.moves).score.total == result.score
        assert (result.score, result.optimal) == (truth.score.total, True), game.to_text()
        checked += 1
        extractions += any(move.kind is MoveKind.EXTRACT for move in result.moves)
    assert checked > (5 if wasted else 50)
    assert extractions or wasted


def waste_moves(game, how_many):
    """Shuttle a card between two places. False if the position allows no such thing."""
    for there in game.legal_moves() if how_many else ():
        key = game.key()
        game.play(there)
        back = str(there)[::-1]
        if back in map(str, game.legal_moves()):
            game.play(back)
            if game.key() == key:
                for _ in range(how_many // 2 - 1):
                    game.play(there)
                    game.play(back)
                return True
            game.undo()
        game.undo()
    return not how_many
