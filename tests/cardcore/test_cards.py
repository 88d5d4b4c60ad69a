import copy
import pickle

import pytest

import cardcore
import solitaire
from solitaire import Card, SolitaireError


def test_both_packages_export_the_same_values():
    assert (cardcore.Card, cardcore.Move) == (solitaire.Card, solitaire.Move)


@pytest.mark.parametrize(
    ("card", "text", "facts"),
    [
        (Card("7H"), "7H", (7, "H", "red", False)),
        (Card("AS"), "AS", (1, "S", "black", False)),
        (Card("kd"), "KD", (13, "D", "red", False)),
        (Card("10C"), "TC", (10, "C", "black", False)),
        (Card.GOLD, "GG", (None, None, None, True)),
        (Card.HIDDEN, "??", (None, None, None, False)),
    ],
)
def test_a_card_is_a_value(card, text, facts):
    assert (card.rank, card.suit, card.color, card.is_gold) == facts
    assert str(card) == text
    assert {
        eval(repr(card)),
        Card(text),
        pickle.loads(pickle.dumps(card)),
        copy.deepcopy(card),
    } == {card}
    assert card not in (Card("2C"), text)


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card("7H").rank = 8
    with pytest.raises(AttributeError):
        del Card("7H").suit


@pytest.mark.parametrize("text", ["", "7", "1H", "7X", "H7", "7H ", "\0", "\ud800", "7H" * 1000])
def test_other_text_is_no_card(text):
    with pytest.raises(SolitaireError, match="is not a card") as error:
        Card(text)
    assert str(error.value).isprintable()
    assert len(str(error.value)) < 200


@pytest.mark.parametrize("value", [7, None, b"7H"])
def test_a_card_is_named_by_text(value):
    with pytest.raises(TypeError):
        Card(value)
