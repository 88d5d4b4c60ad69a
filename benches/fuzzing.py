"""How many planted rule bugs do the public strategies and `check_engine` find, and at what cost?

A run is one mutant, one seed and one game, at default settings. The seeds take turns among the
games in which the mutant is wrong.
"""

import sys
from pathlib import Path
from statistics import median
from time import process_time

from report import judged, row, run_jobs, table

from solitaire import GAME_NAMES, Position, SolitaireError
from solitaire._fuzzing.situations import SITUATIONS
from solitaire._fuzzing.sketch import card_count
from solitaire.strategies import positions, tables
from solitaire.testing import check_engine

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.draws import drawn
from tests.mutants import FRESH, HELD_OUT, TUNING, Engine, failing_game

SEEDS = range(1, 11)
SETS = {"used in tuning": TUNING, "held out, older": HELD_OUT, "held out, fresh": FRESH}
HOUSE_RULES = [
    ("classic-freecell", {"cells": 6, "columns": 5, "auto_home": "low"}),
    ("classic-freecell", {"cells": 0, "columns": 10, "run_limit": False}),
    ("classic-freecell", {"build": "suit", "auto_home": "off"}),
    ("spider4", {"mixed_runs": True, "deal_over_empty": True}),
]


def game_of(games, mutant, luck):
    return games[(len(mutant.name) + luck) % len(games)]


def report_shares(method, results, target):
    """`results` has, for each set and each of its mutants, whether each run found it."""
    table(f"{method}: mutants", "how many", "runs that find it", "on most seeds", "target")
    for title, found in results.items():
        share = sum(map(sum, found.values())) / (len(found) * len(SEEDS))
        mostly = sum(2 * sum(runs) > len(SEEDS) for runs in found.values())
        row(title, len(found), f"{share:.1%}", mostly, judged(f"{target:.0%}", share >= target))
    for found in results.values():
        for name, runs in found.items():
            if not all(runs):
                print(f"  {sum(runs)} of {len(runs)}: {name}", file=sys.stderr)


def played():
    def finds(mutant, luck):
        name = game_of(mutant.reached_in or mutant.games, mutant, luck)
        return failing_game(mutant, positions(name, **mutant.options), luck) is not None

    results = {
        title: {mutant.name: [finds(mutant, luck) for luck in SEEDS] for mutant in mutants}
        for title, mutants in SETS.items()
    }
    report_shares("`positions()`", results, 0.9)


def cards_in_the_failure(engine, name, **arguments):
    """None if `check_engine` passes."""
    try:
        check_engine(engine, name, **arguments)
    except AssertionError as error:
        return card_count(eval(str(error).split("Rebuild with: ")[1], {"Position": Position}))
    return None


def checked():
    def cards(mutant, luck):
        name = game_of(mutant.games, mutant, luck)
        return cards_in_the_failure(Engine(mutant), name, seed=luck, **mutant.options)

    sizes = {
        title: {
            m.name: [cards(m, luck) for luck in SEEDS] for m in mutants if m.wrong_in == "table"
        }
        for title, mutants in SETS.items()
    }
    results = {
        title: {name: [size is not None for size in runs] for name, runs in found.items()}
        for title, found in sizes.items()
    }
    report_shares("`check_engine`", results, 0.99)
    table("`check_engine`: failures of mutants", "median cards", "target")
    for title, found in sizes.items():
        middle = median(size for runs in found.values() for size in runs if size is not None)
        row(title, f"{middle:g}", judged("at most 16", middle <= 16))


def false_alarms():
    table("`check_engine` on the sound reference", "CPU seconds", "false alarms")
    for name, options in [*((name, {}) for name in GAME_NAMES), *HOUSE_RULES]:
        started, examples = process_time(), {"examples": 60} if options else {}
        alarms = cards_in_the_failure(Engine(), name, **examples, **options) is not None
        title = ", ".join([f"`{name}`", *(f"`{key}={value}`" for key, value in options.items())])
        row(title, f"{process_time() - started:.1f}", int(alarms))


def shrinking():
    """Hypothesis's shrinking is slow, so this takes every fourth mutant, on one seed."""
    table("shrunk by Hypothesis", "failures", "median", "target")
    measures = [
        (positions, "moves", 15, lambda game: len(game.history)),
        (tables, "cards", 16, lambda game: card_count(game.position_at(0))),
    ]
    for strategy, unit, most, size in measures:
        sizes = []
        for mutant in [m for m in TUNING + HELD_OUT + FRESH if m.wrong_in == "table"][::4]:
            source = strategy(game_of(mutant.games, mutant, 1), **mutant.options)
            if game := failing_game(mutant, source, 1, shrinks=True):
                sizes.append(size(game))
        print(f"  {sorted(sizes)}", file=sys.stderr)
        verdict = judged(f"at most {most}", median(sizes) <= most)
        row(f"`{strategy.__name__}()`", len(sizes), f"{median(sizes):g} {unit}", verdict)


def seconds_for_100_draws(strategy, name, situation):
    """With Hypothesis's health checks on. None if the game cannot have the situation."""
    started = process_time()
    try:
        drawn(strategy(name, situation=situation), 100, 1)
    except SolitaireError:
        return None
    return process_time() - started


def cost():
    headings = "CPU seconds", "slowest situation", "its CPU seconds", "target"
    for strategy in (positions, tables):
        table(f"100 draws of `{strategy.__name__}()`", *headings)
        for name in GAME_NAMES:
            plain = seconds_for_100_draws(strategy, name, None)
            times = [(seconds_for_100_draws(strategy, name, each), each) for each in SITUATIONS]
            slowest, situation = max(pair for pair in times if pair[0] is not None)
            verdict = judged("2 s", max(plain, slowest) <= 2)
            row(f"`{name}`", f"{plain:.1f}", situation, f"{slowest:.1f}", verdict)


if __name__ == "__main__":
    run_jobs(__doc__, played, checked, false_alarms, shrinking, cost)
