-- A database of solitaire serve, schema version 2, with test accounts.
-- web_v2.json has its players' tokens, and what the server that wrote it told them.
PRAGMA application_id = 1667463010;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE bests (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        measure TEXT NOT NULL,
        deal TEXT NOT NULL,            -- empty for the best of all deals
        value REAL NOT NULL,           -- lower is better
        ended REAL NOT NULL,
        result TEXT NOT NULL,
        PRIMARY KEY (player, game, measure, deal)
    ) WITHOUT ROWID;
INSERT INTO "bests" VALUES(1,'classic-freecell','count','',40.0,1800000090.0,'Q3F2pxDccvPVEHZ4');
INSERT INTO "bests" VALUES(1,'classic-freecell','count','1',40.0,1800000090.0,'Q3F2pxDccvPVEHZ4');
INSERT INTO "bests" VALUES(1,'classic-freecell','time','',80.0,1800000090.0,'Q3F2pxDccvPVEHZ4');
INSERT INTO "bests" VALUES(1,'classic-freecell','time','1',80.0,1800000090.0,'Q3F2pxDccvPVEHZ4');
INSERT INTO "bests" VALUES(1,'freecell','points','',-14766.0,1800000270.0,'U_lle2sJsoNPeYTl');
INSERT INTO "bests" VALUES(1,'freecell','points','1',-14766.0,1800000270.0,'U_lle2sJsoNPeYTl');
INSERT INTO "bests" VALUES(2,'classic-freecell','count','',41.0,1800000160.0,'nFpDHx9IhfFieR_5');
INSERT INTO "bests" VALUES(2,'classic-freecell','count','1',41.0,1800000160.0,'nFpDHx9IhfFieR_5');
INSERT INTO "bests" VALUES(2,'freecell','points','',-100.0,1800000920.0,'g3AztJiiI02zQa5l');
INSERT INTO "bests" VALUES(2,'freecell','points','2',-100.0,1800000920.0,'g3AztJiiI02zQa5l');
CREATE TABLE daily_deals (
        game TEXT NOT NULL,
        day TEXT NOT NULL,
        deal TEXT NOT NULL,
        PRIMARY KEY (game, day)
    ) WITHOUT ROWID;
INSERT INTO "daily_deals" VALUES('pouchikha','2027-01-15','536962033');
CREATE TABLE deal_counts (
        game TEXT NOT NULL,
        deal TEXT NOT NULL,
        played INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        ended REAL NOT NULL,
        PRIMARY KEY (game, deal)
    ) WITHOUT ROWID;
