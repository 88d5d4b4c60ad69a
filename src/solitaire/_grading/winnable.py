"""`winnable_deal`: random deals, until the solver wins one of the right difficulty."""

from random import Random
from typing import Any

from cardcore.arguments import one_of
from cardcore.errors import SolitaireError
from solitaire._catalog import new_game
from solitaire._grading.grade import Difficulty, difficulty_of, measure
from solitaire._solving.solve import solve
from solitaire._solving.verdict import Verdict

# Another deal is quicker than a long search, but each one given up on allows the next a little
# more.
_FIRST_POSITIONS = 60_000
_GROWTH = 1.1
_MOST_DEALS = 20_000
_MOST_GRADED = 300


def winnable_deal(
    name: str, difficulty: str | None = None, seed: int | str | None = None, **options: Any
) -> int:
    """The number, below 2**31, of a deal that the solver has won under these options.

    `difficulty` is "easy", "medium" or "hard", as `grade` has it. A `seed` gives the same number on
    every machine, within one release.
    """
    if difficulty is not None:
        one_of("difficulty", difficulty, tuple(Difficulty))
    if isinstance(seed, bool) or not isinstance(seed, int | str | None):
        raise TypeError(f"seed must be an int, a str or None, not {type(seed).__name__}")
    dice = Random(seed.encode(errors="surrogatepass") if isinstance(seed, str) else seed)
    positions, graded = float(_FIRST_POSITIONS), 0
    for _ in range(_MOST_DEALS):
        deal = 1 + int(dice.random() * (2**31 - 1))
        game = new_game(name, deal, clock=None, **options)
        # With few cells most deals are lost, which the solver finds sooner than a grade is made.
        if name == "classic-freecell" and not solve(game, max_positions=_FIRST_POSITIONS).moves:
            continue
        if difficulty is not None and difficulty_of(name, measure(game)[0]) != difficulty:
            graded += 1
            if graded == _MOST_GRADED:
                break
            continue
        verdict = solve(game, max_positions=int(positions)).verdict
        if verdict is Verdict.WINNABLE:
            return deal
        if verdict is Verdict.UNKNOWN:
            positions *= _GROWTH
    raise SolitaireError(
        f"no winnable deal of {name} that is {difficulty or 'of any difficulty'} was found with "
        "these options: try another difficulty, or more cells"
    )
