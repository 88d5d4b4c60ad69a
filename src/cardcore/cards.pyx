"""Cards as Python values."""

from cardcore.arguments import quoted, whole_number
from cardcore.errors import SolitaireError

RANK_LETTERS = "A23456789TJQK"
SUIT_LETTERS = "CDSH"

cdef dict _by_text = {}
cdef dict _codes = {}
cdef dict _SUIT_OF_SIGN = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0f")
cdef list _by_code = [None] * (HIDDEN + 1)


class Card:
    """An immutable card: `Card("7H")`, `Card("10♠")`, `Card(7, "H")`, `Card.GOLD` or `Card.HIDDEN`.

    `rank` is 1 to 13, `suit` one of "CDHS" and `color` "red" or "black". All three are None for
    a gold or hidden card. Cards sort by rank and then by suit, with those two last.

    >>> card = Card("7H")
    >>> card.rank, card.suit, card.color
    (7, 'H', 'red')
    """

    __module__ = "cardcore"
    __slots__ = ("_text", "rank", "suit", "color", "is_gold")

    # There is one object for each card, so identity is equality.
    def __new__(cls, text, suit=None):
        if suit is not None:
            text = _spelled(text, suit)
        if not isinstance(text, str):
            raise TypeError(f"a card is named by a str, not {type(text).__name__}")
        card = _by_text.get(text)
        if card is None and len(text) <= 4:
            card = _by_text.get(text.upper().replace("10", "T").translate(_SUIT_OF_SIGN))
        if card is None:
            raise SolitaireError(
                f"{quoted(text)} is not a card: write a rank (A, 2 to 9, T, J, Q, K) and a suit "
                "(C, D, H, S), such as 7H"
            )
        return card

    def __setattr__(self, name, value):
        raise AttributeError("a Card cannot be changed")

    def __delattr__(self, name):
        raise AttributeError("a Card cannot be changed")

    def __str__(self):
        return self._text

    def __repr__(self):
        return f"Card({self._text!r})"

    def __format__(self, spec):
        return format(self._text, spec)

    def __lt__(self, other):
        return _order(self) < _order(other) if isinstance(other, Card) else NotImplemented

    def __le__(self, other):
        return _order(self) <= _order(other) if isinstance(other, Card) else NotImplemented

    def __reduce__(self):
        return Card, (self._text,)


cdef str _spelled(rank, suit):
    if not isinstance(suit, str):
        raise TypeError(f"a suit is a str, not {type(suit).__name__}")
    if not isinstance(rank, str):
        rank = RANK_LETTERS[whole_number("the rank", rank, ACE, KING) - 1]
    return f"{rank}{suit}"


cdef int _order(card) except -1:
    cdef int code = card_code(card)
    return code ^ (code >> 1 & 1)  # Hearts come before spades.


cdef object _define(int code, str text, rank=None, suit=None, color=None):
    card = object.__new__(Card)
    for name, value in zip(Card.__slots__, (text, rank, suit, color, code == GOLD)):
        object.__setattr__(card, name, value)
    _by_text[text] = _by_code[code] = card
    _codes[card] = code
    return card


cdef _define_deck():
    cdef int rank, suit
    for rank in range(ACE, KING + 1):
        for suit in range(SUITS):
            letter = SUIT_LETTERS[suit]
            color = "red" if suit & 1 else "black"
            _define(card_of(rank, suit), RANK_LETTERS[rank - 1] + letter, rank, letter, color)


_define_deck()
Card.GOLD = _define(GOLD, "GG")
Card.HIDDEN = _define(HIDDEN, "??")


cdef object card_object(card_t card):
    return _by_code[GOLD if is_gold(card) else card]


cdef int card_code(object card) except -1:
    code = _codes.get(card)
    if code is None:
        raise TypeError(f"expected a Card, not {type(card).__name__}")
    return code
