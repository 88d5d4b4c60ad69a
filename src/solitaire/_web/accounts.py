"""Players, their passwords and their sessions."""

import secrets
import sqlite3
import unicodedata
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from solitaire._web.pools import Pool
from solitaire._web.refusal import Refusal

SESSION_SECONDS = 365 * 86_400
_NAME_LENGTHS, _PASSWORD_LENGTHS = range(2, 25), range(8, 257)
# Letters and symbols by category, which nevertheless draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u034f")


class Player(NamedTuple):
    id: int
    name: str | None  # None for a guest.


def folded(name: str) -> str:
    """The form in which two names count as the same."""
    return _tidy(name).casefold()


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _digest(token: str) -> bytes:
    return sha256(token.encode()).digest()


class Accounts:
    def __init__(self, db: sqlite3.Connection, clock: Callable[[], float], pool: Pool) -> None:
        self._db, self._clock, self._pool = db, clock, pool
        self._hasher = PasswordHasher()
        with db:
            db.execute("DELETE FROM sessions WHERE expires <= ?", (clock(),))

    def player_of(self, token: str) -> Player | None:
        row = self._db.execute(
            "SELECT id, name FROM sessions JOIN players ON id = player "
            "WHERE token_hash = ? AND expires > ?",
            (_digest(token), self._clock()),
        ).fetchone()
        return None if row is None else Player(*row)

    def new_guest(self) -> tuple[Player, str]:
        with self._db:
            player = self._add_player()
            return Player(player, None), self._add_session(player)

    def renew(self, token: str) -> None:
        with self._db:
            self._db.execute(
                "UPDATE sessions SET expires = ? WHERE token_hash = ?",
                (self._clock() + SESSION_SECONDS, _digest(token)),
            )

    async def register(self, token: str, name: str, password: str) -> tuple[Player, str]:
        """Give the session's guest a name. The old token stops working."""
        name = _tidy(name)
        if len(name) not in _NAME_LENGTHS:
            raise Refusal(400, "a name has 2 to 24 characters")
        if not name.isprintable() or _BLANKS.intersection(name):
            raise Refusal(400, "a name cannot hold invisible characters")
        if len(password) not in _PASSWORD_LENGTHS:
            raise Refusal(400, "a password has 8 to 256 characters")
        password_hash = await self._pool.run(lambda: self._hasher.hash(_typed(password)))
        guest = self.player_of(token)
        if guest and guest.name:
            raise Refusal(409, "you are logged in: log out before you register again")
        try:
            with self._db:
                player = guest.id if guest else self._add_player()
                self._db.execute(
                    "UPDATE players SET name = ?, folded_name = ?, password_hash = ? WHERE id = ?",
                    (name, folded(name), password_hash, player),
                )
                self._db.execute("DELETE FROM sessions WHERE player = ?", (player,))
                return Player(player, name), self._add_session(player)
        except sqlite3.IntegrityError:
            raise Refusal(409, "that name is taken") from None

    async def log_in(self, token: str, name: str, password: str) -> tuple[Player, str]:
        """Open a session. The games of the guest who logs in join the account."""
        row = self._db.execute(
            "SELECT id, name, password_hash FROM players WHERE folded_name = ?", (folded(name),)
        ).fetchone()
        stored = None if row is None else row["password_hash"]
        if not await self._pool.run(lambda: self._matches(stored, _typed(password))):
            raise Refusal(401, "the name or the password is wrong")
        player, before = Player(row["id"], row["name"]), self.player_of(token)
        with self._db:
            if before and before.name is None:
                for table in ("games", "results"):
                    self._db.execute(
                        f"UPDATE {table} SET player = ? WHERE player = ?", (player.id, before.id)
                    )
                self._db.execute("DELETE FROM players WHERE id = ?", (before.id,))
            self._db.execute("DELETE FROM sessions WHERE token_hash = ?", (_digest(token),))
            return player, self._add_session(player.id)

    def log_out(self, token: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM sessions WHERE token_hash = ?", (_digest(token),))

    def _matches(self, stored: str | None, password: str) -> bool:
        if stored is None:
            self._hasher.hash(password)  # An unknown name takes as long as a wrong password.
            return False
        try:
            return self._hasher.verify(stored, password)
        except VerificationError:
            return False

    def _add_player(self) -> int:
        added = self._db.execute("INSERT INTO players (created) VALUES (?)", (self._clock(),))
        assert added.lastrowid is not None
        return added.lastrowid

    def _add_session(self, player: int) -> str:
        token = secrets.token_urlsafe(32)
        self._db.execute(
            "INSERT INTO sessions VALUES (?, ?, ?)",
            (_digest(token), player, self._clock() + SESSION_SECONDS),
        )
        return token


def _typed(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFC", password)
