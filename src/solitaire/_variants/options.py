"""The options. Constructors, flags, files and the page all follow from these."""

from cardcore.arguments import flag, one_of, whole_number
from cardcore.freecell.rules import AUTO_HOME_CHOICES, BUILD_CHOICES, CELL_LIMITS, COLUMN_LIMITS
from solitaire._variants import Frozen

Value = bool | int | str


class Option(Frozen):
    """Its type is that of `default`: an int has `limits`, and a str has `choices`."""

    name: str
    default: Value
    title: str
    help: str
    limits: tuple[int, int] = (0, 0)
    choices: tuple[str, ...] = ()
    # Whether `options` has it even at its default. Only the options of the first release do, so
    # that a new one changes no stored game or survey.
    always_listed: bool = False
    # Whether the core's rules take it, as the parameter of the same name.
    is_rule: bool = True

    @property
    def flag(self) -> str:
        """On the command line. A bool's flag turns its default around."""
        return ("--no-" if self.default is True else "--") + self.name.replace("_", "-")

    def checked(self, value: object) -> Value:
        if isinstance(self.default, bool):
            return flag(self.name, value)
        if isinstance(self.default, int):
            return whole_number(self.name, value, *self.limits)
        return one_of(self.name, value, self.choices)


CELLS = Option(
    name="cells",
    default=4,
    limits=CELL_LIMITS,
    title="Free cells",
    help="the number of free cells",
    always_listed=True,
)
AUTO_HOME = Option(
    name="auto_home",
    default="safe",
    choices=AUTO_HOME_CHOICES,
    title="Cards that go home by themselves",
    help="which cards go home by themselves: none, aces and twos, or all that are safe",
    always_listed=True,
)
COLUMNS = Option(
    name="columns",
    default=8,
    limits=COLUMN_LIMITS,
    title="Columns",
    help="the number of columns",
)
BUILD = Option(
    name="build",
    default="alternate",
    choices=BUILD_CHOICES,
    title="How cards build (by suit is Baker's Game)",
    help="build in alternate colours, or by suit: Baker's Game",
)
RUN_LIMIT = Option(
    name="run_limit",
    default=True,
    title="Free space limits the length of a run (off is Relaxed FreeCell)",
    help="let a run of any length move: Relaxed FreeCell",
)
DEAL_OVER_EMPTY = Option(
    name="deal_over_empty",
    default=False,
    title="Deal while a column is empty",
    help="allow a deal from the stock while a column is empty",
    always_listed=True,
)
MIXED_RUNS = Option(
    name="mixed_runs",
    default=False,
    title="Mixed suits move together (Relaxed Spider)",
    help="let a descending sequence move as one whatever its suits: Relaxed Spider",
)
TIME_LIMIT = Option(
    name="time_limit",
    default=600,
    limits=(1, 86_400),
    title="Time limit in seconds",
    help="the gold game's time limit, in seconds",
    is_rule=False,
)
