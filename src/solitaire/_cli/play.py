"""Play in the terminal.

Without a number, the deal is a random one. Type moves such as 35 (column 3 to column 5), or help.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from solitaire import SolitaireError
from solitaire._cli.arguments import add_game_arguments, open_game
from solitaire._cli.dialogue import Dialogue
from solitaire._cli.guide import prompt_line, reminder
from solitaire._cli.output import clear_screen, draw, on_terminal, say
from solitaire._cli.watching import watch
from solitaire._drawing.captions import standing

_LONGEST_LINE = 100_000


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--auto", action="store_true", help="watch the game played by its hints, with their reasons"
    )


def run(arguments: Namespace) -> int:
    if arguments.auto:
        watch(open_game(arguments, random_deal=True))
        return 0
    game = open_game(arguments, clock=time.monotonic, random_deal=True)
    dialogue = Dialogue(
        game, arguments.source if game._loaded and arguments.source != "-" else None
    )
    if on_terminal():
        _prepare_keyboard(position_was_piped=arguments.source == "-")
    answer, style = "" if on_terminal() else reminder(dialogue.game), ""
    while not dialogue.finished:
        _show(dialogue, answer, style)
        line = _read_line()
        if line is None:
            break
        try:
            answer, style = dialogue.answer(line), ""
        except SolitaireError as error:
            answer, style = str(error), "bold yellow"
    say(f"Left after {standing(dialogue.game)}.")
    return 0


def _prepare_keyboard(position_was_piped: bool) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() its editing keys and history)
    if position_was_piped and not sys.stdin.isatty():
        with suppress(OSError):
            sys.stdin = open("/dev/tty", errors="surrogateescape")  # noqa: SIM115


def _show(dialogue: Dialogue, answer: str, style: str) -> None:
    game = dialogue.game
    clear_screen()
    draw(game)
    say()
    say(standing(game), "bold")
    if on_terminal():
        say(reminder(game), "dim")
    if answer:
        say(answer, style)
    if prompt := prompt_line(game):
        say(prompt, "bold")


def _read_line() -> str | None:
    """The player's next line, or None at the end of input."""
    if sys.stdin.isatty():
        try:
            return input("> ")
        except EOFError:
            say()
            return None
    print(flush=True)
    line = sys.stdin.readline(_LONGEST_LINE + 1)
    if len(line) > _LONGEST_LINE:
        raise SolitaireError(f"a line is too long: the limit is {_LONGEST_LINE:,} characters")
    return line or None
