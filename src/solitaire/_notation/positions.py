"""Reading a position in the form that `Game.to_text` writes."""

import time
from collections.abc import Callable
from typing import Any

from cardcore import Card
from cardcore.cards import RANK_LETTERS
from cardcore.layout import Layout
from solitaire._catalog import game_from_layout, new_game
from solitaire._game import Game


def read_board(
    text: str | bytes,
    game: str | None = None,
    *,
    clock: Callable[[], float] | None = time.monotonic,
    **options: Any,
) -> Game:
    """A game that starts from a typed position. `game` names the rules if the text does not."""
    if isinstance(text, bytes):
        text = text.decode()
    lines = [line.partition(":") for line in text.splitlines() if line.strip()]
    fields = {label: rest.split() for label, _, rest in lines if label}
    piles = [rest.split() for label, _, rest in lines if not label]
    name = fields.get("Game", [game or "classic-freecell"])[0]
    layout = Layout(
        tuple(tuple(Card(word.strip("<>")) for word in pile) for pile in piles),
        face_down=tuple(sum(word.startswith("<") for word in pile) for pile in piles),
        cells=tuple(None if word == "-" else Card(word) for word in fields.get("Freecells", [])),
        home={word[0]: RANK_LETTERS.find(word[2]) + 1 for word in fields.get("Foundations", [])},
        stock=tuple(map(Card, fields.get("Stock", []))),
        gold_active="Gold" in fields,
    )
    if layout.has_unknown_cards:
        for suit in fields.get("Finished", []):
            layout.home[suit] += len(RANK_LETTERS)
    elif "Stock" in fields:
        for card in new_game(name, 1)._rules.deck:
            layout.home[str(card.suit)] += 1
        for card in (card for pile in (*layout.columns, layout.stock) for card in pile):
            layout.home[str(card.suit)] -= 1
    return game_from_layout(name, layout, clock=clock, **options)
