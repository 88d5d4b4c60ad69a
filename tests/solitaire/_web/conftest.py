from contextlib import ExitStack

import pytest

from tests.web_server import Clock, Player, serving


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings():
    """A test changes the server's settings by parametrizing this name."""
    return {}


@pytest.fixture
def url(tmp_path, clock, settings):
    with serving(tmp_path / "web.sqlite3", clock=clock, **settings) as url:
        yield url


@pytest.fixture
def join(url):
    """Makes a new player: a guest, unless a name is given."""
    with ExitStack() as stack:

        def join(name=None):
            player = stack.enter_context(Player(url))
            return player.register(name) if name else player

        yield join


@pytest.fixture
def player(join):
    return join()
