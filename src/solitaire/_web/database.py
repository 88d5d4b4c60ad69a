"""The SQLite file: its schema, and opening it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from solitaire import SolitaireError

_APPLICATION_ID = int.from_bytes(b"ccwb")

# Step n takes a file from version n to n + 1. A released step never changes.
_STEPS = (
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT,                     -- NULL for a guest
        folded_name TEXT UNIQUE,
        password_hash TEXT,
        created REAL NOT NULL
    );
    CREATE TABLE sessions (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX sessions_by_player ON sessions (player);
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        deal TEXT,                     -- text, as Spider's numbers outgrow 64 bits
        origin TEXT NOT NULL,          -- deal, pasted or loaded
        created REAL NOT NULL,
        deadline REAL,                 -- when an open game will time out
        revision INTEGER NOT NULL,
        last_action TEXT,
        status TEXT NOT NULL,
        saved REAL NOT NULL,           -- when the snapshot's seconds were read
        snapshot TEXT NOT NULL
    );
    CREATE INDEX games_by_player ON games (player, created);
    CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
    CREATE TABLE results (
        id TEXT PRIMARY KEY REFERENCES games,
        player INTEGER NOT NULL REFERENCES players,
        game TEXT NOT NULL,
        deal TEXT NOT NULL,
        ended REAL NOT NULL,
        won INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        points INTEGER NOT NULL,
        seconds REAL NOT NULL,
        count INTEGER NOT NULL,
        achievement_points INTEGER NOT NULL
    );
    CREATE INDEX results_by_deal ON results (game, deal);
    CREATE INDEX results_by_player ON results (player, ended);
    CREATE TABLE daily_deals (
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        deal TEXT NOT NULL,
        PRIMARY KEY (game, day)
    ) WITHOUT ROWID;
    """,
)
VERSION = len(_STEPS)


def open_database(path: Path) -> sqlite3.Connection:
    """Create the file or bring it up to date. Another program's file is left untouched."""
    try:
        # It holds password hashes, so it is its owner's alone.
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with closing(connect(path)) as connection:
            _upgrade(connection, path)
        return connect(path)
    except (OSError, sqlite3.Error) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise SolitaireError(f"cannot use {str(path)!r} as the database: {cause}") from None


def connect(path: Path) -> sqlite3.Connection:
    # Made on one thread and then used on another, never on two at once.
    connection = sqlite3.connect(path.absolute(), timeout=2, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    # With a write-ahead log, a commit has then reached the kernel, and so outlives the process.
    connection.execute("PRAGMA synchronous = NORMAL")
    return connection


def _upgrade(connection: sqlite3.Connection, path: Path) -> None:
    [application] = connection.execute("PRAGMA application_id").fetchone()
    [version] = connection.execute("PRAGMA user_version").fetchone()
    [tables] = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if application != _APPLICATION_ID and (application or version or tables):
        raise SolitaireError(f"{str(path)!r} is a database, but not one of solitaire serve")
    if version > VERSION:
        raise SolitaireError(
            f"{str(path)!r} is from a newer version of cardcore: this one reads schema version "
            f"{VERSION}, so upgrade it"
        )
    connection.execute("PRAGMA journal_mode = WAL")
    for reached, step in enumerate(_STEPS[version:], version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {step} PRAGMA application_id = {_APPLICATION_ID}; "
            f"PRAGMA user_version = {reached}; COMMIT"
        )