INSERT INTO "deal_counts" VALUES('classic-freecell','1',4,3,1800000310.0);
INSERT INTO "deal_counts" VALUES('freecell','1',1,1,1800000270.0);
INSERT INTO "deal_counts" VALUES('freecell','2',1,0,1800000920.0);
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
    , house_rules TEXT, moves INTEGER NOT NULL DEFAULT 0, hints INTEGER NOT NULL DEFAULT 0, advice TEXT, retry INTEGER NOT NULL DEFAULT 0, helped INTEGER NOT NULL DEFAULT 0, aided INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES('LrWh-6IhXaIe9ezS',1,'classic-freecell','1','deal',1800000000.0,NULL,2,'resign','resigned',1800000000.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 4,
    "auto_home": "safe"
  },
  "deal": "1",
  "start": null,
  "history": "1a",
  "redo": "",
  "moves": 1,
  "hints": 0,
  "undos": 0,
  "seconds": 0.0,
  "timed": true,
  "resigned": true
}
',NULL,1,0,NULL,0,0,0);
INSERT INTO "games" VALUES('Q3F2pxDccvPVEHZ4',1,'classic-freecell','1','deal',1800000010.0,NULL,40,'4c','won',1800000090.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 4,
    "auto_home": "safe"
  },
  "deal": "1",
  "start": null,
  "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c",
  "redo": "",
  "moves": 40,
  "hints": 0,
  "undos": 0,
  "seconds": 80.0,
  "timed": true,
  "resigned": false
}
',NULL,40,0,NULL,1,0,0);
INSERT INTO "games" VALUES('nFpDHx9IhfFieR_5',2,'classic-freecell','1','deal',1800000100.0,NULL,40,'4c','won',1800000160.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 4,
    "auto_home": "safe"
  },
  "deal": "1",
  "start": null,
  "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c",
  "redo": "",
  "moves": 40,
  "hints": 1,
  "undos": 0,
  "seconds": 60.0,
  "timed": true,
  "resigned": false
}
',NULL,40,1,NULL,0,1,0);
INSERT INTO "games" VALUES('U_lle2sJsoNPeYTl',1,'freecell','1','deal',1800000170.0,NULL,44,'7b','won',1800000270.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "freecell",
  "options": {},
  "deal": "1",
  "start": null,
  "history": "31 5a 7g g6:5 17 5g g8:1 15 31 37 32 35 23v2 73 53 4b 45 4h 6h 46 45 2c 64v2 7d 2h 7h 6h 6h 2h 6h 8h 6g g1:4 2h bh 16v2 71 3h 3h 7h 8h 8g g8:2 7b",
  "redo": "",
  "moves": 44,
  "hints": 0,
  "undos": 0,
  "seconds": 100.0,
  "timed": true,
  "resigned": false
}
',NULL,44,0,NULL,0,0,0);
INSERT INTO "games" VALUES('kt-GvCYd5zH3JzWH',3,'classic-freecell','1','deal',1800000280.0,NULL,40,'4c','won',1800000310.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 4,
    "auto_home": "safe"
  },
  "deal": "1",
  "start": null,
  "history": "4a 7b 74 7c 32 47 24 63 87 18 82 18 84 63 1d 8h 1h 61 56 dh 5d 8h b8 68 ah 45 54 52 25v4 2a 24 2b 26 12v2 12 32 53 46 71v4 4c",
  "redo": "",
  "moves": 40,
  "hints": 0,
  "undos": 0,
  "seconds": 30.0,
  "timed": true,
  "resigned": false
}
',NULL,40,0,NULL,0,0,0);
INSERT INTO "games" VALUES('g3AztJiiI02zQa5l',2,'freecell','2','deal',1800000320.0,NULL,1,'1a','timed-out',1800001060.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "freecell",
  "options": {},
  "deal": "2",
  "start": null,
  "history": "1a",
  "redo": "",
  "moves": 1,
  "hints": 0,
  "undos": 0,
  "seconds": 600.0,
  "timed": true,
  "resigned": false
}
',NULL,1,0,NULL,0,0,0);
INSERT INTO "games" VALUES('gmKz9SX3s8T9FNwn',2,'classic-freecell',NULL,'pasted',1800001020.0,NULL,0,NULL,'playing',1800001020.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 4,
    "auto_home": "safe"
  },
  "deal": null,
  "start": "Foundations: H-2 C-0 D-0 S-0\nFreecells: - - - -\n: KC 7D TC 4H 6C 9S 8C\n: 2D JH QH AS TD 2C 4S\n: QC 9D TS JD 2S 3H 5S\n: 7H JS 5D 8D 3C 4C 5C\n: 6S QS 6H AC 9H\n: 8H 8S KS 6D KD\n: TH 9C 7C 3D 7S JC\n: 4D QD AD KH 3S 5H\n",
  "history": "",
  "redo": "",
  "moves": 0,
  "hints": 1,
  "undos": 0,
  "seconds": 0.0,
  "timed": true,
  "resigned": false
}
',NULL,0,1,NULL,0,1,0);
INSERT INTO "games" VALUES('sBmpXMCOtXDY-mCk',1,'classic-freecell','4','loaded',1800001030.0,NULL,0,NULL,'playing',1800001030.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "classic-freecell",
  "options": {
    "cells": 2,
    "auto_home": "safe"
  },
  "deal": "4",
  "start": null,
  "history": "1a",
  "redo": "",
  "moves": 1,
  "hints": 0,
  "undos": 0,
  "seconds": 8.224399971368257e-05,
  "timed": true,
  "resigned": false
}
','{"cells": 2}',1,0,NULL,0,0,0);
INSERT INTO "games" VALUES('bcz2WR9Br-KzxQZa',3,'spider2','7','deal',1800001040.0,NULL,3,'undo','playing',1800001040.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "spider2",
  "options": {
    "deal_over_empty": false
  },
  "deal": "7",
  "start": null,
  "history": "deal",
  "redo": "deal",
  "moves": 2,
  "hints": 0,
  "undos": 1,
  "seconds": 0.0,
  "timed": true,
  "resigned": false
}
',NULL,2,0,NULL,0,0,0);
INSERT INTO "games" VALUES('c7ZCa2G2_KUhlF08',3,'pouchikha','536962033','deal',1800001050.0,NULL,0,NULL,'playing',1800001050.0,'{
  "format": "cardcore saved game",
  "version": 1,
  "game": "pouchikha",
  "options": {
    "deal_over_empty": false
  },
  "deal": "536962033",
  "start": null,
  "history": "",
  "redo": "",
  "moves": 0,
  "hints": 0,
  "undos": 0,
  "seconds": 0.0,
  "timed": true,
  "resigned": false
}
',NULL,0,0,NULL,0,0,0);
CREATE TABLE identities (
        issuer TEXT NOT NULL,
        subject TEXT NOT NULL,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        PRIMARY KEY (issuer, subject)
    ) WITHOUT ROWID;
