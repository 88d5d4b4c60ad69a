import re
from pathlib import Path

from solitaire import GAME_NAMES, _web, new_game


def test_the_variants_are_the_games_with_their_options(player):
    variants = {variant["name"]: variant for variant in player.ok("/variants")["variants"]}
    assert tuple(variants) == GAME_NAMES
    for name, variant in variants.items():
        game = new_game(name, 1, **{o["name"]: o["default"] for o in variant["options"]})
        assert game.ranked
        assert variant["has_stock"] == bool(game.stock)
    cells = variants["classic-freecell"]["options"][0]
    assert (cells["name"], cells["limits"][0], cells["choices"]) == ("cells", 0, None)
    assert variants["spider2"]["cover"] == ["??", "KS", "QH", "JS", "TH"]


def test_the_page_names_no_game():
    scripts = Path(_web.__file__).with_name("static").glob("*.js")
    named = re.compile(r"""["'`][\w-]*(freecell|spider|pouchikha)\d?["'`]""")
    assert [path.name for path in scripts if named.search(path.read_text())] == []
