"""The games and their options, as their declarations give them."""

from typing import Any

from solitaire import Card
from solitaire._variants.games import VARIANTS
from solitaire._variants.options import Option
from solitaire._variants.variant import Variant
from solitaire._web.routes.call import Call, route

_COVER_RANKS = "KQJT"


async def variants(call: Call) -> dict[str, Any]:
    return {"variants": list(map(_variant_view, VARIANTS))}


def _variant_view(variant: Variant) -> dict[str, Any]:
    return {
        "name": variant.name,
        "title": variant.title,
        "summary": variant.summary,
        "has_stock": variant.has_stock,
        "has_gold": variant.has_gold,
        "points": variant.points,
        "help_unranks": variant.help_unranks,
        "cover": list(map(str, _cover(variant))),
        "options": list(map(_option_view, variant.options)),
    }


def _option_view(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "title": option.title,
        "help": option.help,
        "default": option.default,
        "limits": option.limits if type(option.default) is int else None,
        "choices": option.choices or None,
    }


def _cover(variant: Variant) -> list[Card]:
    """A few cards that tell the game from the others: its suits, its backs and its gold."""
    deck = variant.standard.rules.deck
    suits = [suit for suit in "SHCD" if Card(f"K{suit}") in deck]
    cards = [Card(rank + suits[i % len(suits)]) for i, rank in enumerate(_COVER_RANKS)]
    return [Card.HIDDEN] * variant.has_stock + cards + [Card.GOLD] * variant.has_gold


ROUTES = [route("GET", "/variants", variants)]