CREATE TABLE known_cards (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        deal TEXT NOT NULL,            -- empty for a pasted position
        game TEXT NOT NULL,
        layout TEXT NOT NULL,          -- a pasted position's columns, else empty
        seen REAL NOT NULL,            -- first
        helped REAL,                   -- first
        helped_in TEXT,                -- that game's id
        PRIMARY KEY (player, deal, game, layout)
    ) WITHOUT ROWID;
INSERT INTO "known_cards" VALUES(1,'1','classic-freecell','',1800000000.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(1,'1','freecell','',1800000170.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(1,'4','classic-freecell','',1800001030.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(2,'','classic-freecell','[["KC", "7D", "TC", "4H", "6C", "9S", "8C"], ["2D", "JH", "QH", "AS", "TD", "2C", "4S"], ["QC", "9D", "TS", "JD", "2S", "3H", "5S"], ["7H", "JS", "5D", "8D", "3C", "4C", "5C"], ["6S", "QS", "6H", "AC", "9H"], ["8H", "8S", "KS", "6D", "KD"], ["TH", "9C", "7C", "3D", "7S", "JC"], ["4D", "QD", "AD", "KH", "3S", "5H"]]',1800001020.0,1800001020.0,'gmKz9SX3s8T9FNwn');
INSERT INTO "known_cards" VALUES(2,'1','classic-freecell','',1800000100.0,1800000160.0,'nFpDHx9IhfFieR_5');
INSERT INTO "known_cards" VALUES(2,'2','freecell','',1800000320.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(3,'1','classic-freecell','',1800000280.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(3,'536962033','pouchikha','',1800001050.0,NULL,NULL);
INSERT INTO "known_cards" VALUES(3,'7','spider2','',1800001040.0,NULL,NULL);
CREATE TABLE name_shapes (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        shape TEXT NOT NULL,           -- not unique, as older names may look alike
        PRIMARY KEY (player, shape)
    ) WITHOUT ROWID;
INSERT INTO "name_shapes" VALUES(1,'alice');
INSERT INTO "name_shapes" VALUES(2,'bo');
CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT,                     -- NULL for a guest
        folded_name TEXT UNIQUE,
        password_hash TEXT,
        created REAL NOT NULL
    );
INSERT INTO "players" VALUES(1,'Alice','alice','$argon2id$v=19$m=8,t=1,p=1$0WWq+hgZSqCgLj1C4mKIEQ$zaf7ZoTMZLpCDcAIMLy02qnihE5rdidlblCOJdiFTyk',1800000000.0);
INSERT INTO "players" VALUES(2,'Bo','bo','$argon2id$v=19$m=8,t=1,p=1$ImnBgaIQLNZM3uQqM0uvzg$YJ4o62ul/XVBTAtYKH6QzqYygooaGJiidDoV2wGuUdo',1800000000.0);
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
    , revision INTEGER, retry INTEGER NOT NULL DEFAULT 0, unaided INTEGER NOT NULL DEFAULT 1);
INSERT INTO "results" VALUES('LrWh-6IhXaIe9ezS',1,'classic-freecell','1',1800000000.0,0,1,0,0.0,1,0,2,0,1);
INSERT INTO "results" VALUES('Q3F2pxDccvPVEHZ4',1,'classic-freecell','1',1800000090.0,1,1,0,80.0,40,0,40,1,1);
INSERT INTO "results" VALUES('nFpDHx9IhfFieR_5',2,'classic-freecell','1',1800000160.0,1,1,0,60.0,41,0,40,0,0);
INSERT INTO "results" VALUES('U_lle2sJsoNPeYTl',1,'freecell','1',1800000270.0,1,1,14766,100.0,44,1,44,0,1);
INSERT INTO "results" VALUES('kt-GvCYd5zH3JzWH',3,'classic-freecell','1',1800000310.0,1,1,0,30.0,40,0,40,0,1);
INSERT INTO "results" VALUES('g3AztJiiI02zQa5l',2,'freecell','2',1800000920.0,0,1,100,600.0,1,0,1,0,1);
CREATE TABLE sessions (
        token_hash BLOB PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        expires REAL NOT NULL
    , guest INTEGER REFERENCES players ON DELETE SET NULL, retired INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "sessions" VALUES(X'89FA0BD6F2F44594B39426C525C81D450C7B9521FD0237A27E04B584A900D70F',1,1831536000.0,NULL,0);
INSERT INTO "sessions" VALUES(X'DDEC899B9DC08DA00BB08170D466B03010FE2DF4779A738504C445D3386FCC5D',3,1831536280.0,NULL,0);
INSERT INTO "sessions" VALUES(X'F3E44002EE2E3D24EBC4A1969E44B43ED79036C22F403490A69831A742E2F19A',2,1831536000.0,NULL,0);
CREATE TABLE site (id TEXT NOT NULL);
INSERT INTO "site" VALUES('296fe8482e9b1385');
CREATE TABLE statistics (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        game TEXT NOT NULL,
        played INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        streak INTEGER NOT NULL,
        best_streak INTEGER NOT NULL,
        best_points INTEGER NOT NULL,
        best_seconds REAL,
        best_count INTEGER,
        achievement_points INTEGER NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
INSERT INTO "statistics" VALUES(1,'classic-freecell',2,1,1,1,0,80.0,40,0);
INSERT INTO "statistics" VALUES(1,'freecell',1,1,1,1,14766,100.0,44,1);
INSERT INTO "statistics" VALUES(2,'classic-freecell',1,1,1,1,0,60.0,41,0);
INSERT INTO "statistics" VALUES(2,'freecell',1,0,0,0,100,NULL,NULL,0);
INSERT INTO "statistics" VALUES(3,'classic-freecell',1,1,1,1,0,30.0,40,0);
CREATE INDEX sessions_by_player ON sessions (player);
CREATE INDEX games_by_player ON games (player, created);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX results_by_player ON results (player, ended);
CREATE INDEX sessions_by_guest ON sessions (guest) WHERE guest IS NOT NULL;
CREATE INDEX identities_by_player ON identities (player);
CREATE INDEX players_by_shape ON name_shapes (shape);
CREATE INDEX games_by_deal ON games (player, deal);
CREATE INDEX open_games ON games (player, moves > 0, game, created)
        WHERE status IN ('playing', 'stuck');
CREATE INDEX bests_in_order ON bests (game, measure, deal, value, ended);
CREATE INDEX most_played ON deal_counts (game, played DESC, ended DESC);
CREATE INDEX hardest ON deal_counts (game, (wins + 1.0) / (played + 2), ended DESC)
        WHERE played > 1 AND wins < played;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',3);
COMMIT;
