"""The games that a position's text names."""

import re

from cardcore.arguments import quoted
from cardcore.errors import BoardError
from solitaire._variants.games import GAME_NAMES

_SPIDERS = ("spider1", "spider2", "spider4")
_FREECELLS = ("classic-freecell", "freecell")
_GAME_WORDS: dict[str, tuple[str, ...]] = {
    **{name.replace("-", ""): (name,) for name in GAME_NAMES},
    **{f"{name}suit{plural}": (name,) for name in _SPIDERS for plural in ("", "s")},
    **dict.fromkeys(["classic", "freecellclassic"], ("classic-freecell",)),
    "spider": _SPIDERS,
    "spiderette": ("pouchikha",),
}
_DRAWN_TITLE = re.compile(r"\s*([a-z124-]+)(?:, deal \d+)?\s*")


def games_called(words: str, line: int) -> tuple[str, ...]:
    """The games that the words after `Game:` could mean."""
    value = re.sub(r"[\W_]", "", words.lower())
    if value in _GAME_WORDS:
        return _GAME_WORDS[value]
    # "Game: FreeCell #617" and "Game: 617" are titles: they name a deal, not the rules.
    if title := re.fullmatch(r"(freecell)?(?:deal|no)?\d*", value):
        return _FREECELLS if title[1] else GAME_NAMES
    raise BoardError(
        f"line {line}: there is no game {quoted(words.strip())}: "
        f"the games are {', '.join(GAME_NAMES)}"
    )


def game_in_title(text: str, is_drawing: bool) -> str | None:
    """`print(game)` starts with the game's name. Anyone may call classic FreeCell "freecell"."""
    title = _DRAWN_TITLE.fullmatch(text[:80])
    return title[1] if title and (is_drawing or title[1] != "freecell") else None
