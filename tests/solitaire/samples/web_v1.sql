-- A database of solitaire serve, schema version 1. Ada is a test account.
PRAGMA application_id = 1667463010;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE daily_deals (
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        deal TEXT NOT NULL,
        PRIMARY KEY (game, day)
    ) WITHOUT ROWID;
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
INSERT INTO "games" VALUES('UjPGp_3BodVK_XBl',1,'classic-freecell','1','deal',1799999900.0,NULL,41,'12v2','won',1799999975.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": "1", "start": null, "history": "6a 7b 6c 76 7c 67 56 87 8d 83 8h 8h 81 b8 d8 18 13 1b 1h bh 52 8h 4h 41 24 45 62 54 58 75v4 74 26v3 2b 23 27 2d 47 32v3 3a 4c 12v2", "redo": "", "moves": 41, "hints": 0, "undos": 0, "seconds": 75.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('AU7qUSGy12DFV0Dy',1,'spider2','7','deal',1799999975.0,NULL,3,'undo','playing',1799999975.0,'{"version": 1, "game": "spider2", "options": {"deal_over_empty": false}, "deal": "7", "start": null, "history": "deal", "redo": "deal", "moves": 2, "hints": 0, "undos": 1, "seconds": 0.0, "timed": true, "resigned": false}');
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT,                     -- NULL for a guest
        folded_name TEXT UNIQUE,
        password_hash TEXT,
        created REAL NOT NULL
    );
INSERT INTO "players" VALUES(1,'Ada','ada','$argon2id$v=19$m=65536,t=3,p=4$tuzhurQCIHT8iCDMczcCcg$+WR6Y+y03/IbiAVxV4zispFfymYkoI4Zc1OEBSj9rDI',1799999900.0);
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
INSERT INTO "results" VALUES('UjPGp_3BodVK_XBl',1,'classic-freecell','1',1799999975.0,1,1,0,75.0,41,0);
CREATE TABLE sessions (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    ) WITHOUT ROWID;
CREATE INDEX sessions_by_player ON sessions (player);
CREATE INDEX games_by_player ON games (player, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX results_by_deal ON results (game, deal);
CREATE INDEX results_by_player ON results (player, ended);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',1);
COMMIT;
