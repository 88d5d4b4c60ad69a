import sqlite3
from contextlib import closing

from tests.web_server import PASSWORD


def credentials(name, password=PASSWORD):
    return {"name": name, "password": password}


def test_registering_keeps_the_guests_games_and_retires_its_token(player, join):
    game = player.start("spider1", 1)
    earlier = join()
    earlier.cookies = dict(player.cookies)
    me = player.register("Ada").ok("/me")
    assert (me["name"], [row["id"] for row in me["recent"]]) == ("Ada", [game["id"]])
    earlier.refused(404, player.path())


def test_logging_in_brings_the_guests_games_and_logging_out_ends_the_session(join):
    ada, guest, copy = join("Ada"), join(), join()
    guest.start("spider1", 1)
    assert "guest cannot" in guest.refused(409, "/logout", {})
    assert guest.ok("/login", credentials(" aDA ")) == {"name": "Ada"}
    assert ada.ok(guest.path())["deal"] == "1"
    copy.cookies = dict(guest.cookies)
    guest.ok("/logout", {})
    assert (guest.ok("/me")["name"], copy.ok("/me")["name"]) == (None, None)
    assert ada.ok("/me")["name"] == "Ada"


def test_bad_names_and_passwords_are_refused(join):
    ada, player = join("Ada"), join()
    assert "taken" in player.refused(409, "/register", credentials("ＡＤＡ"))
    assert "2 to 24" in player.refused(400, "/register", credentials("x" * 25))
    assert "invisible" in player.refused(400, "/register", credentials("Ada\u202e"))
    assert "8 to 256" in player.refused(400, "/register", credentials("Bo", "short"))
    assert "too long" in player.refused(400, "/login", credentials("a" + "\u0301\u0316" * 4000))
    assert "log out" in ada.refused(409, "/register", credentials("Bo"))
    wrong = player.refused(401, "/login", credentials("Ada", "wrong horse"))
    assert wrong == player.refused(401, "/login", credentials("Nobody"))


def test_the_file_holds_no_password_and_no_token(join, tmp_path):
    [token] = join("Ada").cookies.values()
    with closing(sqlite3.connect(tmp_path / "web.sqlite3")) as db:
        dump = "\n".join(db.iterdump())
    assert "$argon2id$" in dump
    assert not any(secret in dump for secret in (PASSWORD, token, token.encode().hex().upper()))
    assert (tmp_path / "web.sqlite3").stat().st_mode & 0o077 == 0


def test_a_session_lasts_a_year_from_the_last_visit(join, clock):
    ada = join("Ada")
    for days, name in ((300, "Ada"), (300, "Ada"), (366, None)):
        clock.now += days * 86_400
        assert ada.ok("/me")["name"] == name
