"""Players' games. The database holds the truth; a change counts once it is committed."""

import json
import secrets
import sqlite3
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace

from solitaire import FreeCell, Game, Status
from solitaire._games.game import rebuild_game
from solitaire._games.snapshots import check_fields, resume
from solitaire._web.refusal import Refusal
from solitaire._web.settings import MAX_MOVES

OPEN = (Status.PLAYING, Status.STUCK)
_CACHED, _EXPIRED_AT_ONCE = 2000, 100


@dataclass(frozen=True)
class Sitting:
    """One player's game. `game` is a private copy: changing it changes nothing until a save."""

    id: str
    origin: str
    revision: int
    last_action: str | None
    game: Game

    @property
    def ranked(self) -> bool:
        return self.origin == "deal" and self.game.ranked


class Games:
    def __init__(self, db: sqlite3.Connection, clock: Callable[[], float]) -> None:
        self._db, self._clock = db, clock
        # Saves the replay of every move, and keeps the line that a game's hints are following.
        self._cache: OrderedDict[str, tuple[str, Game]] = OrderedDict()

    def add(self, player: int, game: Game, origin: str) -> Sitting:
        sitting = Sitting(secrets.token_urlsafe(12), origin, 0, None, game)
        deal = None if game.deal is None else str(game.deal)
        with self._db:
            self._db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, NULL, 0, NULL, '', 0, '')",
                (sitting.id, player, game.name, deal, origin, self._clock()),
            )
            return self.save(sitting)

    def get(self, player: int | None, game_id: str) -> Sitting:
        """Another player's game is refused exactly as a missing one is."""
        row = self._db.execute(
            "SELECT * FROM games WHERE id = ? AND player = ?", (game_id, player)
        ).fetchone()
        if row is None:
            raise Refusal(404, "you have no such game")
        return self._sitting(row)

    def open_on_deal(self, player: int, name: str, deal: int) -> Sitting | None:
        """The player's latest game in progress on a deal."""
        rows = self._db.execute(
            "SELECT * FROM games WHERE player = ? AND game = ? AND deal = ? "
            "AND status IN ('playing', 'stuck') ORDER BY created DESC, rowid DESC",
            (player, name, str(deal)),
        ).fetchall()
        return next((s for s in map(self._sitting, rows) if s.game.status in OPEN), None)

    def act(self, sitting: Sitting, action: str) -> Sitting:
        """Make a move, or "undo", "redo" or "resign", and commit it."""
        game = sitting.game
        if action == "undo":
            game.undo()
        elif action == "redo":
            game.redo()
        elif action == "resign":
            game.resign()
        elif len(game.history) >= MAX_MOVES:
            raise Refusal(422, f"a game here can have at most {MAX_MOVES:,} moves")
        else:
            game.play(action)
        return self.save(replace(sitting, revision=sitting.revision + 1, last_action=action))

    def save(self, sitting: Sitting) -> Sitting:
        game, now = sitting.game, self._clock()
        status, text = game.status, json.dumps(game._snapshot())
        left = game.time_left if isinstance(game, FreeCell) and status in OPEN else None
        with self._db:
            self._db.execute(
                "UPDATE games SET revision = ?, last_action = ?, status = ?, saved = ?, "
                "snapshot = ? WHERE id = ?",
                (sitting.revision, sitting.last_action, str(status), now, text, sitting.id),
            )
            # The deadline stays put from move to move, and leaving it spares a write to its index.
            self._db.execute(
                "UPDATE games SET deadline = ? WHERE id = ? AND (deadline IS NULL) != ?",
                (None if left is None else now + left, sitting.id, left is None),
            )
            if status not in OPEN and sitting.origin == "deal" and game.tally.moves:
                self._record_result(sitting, now)
        self._remember(sitting.id, text, game.copy())
        return sitting

    def expire(self) -> None:
        """Record the end of games whose time ran out while nobody was looking."""
        for row in self._db.execute(
            "SELECT * FROM games WHERE deadline <= ? LIMIT ?", (self._clock(), _EXPIRED_AT_ONCE)
        ).fetchall():
            self._sitting(row)

    def _record_result(self, sitting: Sitting, now: float) -> None:
        """The first ending stands, though an undo may reopen a won game."""
        game, tally = sitting.game, sitting.game.tally
        self._db.execute(
            "INSERT OR IGNORE INTO results "
            "SELECT id, player, game, deal, coalesce(created + ?, ?), ?, ?, ?, ?, ?, ? "
            "FROM games WHERE id = ?",
            (
                tally.seconds if game.status is Status.TIMED_OUT else None,
                now,
                game.status is Status.WON,
                sitting.ranked,
                game.score.total,
                tally.seconds,
                tally.count,
                game.achievement_points if isinstance(game, FreeCell) else 0,
                sitting.id,
            ),
        )

    def _sitting(self, row: sqlite3.Row) -> Sitting:
        text, game = self._cache.get(row["id"], (None, None))
        if game is None or text != row["snapshot"]:
            game = self._rebuilt(row)
            self._remember(row["id"], row["snapshot"], game)
        sitting = Sitting(
            row["id"], row["origin"], row["revision"], row["last_action"], game.copy()
        )
        if sitting.game.status is Status.TIMED_OUT and row["status"] != Status.TIMED_OUT:
            self.save(sitting)
        return sitting

    def _rebuilt(self, row: sqlite3.Row) -> Game:
        state = json.loads(row["snapshot"])
        check_fields(state)
        game = rebuild_game(state)
        if row["status"] in OPEN:
            state["seconds"] += max(0, self._clock() - row["saved"])
        resume(game, state, self._clock)
        return game

    def _remember(self, game_id: str, text: str, game: Game) -> None:
        self._cache[game_id] = text, game
        self._cache.move_to_end(game_id)
        if len(self._cache) > _CACHED:
            self._cache.popitem(last=False)
