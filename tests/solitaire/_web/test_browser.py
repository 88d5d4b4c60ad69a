"""The page in Chromium, played as a person plays it."""

import re

import pytest
from playwright.sync_api import expect

from solitaire import new_game, solve
from tests.web_page import PHONE, press, scan
from tests.web_server import PASSWORD, serving, winning_moves


def gold_line():
    """A win of gold deal 1 that opens with an extraction, and cashes later."""
    game = new_game("freecell", 1, clock=None)
    for move in winning_moves("freecell", 1):
        if game.gold_active:
            break
        game.play(move)
    game.play(min(game.lit().items())[1])
    return list(map(str, [*game.history, *solve(game, "score", max_positions=30_000).moves]))


def test_a_gold_game_is_won_by_mouse(sit, clock):
    page, hand, game = sit("freecell", 1)
    line = gold_line()
    assert "gh" in line and any(":" in move for move in line)
    clock.now += 60
    for move in line:
        hand.play(game, move)
        assert hand.shows(game)
        assert page.locator(".card.lit").count() == len(game.lit())
    result = page.get_by_role("dialog", name="You won!")
    parts = 5200, game.score.gold, 1800, game.score.move_bonus, game.score.total + 1800
    expect(result.locator("td")).to_have_text([f"{part:,}" for part in parts])
    expect(page.locator("#solver")).to_contain_text(re.compile(r"solver’s best is 1\d,\d00"))

    press(page, "Watch your replay")
    page.get_by_role("slider").fill("3")
    start = new_game("freecell", 1)
    for move in line[:3]:
        start.play(move)
    assert hand.shows(start)
    press(page, "Close")
    press(page, "Watch the solver")
    page.get_by_role("slider").press("End")
    assert not any(hand.columns())


def test_a_spider_game_is_won_by_touch_on_a_phone(sit):
    page, hand, game = sit("spider1", 1, device=PHONE)
    for move in winning_moves("spider1", 1):
        hand.play(game, move)
        assert hand.shows(game)
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_the_longest_pile_fits_a_phone(visit, url):
    page, hand = visit(url, PHONE)
    cards = [rank + "S" for _ in range(8) for rank in "A23456789TJQK"]
    columns = [cards[:41], *(cards[start::9] for start in range(41, 50))]
    press(page, "Menu")
    press(page, "New or saved game")
    page.get_by_text("Paste a position").click()
    text = "Game: spider1\nStock:\n" + "".join(f": {' '.join(column)}\n" for column in columns)
    page.get_by_label("Position, one column to a line").fill(text)
    press(page, "Play this position")
    hand.settle(0)
    assert hand.columns() == columns
    outside = """() => [...document.querySelectorAll("#table .card, header *, footer *")]
        .map((element) => [element, element.getBoundingClientRect()])
        .filter(([element, box]) => box.left < 0 || box.right > 360 || (element.matches(".card")
            && box.bottom > document.querySelector("footer").offsetTop)).length"""
    assert page.evaluate(outside) == 0
    scan(page)


def test_refusals_snap_back_and_say_why(sit):
    page, hand, game = sit("classic-freecell", 617)
    toast, before = page.locator("#toast"), hand.point("1")
    hand.drag("1", 1, "2")
    expect(toast).to_contain_text("J♦ does not go on K♠")
    assert hand.point("1") == before
    page.mouse.move(*hand.point("1", 3))
    page.mouse.down()
    page.mouse.move(*hand.point("3"))
    expect(toast).to_contain_text("is not a run")
    assert page.locator(".held").count() == 0
    page.mouse.up()

    page.mouse.dblclick(*hand.point("8"))
    hand.settle(1)
    game.play("82")
    assert hand.shows(game)
    press(page, "Hint")
    expect(page.locator(".hinted").first).to_be_visible()
    press(page, "Can this still be won?")
    expect(toast).to_contain_text("Yes, this game can still be won")


def test_a_game_is_won_by_keyboard(sit):
    page, hand, game = sit("classic-freecell", 617)
    for key in ["ArrowRight"] * 7 + ["Enter"] + ["ArrowLeft"] * 5 + ["Enter"]:
        page.keyboard.press(key)
    hand.settle(1)
    expect(page.locator(":focus")).to_have_accessible_name(
        re.compile("^column 3: .*king of clubs, queen of hearts$")
    )
    page.keyboard.press("u")
    hand.settle(2)
    for revision, move in enumerate(winning_moves("classic-freecell", 617), 3):
        count = game.parse_move(move).count
        page.keyboard.press(move[0])
        if move[1].isdigit() and not game.columns[int(move[1]) - 1]:
            for key in ["Escape", "ArrowDown", *["ArrowUp"] * (count - 1), "Enter"]:
                page.keyboard.press(key)
        page.keyboard.press(move[1])
        game.play(move)
        hand.settle(revision)
        assert hand.shows(game)
    expect(page.get_by_role("dialog", name="You won!")).to_be_visible()


def test_time_runs_out(sit, clock):
    page, hand, game = sit("freecell", 1)
    clock.now += 570
    expect(page.locator("#clock")).to_have_text(re.compile(r"0:[23]\d"))
    clock.now += 30
    expect(page.get_by_role("dialog", name="Time is up")).to_be_visible()
    expect(page.locator("#clock")).to_have_text("0:00")
    page.keyboard.press("Escape")
    hand.click("1")
    expect(page.locator("#toast")).to_have_text("The game is over: time ran out.")
    assert hand.shows(game)


