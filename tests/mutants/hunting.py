"""A user's Hypothesis test, run on a mutant."""

from hypothesis import Phase, given, seed, settings

from .engine import Engine


class _Differs(Exception):
    pass


def failing_game(mutant, strategy, luck, shrinks=False):
    """The game on which the test fails within Hypothesis's default 100 examples, or None."""
    engine, phases = Engine(mutant), [Phase.generate, Phase.shrink][: 1 + shrinks]

    @seed(luck)
    @settings(
        max_examples=100, phases=phases, report_multiple_bugs=False, database=None, deadline=None
    )
    @given(strategy)
    def test(game):
        if not engine.agrees_at(game):
            raise _Differs(game)

    try:
        test()
    except _Differs as error:
        return error.args[0]
    return None
