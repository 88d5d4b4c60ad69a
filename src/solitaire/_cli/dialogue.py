"""What the lines typed in `solitaire play` do to the game."""

import os
import shlex
import textwrap

from solitaire import GAME_NAMES, Game, IllegalMoveError, SolitaireError, load, new_game
from solitaire._cli.arguments import deal_number
from solitaire._cli.guide import full_help
from solitaire._notation.files import MAX_FILE_BYTES, read_file
from solitaire._reading.saved_games import is_saved_game

_SHORT_FORMS = {
    "u": "undo",
    "r": "redo",
    "m": "moves",
    "h": "hint",
    "?": "help",
    "q": "quit",
    "exit": "quit",
}


class Dialogue:
    def __init__(self, game: Game, saved_in: str | None) -> None:
        self.game = game
        self.saved_in = saved_in
        self.finished = False

    def answer(self, line: str) -> str:
        """Do what the line says, and say what happened. A refusal is a `SolitaireError`."""
        first, *rest = line.split(maxsplit=1) or [""]
        takes_rest = {"new": self._new, "save": self._save, "load": self._load}
        if first.lower() in takes_rest:
            return takes_rest[first.lower()]("".join(rest).strip())
        words = line.replace(",", " ").lower().split()
        answer = ""
        for done, word in enumerate(words):
            try:
                answer = self._obey(_SHORT_FORMS.get(word, word))
            except IllegalMoveError as error:
                place = f"Stopped at word {done + 1} of {len(words)}" if words[1:] else "Refused"
                raise SolitaireError(f"{place}: {error}.") from None
            if self.finished:
                break
        return answer

    def _obey(self, word: str) -> str:
        game = self.game
        match word:
            case "undo":
                return f"Took back {game.undo()}."
            case "redo":
                return f"Played {game.redo()} again."
            case "restart":
                game.restart()
                return "The same cards, from the start."
            case "resign":
                game.resign()
                return ""
            case "hint":
                return _advice(game)
            case "moves":
                moves = " ".join(map(str, game.legal_moves())) or "none"
                return textwrap.fill(f"Legal moves: {moves}", 78)
            case "help":
                return full_help(game)
            case "quit":
                self.finished = True
                return ""
        move = game.parse_move("deal" if word == "d" else word)
        words = game.describe(move)
        game.play(move)
        return f"{move}: {words}"

    def _new(self, number: str) -> str:
        deal = deal_number(number, self.game.name) if number else None
        self.game = new_game(self.game.name, deal, **self.game.options)
        self.saved_in = None
        return ""

    def _save(self, typed: str) -> str:
        path = _path(typed) or self.saved_in
        if not path:
            raise SolitaireError("Name the file, as in: save game.json")
        if (
            os.path.isfile(path)
            and (old := read_file(path, MAX_FILE_BYTES))
            and not is_saved_game(old)
        ):
            raise SolitaireError(f"{path!r} exists and is not a saved game: choose another name.")
        self.game.save(path)
        self.saved_in = path
        return f"Saved. To go on later: solitaire play {shlex.quote(path)}"

    def _load(self, typed: str) -> str:
        if not (path := _path(typed)):
            raise SolitaireError("Name the file, as in: load game.json")
        self.game, self.saved_in = load(path), path
        return ""


def _advice(game: Game) -> str:
    hint = game.hint()
    if hint.move is None:
        return f"No hint: {hint.reason}."
    return f"Hint: {hint.move}, {game.describe(hint.move)}.\nWhy: {hint.reason}."


def _path(typed: str) -> str:
    """A file's name as a shell would take it. A bare game's name would be read back as a game."""
    if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "'\"":
        typed = typed[1:-1]
    if "\0" in typed:
        raise SolitaireError("A file's name cannot hold a null character.")
    return f"./{typed}" if typed in (*GAME_NAMES, "-") else os.path.expanduser(typed)
