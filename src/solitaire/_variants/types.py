"""The declarations as a type checker needs them spelled. A test holds the two together."""

from typing import Literal, TypedDict

SpiderName = Literal["spider1", "spider2", "spider4"]
PouchikhaName = Literal["pouchikha", "childrens-pouchikha"]
GameName = Literal["freecell", "classic-freecell", SpiderName, PouchikhaName]
Goal = Literal["win", "shortest", "score"]
AutoHome = Literal["off", "low", "safe"]
Build = Literal["alternate", "suit"]


class FreeCellOptions(TypedDict, total=False):
    time_limit: int


class _ClassicRules(TypedDict, total=False):
    auto_home: AutoHome
    build: Build
    run_limit: bool


class ClassicOptions(_ClassicRules, total=False):
    cells: int
    columns: int


class PouchikhaOptions(TypedDict, total=False):
    deal_over_empty: bool


class SpiderOptions(PouchikhaOptions, total=False):
    mixed_runs: bool


class Options(FreeCellOptions, ClassicOptions, SpiderOptions, total=False):
    """The options of every game, for annotating `**options`.

    >>> options: Options = {"cells": 2}
    >>> len(new_game("classic-freecell", 1, **options).cells)
    2
    """


class OptionsButCounts(FreeCellOptions, _ClassicRules, SpiderOptions, total=False):
    """For a function whose own parameters are named after the piles."""