def test_a_stuck_game_says_so_until_an_undo(sit):
    page, hand, game = sit("pouchikha", 6)
    while game.stock:
        assert not page.locator("#notice").is_visible()
        hand.play(game, "deal")
    expect(page.locator("#notice")).to_contain_text("no legal move is left")
    page.locator("#notice").get_by_role("button", name="Undo").click()
    expect(page.locator("#notice")).to_be_hidden()


def test_a_move_made_while_the_server_is_down_arrives_once(visit, tmp_path):
    with serving(tmp_path / "db") as url:
        page, hand = visit(f"{url}/deal/spider2/3")
        hand.settle(0)
    hand.click("stock")
    expect(page.locator("#offline")).to_be_visible()
    game = new_game("spider2", 3)
    game.play("deal")
    with serving(tmp_path / "db", int(url.rpartition(":")[2])):
        hand.settle(1)
        expect(page.locator("#offline")).to_be_hidden()
        page.reload()
        hand.settle(1)
        assert hand.shows(game)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(sit, motion, moves):
    page, hand, game = sit("pouchikha", 1, motion=motion)
    page.wait_for_function("() => document.getAnimations().length === 0")
    page.evaluate(
        """() => {
        const animate = Element.prototype.animate;
        window.flown = new Set();
        Element.prototype.animate = function (...how) {
            window.flown.add(this);
            return animate.apply(this, how);
        };
    }"""
    )
    hand.play(game, "deal")
    assert (page.evaluate("() => window.flown.size") >= 7) == moves
    assert hand.shows(game)


def test_gold_chimes_unless_the_sound_is_off(sit):
    page, hand, game = sit("freecell", 1)
    line = gold_line()
    activation = next(index for index, move in enumerate(line) if move.endswith("g"))
    for move in line[:activation]:
        hand.play(game, move)
    page.evaluate(
        """() => {
        window.tones = [];
        OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
        OscillatorNode.prototype.stop = () => {};
    }"""
    )
    hand.play(game, line[activation])
    tones = page.evaluate("() => tones")
    assert min(tones) > 1000
    press(page, "Menu")
    page.get_by_label("Sound").uncheck()
    page.keyboard.press("Escape")
    hand.play(game, "gh")
    assert page.evaluate("() => tones") == tones


def test_the_menu_shares_lists_moves_restarts_and_fills_the_screen(visit, url):
    page, hand = visit(f"{url}/daily/pouchikha")
    hand.settle(0)
    press(page, "Menu")
    press(page, "Share this deal")
    link = page.get_by_label("Link").input_value()
    game = new_game("pouchikha", int(link.removeprefix(f"{url}/deal/pouchikha/")))
    page.keyboard.press("Escape")
    page.keyboard.press("m")
    page.get_by_role("button", name="Deal 7 cards from the stock").click()
    hand.settle(1)
    assert not hand.shows(game)
    press(page, "Restart")
    press(page, "Restart")
    hand.settle(0)
    assert hand.shows(game)
    press(page, "Menu")
    press(page, "Full screen")
    page.wait_for_function("() => document.fullscreenElement !== null")


def test_a_visit_from_lobby_to_rankings_passes_axe(visit, url, tmp_path):
    page, hand = visit(url)
    name = "<img src=x>"
    page.wait_for_selector(".tile")
    scan(page)
    press(page, "Menu")
    page.get_by_label("Crimson").check()
    page.get_by_label("Four-colour suits").check()
    scan(page)
    press(page, "New or saved game")
    page.get_by_text("Enter a deal number").click()
    page.get_by_label("Deal number").fill("0")
    press(page, "Play this deal")
    expect(page.get_by_role("alert").filter(has_text="not 0")).to_be_visible()
    scan(page)
    page.get_by_label("Deal number").fill("1")
    press(page, "Play this deal")
    hand.settle(0)
    game = new_game("freecell", 1)
    hand.play(game, "1a")
    scan(page)

    press(page, "Menu")
    with page.expect_download() as download:
        press(page, "Download game")
    download.value.save_as(tmp_path / "game.json")
    press(page, "Exit Game")
    press(page, "Exit Game")
    expect(page.locator("#solver")).to_contain_text("you scored")
    scan(page)
    page.keyboard.press("Escape")
    press(page, "Account")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Register")
    expect(page.get_by_role("dialog", name=name)).to_contain_text("Gold FreeCell")
    scan(page)
    page.keyboard.press("Escape")
    press(page, "Rankings")
    expect(page.locator("tr.you")).to_contain_text(name)
    scan(page)
    page.get_by_role("link", name="Play deal 1").first.click()
    hand.settle(0)

    page.goto(url)
    expect(page.locator("body.four-colours main")).to_have_attribute("data-back", "crimson")
    press(page, "Menu")
    press(page, "New or saved game")
    page.get_by_text("Load a saved game").click()
    page.get_by_label("Saved game", exact=True).set_input_files(tmp_path / "game.json")
    expect(page.locator("#subtitle")).to_contain_text("Unranked")
    assert hand.shows(game)
