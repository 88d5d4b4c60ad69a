"""Results in SQLite. docs/surveys.md describes the schema."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardcore.errors import SolitaireError
from solitaire._notation.files import FileError, FilePath
from solitaire._surveys.records import RECORD, UNWINNABLE, record_at, supersedes
from solitaire._surveys.work import Answers, Question

# Deals are kept in blocks: a row for each would take more room than its record, and the highest
# deal number does not fit SQLite's integers, while its block's does.
BLOCK = 1024
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"ccsv")
_SECONDS_TO_WAIT_FOR_A_LOCK = 60
_SCHEMA = (
    """CREATE TABLE questions (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, options TEXT NOT NULL, goal TEXT NOT NULL,
        UNIQUE (game, options, goal))""",
    """CREATE TABLE blocks (
        question INTEGER NOT NULL REFERENCES questions, block INTEGER NOT NULL,
        records BLOB NOT NULL, PRIMARY KEY (question, block))""",
    """CREATE TABLE solutions (
        question INTEGER NOT NULL REFERENCES questions, deal TEXT NOT NULL, moves TEXT NOT NULL,
        PRIMARY KEY (question, deal))""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)


class Store:
    """The records of one question in one file, which other surveys may be using too."""

    def __init__(self, path: FilePath, question: Question) -> None:
        self._name = os.fsdecode(path)
        with self._naming_faults():
            # An absolute path, because SQLite gives "" and ":memory:" meanings of their own.
            self._db = sqlite3.connect(
                os.path.abspath(self._name), _SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None
            )
        try:
            self._id = self._register(question)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _register(self, question: Question) -> int:
        key = question.game, json.dumps(question.options, sort_keys=True), question.goal
        with self._transaction():
            self._check_schema()
            self._db.execute(
                "INSERT OR IGNORE INTO questions (game, options, goal) VALUES (?, ?, ?)", key
            )
            query = "SELECT id FROM questions WHERE game = ? AND options = ? AND goal = ?"
            return int(self._db.execute(query, key).fetchone()[0])

    def _check_schema(self) -> None:
        owner, version, tables = (
            self._db.execute(query).fetchone()[0]
            for query in (
                "PRAGMA application_id",
                "PRAGMA user_version",
                "SELECT count(*) FROM sqlite_master",
            )
        )
        if not (owner or version or tables):
            for statement in _SCHEMA:
                self._db.execute(statement)
        elif owner != _APPLICATION_ID:
            raise SolitaireError(f"{self._name!r} is a database, but not a survey's")
        elif version > VERSION:
            raise SolitaireError(
                f"{self._name!r} is from a newer version of cardcore: its schema is {version}, "
                f"and this one reads up to {VERSION}"
            )

    def block(self, block: int) -> bytearray:
        """The records of the deals from `block * BLOCK` on."""
        with self._naming_faults():
            query = "SELECT records FROM blocks WHERE question = ? AND block = ?"
            row = self._db.execute(query, (self._id, block)).fetchone()
        size = BLOCK * RECORD.size
        if row is None:
            return bytearray(size)
        try:
            unpacker = zlib.decompressobj()
            records = unpacker.decompress(row[0], size + 1)
            if unpacker.eof and len(records) == size and max(records[:: RECORD.size]) <= UNWINNABLE:
                return bytearray(records)
        except (zlib.error, TypeError):
            pass
        raise SolitaireError(f"{self._name!r} is damaged at the deals from {block * BLOCK}")

    def solution(self, deal: int) -> str | None:
        with self._naming_faults():
            query = "SELECT moves FROM solutions WHERE question = ? AND deal = ?"
            row = self._db.execute(query, (self._id, str(deal))).fetchone()
        return None if row is None else str(row[0])

    def add(self, deals: Sequence[int], answers: Answers) -> None:
        """Merge in the answers for deals of one block: all of them, or after a kill none."""
        block = deals[0] // BLOCK
        with self._transaction():
            records = self.block(block)
            for index, deal in enumerate(deals):
                place = deal % BLOCK
                new = record_at(answers.records, index)
                if supersedes(new, record_at(records, place)):
                    RECORD.pack_into(records, place * RECORD.size, *new)
                    if deal in answers.solutions:
                        row = self._id, str(deal), answers.solutions[deal]
                        self._db.execute("REPLACE INTO solutions VALUES (?, ?, ?)", row)
            packed = self._id, block, zlib.compress(records)
            self._db.execute("REPLACE INTO blocks VALUES (?, ?, ?)", packed)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._naming_faults(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except SolitaireError:
            raise
        except (sqlite3.Error, ValueError) as error:
            raise FileError(f"cannot use {self._name!r} as a database: {error}") from error
