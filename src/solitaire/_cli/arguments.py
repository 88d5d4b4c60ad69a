"""The arguments that name a game: `GAME NUMBER` or a file, and the games' options."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import Any

import solitaire
from cardcore.arguments import quoted
from solitaire import GAME_NAMES, Game, SolitaireError
from solitaire._notation.files import MAX_FILE_BYTES, read_file, read_stream
from solitaire._reading.saved_games import as_saved, is_saved_game, read_saved_game
from solitaire._variants.games import OPTIONS, VARIANTS, variant_named
from solitaire._variants.options import Option
from solitaire._variants.types import GameName

_LONGEST_NUMBER = 40


def add_game_arguments(parser: ArgumentParser) -> None:
    """Add all that `open_game` reads."""
    parser.add_argument(
        "source",
        metavar="GAME",
        help=f"{', '.join(GAME_NAMES)}; or a file (- for standard input) that holds a position "
        "or a saved game",
    )
    parser.add_argument("number", metavar="NUMBER", nargs="?", help="the deal's number")
    parser.add_argument(
        "--game", metavar="NAME", choices=GAME_NAMES, help="the game, where a file does not say"
    )
    add_option_flags(parser)


def add_option_flags(parser: ArgumentParser) -> None:
    """Add all that `game_options` reads."""
    group = parser.add_argument_group("the games' options")
    for option in OPTIONS:
        group.add_argument(option.flag, dest=option.name, **_flag_settings(option))


def _flag_settings(option: Option) -> dict[str, Any]:
    games = ", ".join(variant.name for variant in VARIANTS if option in variant.options)
    about = option.help.replace("%", "%%")
    if isinstance(option.default, bool):
        return {"action": "store_const", "const": not option.default, "help": f"{about} ({games})"}
    if option.choices:
        return {"choices": option.choices, "help": f"{about}; default {option.default} ({games})"}
    span = "{} to {}".format(*option.limits)

    def number(text: str) -> int:
        try:
            return int(text)
        except ValueError:
            raise ArgumentTypeError(
                f"give a whole number from {span}, not {quoted(text)}"
            ) from None

    about += f", {span}; default {option.default} ({games})"
    return {"metavar": "N", "type": number, "help": about}


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def game_options(arguments: Namespace) -> dict[str, Any]:
    """The options that were given, as `new_game` takes them."""
    given = {option.name: getattr(arguments, option.name) for option in OPTIONS}
    return {name: value for name, value in given.items() if value is not None}


def open_game(
    arguments: Namespace, *, clock: Callable[[], float] | None = None, random_deal: bool = False
) -> Game:
    """The game that the arguments name. With `random_deal`, the number may be left out."""
    source, number, options = arguments.source, arguments.number, game_options(arguments)
    if source in GAME_NAMES:
        if arguments.game not in (None, source):
            raise SolitaireError(f"two games are named: {source} and --game {arguments.game}")
        if number is None and not random_deal:
            raise SolitaireError(f"which deal? Give its number, as in: {source} 1")
        deal = None if number is None else deal_number(number, source)
        return solitaire.new_game(variant_named(source).name, deal, clock=clock, **options)
    is_file = source == "-" or os.path.lexists(source)
    if is_file and number is not None:
        raise SolitaireError(f"{quoted(source)} is a file, so it takes no deal number")
    if not is_file and (number is not None or not any(mark in source for mark in "./\\")):
        raise SolitaireError(
            f"there is no game or file {quoted(source)}: the games are {', '.join(GAME_NAMES)}"
        )
    return _game_in(source, arguments.game, options, clock)


def deal_number(text: str, name: str | None = None) -> int:
    """With the game's name, a refusal gives the range of its deals."""
    digits = text.removeprefix("#")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= _LONGEST_NUMBER):
        last = f" to {variant_named(name).standard.rules.last_deal}" if name else ""
        raise SolitaireError(
            f"{quoted(text)} is not a deal number: give a whole number from 1{last}"
        )
    return int(digits)


def read_input(path: str) -> bytes:
    """A file's bytes, or for `-` those of standard input."""
    if path == "-":
        return read_stream(sys.stdin.buffer, "standard input", MAX_FILE_BYTES)
    return read_file(path, MAX_FILE_BYTES)


def _game_in(
    path: str, name: GameName | None, options: dict[str, Any], clock: Callable[[], float] | None
) -> Game:
    data = read_input(path)
    if not is_saved_game(data):
        return solitaire.read_board(data, name, clock=clock, **options)
    source = "standard input" if path == "-" else repr(path)
    game = read_saved_game(data, source, clock and as_saved)
    saved = game._ruleset.values
    contrary = [o.flag for o in OPTIONS if options.get(o.name) not in (None, saved.get(o.name))]
    if contrary := contrary + ["--game"] * (name not in (None, game.name)):
        raise SolitaireError(
            f"{source} is a saved game, and keeps its own rules: drop {contrary[0]}"
        )
    return game
