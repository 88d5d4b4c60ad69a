"""What the lines typed in `solitaire play` do to the game."""

import textwrap

from solitaire import Game, IllegalMoveError, SolitaireError, new_game
from solitaire._cli.arguments import deal_number
from solitaire._cli.guide import full_help

_SHORT_FORMS = {"u": "undo", "r": "redo", "m": "moves", "?": "help", "q": "quit", "exit": "quit"}


class Dialogue:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.finished = False

    def answer(self, line: str) -> str:
        """Do what the line says, and say what happened. A refusal is a `SolitaireError`."""
        words = line.replace(",", " ").lower().split()
        if words[:1] == ["new"]:
            return self._new("".join(words[1:]))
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
        deal = deal_number(number) if number else None
        self.game = new_game(self.game.name, deal, **self.game.options)
        return ""
