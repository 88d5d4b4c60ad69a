"""What a declaration holds, and a game's rules once its options are chosen."""

from __future__ import annotations

from functools import cache, cached_property, lru_cache

from cardcore.arguments import quoted
from cardcore.errors import SolitaireError
from solitaire._variants import Frozen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, Literal

    from cardcore.rules import Rules
    from solitaire._variants.options import Option, Value
    from solitaire._variants.types import GameName, Goal


class Family(Frozen):
    """Games that share a board, a solver and a picture."""

    name: str
    rules: Callable[..., Rules]
    # With a stock come face-down cards and runs that leave whole; without, cells and home piles.
    has_stock: bool


class Variant(Frozen):
    name: GameName
    # What other programs call it. Python, the command and the readers take these for `name`.
    other_names: tuple[str, ...] = ()
    title: str
    summary: str
    family: Family
    # The arguments of the family's rules, besides the options.
    parameters: Mapping[str, Value]
    options: tuple[Option, ...] = ()
    # The public class that plays it, and the arguments of that class which the name settles.
    played_by: str = "Game"
    settled: Mapping[str, Value] = {}
    points: Literal["gold", "windows"] | None = None
    # Whether a hint or an undo takes a game out of the rankings.
    help_unranks: bool = False
    # Whether its text is plain Freecell Solver's, with no line that names the game.
    is_unnamed_in_text: bool = False
    # Names the weights of its solver and its fair player. A new variant may borrow another's.
    tuning: str
    # The ease below which its deals are hard, and from which they are easy: the thirds of deals
    # with default options. `python benches/grades.py --calibrate` prints them.
    thirds: tuple[float, float]

    @property
    def has_stock(self) -> bool:
        return self.family.has_stock

    @property
    def has_gold(self) -> bool:
        return self.standard.rules.has_gold

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """What `solve` can look for. The last is what a player aims at."""
        return ("win", "shortest", "score") if self.points == "gold" else ("win", "shortest")

    @cached_property
    def defaults(self) -> Mapping[str, Value]:
        return {option.name: option.default for option in self.options}

    @cached_property
    def standard(self) -> Ruleset:
        """The game with every option at its default."""
        return Ruleset(self, ())

    def ruleset(self, options: Mapping[str, object]) -> Ruleset:
        """The game under these options, checked. One that is left out takes its default."""
        defaults, changes = self.defaults, []
        for name, value in options.items():
            if name not in defaults:
                self._check_settled(name, value)
            elif value is not defaults[name]:
                option = self.options[list(defaults).index(name)]
                if (checked := option.checked(value)) != option.default:
                    changes.append((option.name, checked))
        return _ruleset(self, tuple(sorted(changes))) if changes else self.standard

    def _check_settled(self, name: str, value: object) -> None:
        if name not in self.settled:
            *others, last = self.defaults or ["none"]
            known = f"{', '.join(others)} and {last}" if others else last
            raise SolitaireError(f"{self.name} has no option {quoted(str(name))}; it has {known}")
        settled = self.settled[name]
        if isinstance(value, bool) != isinstance(settled, bool) or not hasattr(value, "__index__"):
            raise TypeError(
                f"{name} must be of type {type(settled).__name__}, not {type(value).__name__}"
            )
        if value != settled:
            raise SolitaireError(f"{self.name} always has {name}={settled}")

    def __repr__(self) -> str:
        return f"<the variant {self.name}>"


class Ruleset:
    """A variant with its options. Get one from `Variant.ruleset`, and do not change it."""

    __slots__ = ("_listed", "changes", "name", "rules", "time_limit_ms", "values", "variant")

    def __init__(self, variant: Variant, changes: tuple[tuple[str, Value], ...]) -> None:
        self.variant, self.name = variant, variant.name
        # The options that differ from their defaults.
        self.changes = changes
        # Every option's value.
        self.values: Mapping[str, Any] = {**variant.defaults, **dict(changes)}
        self._listed = {
            option.name: self.values[option.name]
            for option in variant.options
            if option.always_listed or option.name in dict(changes)
        }
        self.rules = self.rules_with()
        self.time_limit_ms: int = 1000 * self.values.get("time_limit", 0)

    @property
    def options(self) -> dict[str, Any]:
        """As users see them, and as files hold them."""
        return dict(self._listed)

    @property
    def keywords(self) -> list[str]:
        """The house rules as Python's arguments, such as `cells=6`."""
        return [f"{name}={value!r}" for name, value in self.changes]

    @property
    def parameters(self) -> dict[str, Any]:
        """What the core's rules were given. Ask these about a rule, as a variant may fix it."""
        chosen = {o.name: self.values[o.name] for o in self.variant.options if o.is_rule}
        return {**self.variant.parameters, **chosen}

    def rules_with(self, **parameters: Value) -> Rules:
        """The core's rules, with any parameter changed, whether or not an option sets it."""
        return _rules(self.variant.family, *sorted((self.parameters | parameters).items()))

    def changed(self, **options: object) -> Ruleset:
        return self.variant.ruleset({**self.values, **options})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ruleset):
            return NotImplemented
        return self.variant is other.variant and self.changes == other.changes

    def __hash__(self) -> int:
        return hash((self.name, self.changes))

    def __deepcopy__(self, memo: object) -> Ruleset:
        return self

    def __str__(self) -> str:
        return f"{self.name} with {', '.join(self.keywords)}" if self.changes else self.name

    def __repr__(self) -> str:
        return f"<the rules of {self.name} with {self._listed}>"


_ruleset = lru_cache(maxsize=256)(Ruleset)


@cache
def _rules(family: Family, *parameters: tuple[str, Value]) -> Rules:
    """One object for each set of rules, since positions and searches compare them by identity."""
    return family.rules(**dict(parameters))
