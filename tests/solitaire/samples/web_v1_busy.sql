-- A database of solitaire serve, schema version 1, with test accounts.
-- web_v1_busy.json has its players' tokens, and what the server that wrote it told them.
PRAGMA application_id = 1667463010;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE daily_deals (
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        deal TEXT NOT NULL,
        PRIMARY KEY (game, day)
    ) WITHOUT ROWID;
INSERT INTO "daily_deals" VALUES('pouchikha','2027-01-15','536962033');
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
INSERT INTO "games" VALUES('j7wXUQkRSiAy-gi4',1,'classic-freecell','1','deal',1800000000.0,NULL,2,'resign','resigned',1800000000.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": "1", "start": null, "history": "1a", "redo": "", "moves": 1, "hints": 0, "undos": 0, "seconds": 0.0, "timed": true, "resigned": true}');
INSERT INTO "games" VALUES('kZ7Qa0XLGP3OaAj1',1,'classic-freecell','1','deal',1800000010.0,NULL,40,'4c','won',1800000090.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": "1", "start": null, "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c", "redo": "", "moves": 40, "hints": 0, "undos": 0, "seconds": 80.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('4eSDPFFzbWWBEJCx',2,'classic-freecell','1','deal',1800000100.0,NULL,40,'4c','won',1800000160.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": "1", "start": null, "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c", "redo": "", "moves": 40, "hints": 1, "undos": 0, "seconds": 60.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('uAwiMj-5HLKhMOcN',1,'freecell','1','deal',1800000170.0,NULL,44,'7b','won',1800000270.0,'{"version": 1, "game": "freecell", "options": {}, "deal": "1", "start": null, "history": "31 5a 7g g6:5 17 5g g8:1 15 31 37 32 35 23v2 73 53 4b 45 4h 6h 46 45 2c 64v2 7d 2h 7h 6h 6h 2h 6h 8h 6g g1:4 2h bh 16v2 71 3h 3h 7h 8h 8g g8:2 7b", "redo": "", "moves": 44, "hints": 0, "undos": 0, "seconds": 100.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('8dhl5UsYNaUkk67_',3,'classic-freecell','1','deal',1800000280.0,NULL,40,'4c','won',1800000310.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": "1", "start": null, "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c", "redo": "", "moves": 40, "hints": 0, "undos": 0, "seconds": 30.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('kcE8i5wMNtKcPDt_',2,'freecell','2','deal',1800000320.0,NULL,1,'1a','timed-out',1800001060.0,'{"version": 1, "game": "freecell", "options": {}, "deal": "2", "start": null, "history": "1a", "redo": "", "moves": 1, "hints": 0, "undos": 0, "seconds": 600.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('01qF-EbZYaYWhB9X',2,'classic-freecell',NULL,'pasted',1800001020.0,NULL,0,NULL,'playing',1800001020.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 4, "auto_home": "safe"}, "deal": null, "start": "Foundations: H-2 C-0 D-0 S-0\nFreecells: - - - -\n: KC 7D TC 4H 6C 9S 8C\n: 2D JH QH AS TD 2C 4S\n: QC 9D TS JD 2S 3H 5S\n: 7H JS 5D 8D 3C 4C 5C\n: 6S QS 6H AC 9H\n: 8H 8S KS 6D KD\n: TH 9C 7C 3D 7S JC\n: 4D QD AD KH 3S 5H\n", "history": "", "redo": "", "moves": 0, "hints": 1, "undos": 0, "seconds": 0.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('2Hhv5HUaWjeJYJPI',1,'classic-freecell','4','loaded',1800001030.0,NULL,0,NULL,'playing',1800001030.0,'{"version": 1, "game": "classic-freecell", "options": {"cells": 2, "auto_home": "safe"}, "deal": "4", "start": null, "history": "1a", "redo": "", "moves": 1, "hints": 0, "undos": 0, "seconds": 0.00010955599918816006, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('SKaz52_-PD9nbuOt',3,'spider2','7','deal',1800001040.0,NULL,3,'undo','playing',1800001040.0,'{"version": 1, "game": "spider2", "options": {"deal_over_empty": false}, "deal": "7", "start": null, "history": "deal", "redo": "deal", "moves": 2, "hints": 0, "undos": 1, "seconds": 0.0, "timed": true, "resigned": false}');
INSERT INTO "games" VALUES('YZ95HNFz0Z5gzxdi',3,'pouchikha','536962033','deal',1800001050.0,NULL,0,NULL,'playing',1800001050.0,'{"version": 1, "game": "pouchikha", "options": {"deal_over_empty": false}, "deal": "536962033", "start": null, "history": "", "redo": "", "moves": 0, "hints": 0, "undos": 0, "seconds": 0.0, "timed": true, "resigned": false}');
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT,                     -- NULL for a guest
        folded_name TEXT UNIQUE,
        password_hash TEXT,
        created REAL NOT NULL
    );
INSERT INTO "players" VALUES(1,'Alice','alice','$argon2id$v=19$m=65536,t=3,p=4$6EjvQ8SENQcw/wDUtfkN5A$x0g/VGxp0Y0J77NfZvnEt12+TAWSACURN6A0Fa5hKTc',1800000000.0);
INSERT INTO "players" VALUES(2,'Аlice️','аlice️','$argon2id$v=19$m=65536,t=3,p=4$YsavbfZfBehZsAUekXl9DA$u5izEheUWv5eoorCE1IJivNetg+lhBBVrWd3vQzVamM',1800000000.0);
INSERT INTO "players" VALUES(3,NULL,NULL,NULL,1800000280.0);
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
INSERT INTO "results" VALUES('j7wXUQkRSiAy-gi4',1,'classic-freecell','1',1800000000.0,0,1,0,0.0,1,0);
INSERT INTO "results" VALUES('kZ7Qa0XLGP3OaAj1',1,'classic-freecell','1',1800000090.0,1,1,0,80.0,40,0);
INSERT INTO "results" VALUES('4eSDPFFzbWWBEJCx',2,'classic-freecell','1',1800000160.0,1,1,0,60.0,41,0);
INSERT INTO "results" VALUES('uAwiMj-5HLKhMOcN',1,'freecell','1',1800000270.0,1,1,14766,100.0,44,1);
INSERT INTO "results" VALUES('8dhl5UsYNaUkk67_',3,'classic-freecell','1',1800000310.0,1,1,0,30.0,40,0);
INSERT INTO "results" VALUES('kcE8i5wMNtKcPDt_',2,'freecell','2',1800000920.0,0,1,100,600.0,1,0);
CREATE TABLE sessions (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "sessions" VALUES(X'0D7063D696DD85163F77A465EE036FEBA7EEEC4141A9B89109A6888FB29154E5',2,1831537060.0);
INSERT INTO "sessions" VALUES(X'477BA781BD89C757C8993054C18B5E643C10590A65A05179FC1BF77B435F6B90',1,1831537060.0);
INSERT INTO "sessions" VALUES(X'9DB2BB23DA3F8F95A03D8E215B71C20F95BD7A7A0D19453BED75044BE5E4C6D1',3,1831537060.0);
CREATE INDEX sessions_by_player ON sessions (player);
CREATE INDEX games_by_player ON games (player, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX results_by_deal ON results (game, deal);
CREATE INDEX results_by_player ON results (player, ended);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',3);
COMMIT;
