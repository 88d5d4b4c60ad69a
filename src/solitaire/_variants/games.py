"""The games."""

from __future__ import annotations

from cardcore.arguments import one_of
from cardcore.freecell.rules import FreeCellRules
from solitaire._variants import options
from solitaire._variants.variant import Family, Variant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from cardcore.rules import Rules
    from solitaire._variants.types import GameName


def _spider_rules(**parameters: Any) -> Rules:
    """Loaded on first use. FreeCell's load at once, since they hold the limits of its options."""
    from cardcore.spider.rules import SpiderRules

    return SpiderRules(**parameters)


FREECELL = Family(name="freecell", rules=FreeCellRules, has_stock=False)
SPIDER = Family(name="spider", rules=_spider_rules, has_stock=True)

_SPIDER_OPTIONS = (options.DEAL_OVER_EMPTY, options.MIXED_RUNS)

VARIANTS = (
    Variant(
        name="freecell",
        title="Gold FreeCell",
        summary="Four gold cards, ten minutes, and points",
        family=FREECELL,
        parameters={"gold": True, "cells": 4, "auto_home": "low"},
        options=(options.TIME_LIMIT,),
        played_by="FreeCell",
        points="gold",
        help_unranks=True,
        tuning="freecell",
        thirds=(0.3255, 0.6802),
    ),
    Variant(
        name="classic-freecell",
        title="Classic FreeCell",
        summary="As in Windows, with the same deal numbers",
        family=FREECELL,
        parameters={"gold": False},
        options=(
            options.CELLS,
            options.AUTO_HOME,
            options.COLUMNS,
            options.BUILD,
            options.RUN_LIMIT,
        ),
        played_by="ClassicFreeCell",
        is_unnamed_in_text=True,
        tuning="classic-freecell",
        thirds=(0.1672, 0.5805),
    ),
    Variant(
        name="spider1",
        title="Spider, one suit",
        summary="For beginners: two decks, all spades",
        family=SPIDER,
        parameters={"suits": "SSSSSSSS"},
        options=_SPIDER_OPTIONS,
        played_by="Spider",
        settled={"suits": 1},
        points="windows",
        tuning="spider1",
        thirds=(0.4571, 0.5906),
    ),
    Variant(
        name="spider2",
        title="Spider, two suits",
        summary="Advanced: two decks of spades and hearts",
        family=SPIDER,
        parameters={"suits": "SSHHSSHH"},
        options=_SPIDER_OPTIONS,
        played_by="Spider",
        settled={"suits": 2},
        points="windows",
        tuning="spider2",
        thirds=(0.2041, 0.2348),
    ),
    Variant(
        name="spider4",
        title="Spider, four suits",
        summary="For experts: two whole decks",
        family=SPIDER,
        parameters={"suits": "CSHDCSHD"},
        options=_SPIDER_OPTIONS,
        played_by="Spider",
        settled={"suits": 4},
        points="windows",
        tuning="spider4",
        thirds=(0.1090, 0.1273),
    ),
    Variant(
        name="pouchikha",
        other_names=("spiderette",),
        title="Pouchikha",
        summary="Spider with one deck, also known as Spiderette",
        family=SPIDER,
        parameters={"suits": "CSHD", "mixed_runs": False},
        options=(options.DEAL_OVER_EMPTY,),
        played_by="Pouchikha",
        settled={"children": False},
        points="windows",
        tuning="pouchikha",
        thirds=(0.0731, 0.0982),
    ),
    Variant(
        name="childrens-pouchikha",
        title="Children's Pouchikha",
        summary="Pouchikha in which mixed suits move together",
        family=SPIDER,
        parameters={"suits": "CSHD", "mixed_runs": True},
        options=(options.DEAL_OVER_EMPTY,),
        played_by="Pouchikha",
        settled={"children": True},
        points="windows",
        tuning="childrens-pouchikha",
        thirds=(0.1436, 0.2372),
    ),
)

GAME_NAMES: tuple[GameName, ...] = tuple(variant.name for variant in VARIANTS)
# Every game's options, each once.
OPTIONS = tuple(dict.fromkeys(option for variant in VARIANTS for option in variant.options))
_BY_NAME = {name: variant for variant in VARIANTS for name in (variant.name, *variant.other_names)}


def variant_named(name: object) -> Variant:
    if type(name) is str and name in _BY_NAME:
        return _BY_NAME[name]
    return _BY_NAME[one_of("the game", name, GAME_NAMES)]


def name_with_house_rules(name: str, chosen: Mapping[str, object]) -> str:
    """`classic-freecell with cells=6`, to head a result."""
    return str(variant_named(name).ruleset(chosen))


def variants_by(played_by: str, argument: str) -> dict[options.Value, Variant]:
    """The variants of one public class, by the value of the argument that tells them apart."""
    return {v.settled[argument]: v for v in VARIANTS if v.played_by == played_by}
