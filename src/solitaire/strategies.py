"""Hypothesis strategies, for fuzzing your own code with real games.

The games are untimed, and shrink toward low deal numbers and few moves.
"""

from typing import Any

try:
    from hypothesis import note
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "solitaire.strategies needs Hypothesis: pip install hypothesis", name=error.name
    ) from error

from cardcore.arguments import quoted, whole_number
from solitaire import GAME_NAMES, Game, Move, SolitaireError, new_game
from solitaire._variants.types import GameName

__all__ = ["games", "moves", "positions"]


def games(*names: GameName, **options: Any) -> st.SearchStrategy[Game]:
    """Fresh deals of the named games, or of all seven. An option goes to the games that have it."""
    own_options = {}
    for name in names or GAME_NAMES:
        known = new_game(name, 1, clock=None).options
        own_options[name] = {option: value for option, value in options.items() if option in known}
        new_game(name, 1, clock=None, **own_options[name])  # A bad value fails here, not in a draw.
    for option in options:
        if not any(option in own for own in own_options.values()):
            raise SolitaireError(f"none of these games has the option {quoted(option)}")
    return st.one_of([_deals(name, own) for name, own in own_options.items()])


def _deals(name: GameName, options: dict[str, Any]) -> st.SearchStrategy[Game]:
    last = new_game(name, 1, clock=None)._rules.last_deal
    return _dealt(name, last, options)


# Not `map`: a report would show the call that dealt the game, as if no move had followed.
@st.composite
def _dealt(draw: st.DrawFn, name: GameName, last: int, options: dict[str, Any]) -> Game:
    return new_game(name, draw(st.integers(1, last)), clock=None, **options)


def positions(*names: GameName, max_moves: int = 200, **options: Any) -> st.SearchStrategy[Game]:
    """Games up to `max_moves` moves into play. `history` holds those moves."""
    return _played(games(*names, **options), whole_number("max_moves", max_moves, 0, 1000))


@st.composite
def _played(draw: st.DrawFn, fresh: st.SearchStrategy[Game], max_moves: int) -> Game:
    game = draw(fresh)
    # One draw of bytes is far quicker than a draw for each move. Left to itself it would be
    # short, so its least length is drawn first.
    at_least = draw(st.integers(0, max_moves))
    for choice in draw(st.binary(min_size=at_least, max_size=max_moves)):
        legal = game.legal_moves()
        if not legal:
            break
        game.play(legal[choice * len(legal) // 256])
    note(f"Rebuild with: {_recipe(game)}")
    return game


def _recipe(game: Game) -> str:
    options = "".join(f", {name}={value!r}" for name, value in game.options.items())
    history = " ".join(map(str, game.history))
    return f"replay(new_game({game.name!r}, {game.deal}, clock=None{options}), {history!r})"


def moves(game: Game) -> st.SearchStrategy[Move]:
    """A move that is legal in the game as it stands now, or `nothing()` if there is none."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be a game, not {type(game).__name__}")
    legal = game.legal_moves()
    return st.sampled_from(legal) if legal else st.nothing()
