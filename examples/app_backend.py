"""The back end of a small solitaire app: games are stored as text, and the page gets JSON.

The page needs no rule. It draws `table`, offers `moves`, and animates `events`. Put these methods
behind the routes of any web framework.
"""

import json
import sqlite3

import solitaire


class Backend:
    def __init__(self, path=":memory:"):
        self.database = sqlite3.connect(path)
        self.database.execute("CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, saved)")

    def start(self, name, deal=None):
        try:
            game = solitaire.new_game(name, deal, clock=None)
        except solitaire.SolitaireError as error:
            return json.dumps({"error": str(error)})
        with self.database:
            added = self.database.execute("INSERT INTO games (saved) VALUES (?)", [game.dumps()])
        return reply(added.lastrowid, game)

    def play(self, number, move):
        game = self.load(number)
        try:
            game.play(move)
        except solitaire.IllegalMoveError as error:
            return json.dumps({"error": str(error), "rule": error.rule})
        with self.database:
            self.database.execute("UPDATE games SET saved = ? WHERE id = ?", [game.dumps(), number])
        return reply(number, game)

    def look_back(self, number, moves):
        """The table after that many moves. Unlike an undo, this costs the player nothing."""
        return json.dumps(self.load(number).position_at(moves).to_dict())

    def load(self, number):
        found = self.database.execute("SELECT saved FROM games WHERE id = ?", [number]).fetchone()
        if found is None:
            raise LookupError(f"there is no game {number}")
        return solitaire.loads(found[0])


def reply(number, game):
    """Hidden cards stay on the server: `to_dict` writes them as "??"."""
    return json.dumps(
        {
            "id": number,
            "table": game.position.to_dict(),
            "moves": [str(move) for move in game.legal_moves()],
            "events": [event.to_dict() for event in game.last_events],
            "score": game.score.total,
        }
    )


if __name__ == "__main__":
    backend = Backend()
    opening = json.loads(backend.start("pouchikha", 1))
    print(backend.play(opening["id"], opening["moves"][0]))
