import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from solitaire import SolitaireError
from solitaire._web.database import VERSION, open_database
from tests.web_server import PASSWORD, Player, serving

SAMPLE = Path(__file__).parents[1] / "samples" / "web_v1.sql"


def run(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_a_restart_loses_no_game_and_the_clock_runs_through_it(tmp_path, clock):
    with serving(tmp_path / "db", clock=clock) as url, Player(url) as player:
        gold = player.start("freecell", 1)
        ended = player.start("spider1", 1) and player.act("deal", "resign")
        player.start("spider2", 1)
        before = player.act("deal", "deal", "undo")
    clock.now += 700
    with serving(tmp_path / "db", clock=clock) as url, Player(url) as again:
        again.cookies = player.cookies
        assert again.ok(player.path()) == before | {"tally": before["tally"] | {"seconds": 700}}
        assert again.ok(f"/games/{gold['id']}")["status"] == "timed-out"
        assert again.ok(f"/games/{ended['id']}") == ended


def test_a_file_of_version_1_still_works(tmp_path, clock):
    run(tmp_path / "db", SAMPLE.read_text())
    with serving(tmp_path / "db", clock=clock) as url, Player(url) as player:
        player.ok("/login", {"name": "Ada", "password": PASSWORD})
        [current] = player.ok("/me")["in_progress"]
        player.state = player.ok(f"/games/{current['id']}")
        assert player.act("redo")["table"]["stock"] == 30
        [place] = player.ok("/rankings/classic-freecell")["places"]
        assert (place["name"], place["seconds"]) == ("Ada", 75)


def test_a_move_that_cannot_be_stored_is_not_made(player, tmp_path):
    before = player.start("spider1", 1)
    with closing(sqlite3.connect(tmp_path / "web.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        player.refused(503, player.path("actions"), {"action": "deal", "revision": 0})
    assert player.ok(player.path()) == before


def test_other_files_are_refused_and_left_alone(tmp_path):
    open_database(tmp_path / "newer").close()
    run(tmp_path / "newer", f"PRAGMA user_version = {VERSION + 1}")
    run(tmp_path / "foreign", "CREATE TABLE notes (text)")
    (tmp_path / "text").write_text("not a database\n" * 20)
    for name, cause in (("newer", "upgrade"), ("foreign", "not one of"), ("text", "not a data")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(SolitaireError, match=cause):
            open_database(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before
