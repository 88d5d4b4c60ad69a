import os
import signal
import socket
import sys

from tests.command_line import solitaire
from tests.web_server import Player, serving_command


def test_an_acknowledged_move_survives_a_kill(tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with serving_command(env=environment) as (process, url), Player(url) as player:
        assert url.startswith("http://127.0.0.1:")
        player.start("spider4", 1)
        before = player.act("deal", "deal")
        process.kill()
    flags = "--db", tmp_path / "cardcore" / "web.sqlite3", "--allow-host", "cards.test:443"
    with serving_command(*flags) as (process, url), Player(url) as again:
        again.cookies, again.headers["Host"] = dict(player.cookies), "cards.test"
        assert again.ok(player.path())["table"] == before["table"]
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, err = solitaire("serve")
    assert (status, 'pip install ".[web]"' in err) == (2, True)


def test_bad_flags_name_their_cause(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, cause in [
            (("--port", taken.getsockname()[1]), "already in use"),
            (("--port", 70_000), "0 to 65535"),
            (("--port", 0, "--allow-host", "https://cards.test"), "takes a name"),
            (("--port", 0, "--db", tmp_path), "is a directory"),
        ]:
            status, out, err = solitaire("serve", "--db", tmp_path / "db", *flags)
            assert (status, out, cause in err) == (2, "", True), err
