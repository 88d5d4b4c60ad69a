"""Examples of a strategy as a list, for tests that look at many together."""

from hypothesis import given, seed, settings


def drawn(strategy, count=None, luck=0):
    """What a test would be given. The first is the simplest example."""
    examples = []

    @seed(luck)
    @settings(max_examples=count or settings().max_examples, database=None)
    @given(strategy)
    def record(example):
        examples.append(example)

    record()
    return examples
