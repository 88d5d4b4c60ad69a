"""The games' points, for Python."""

from cardcore.cards cimport KING, SUITS

CARD = CARD_POINTS
GOLD = GOLD_POINTS
FULL_TIME_BONUS = TIME_BONUS
FULL_MOVE_BONUS = MOVE_BONUS
CHARGE = MOVE_CHARGE
RUN = RUN_POINTS
PENALTY = MOVE_PENALTY


def move_bonus(charged):
    """What a win with so many charged moves earns for them."""
    return bonus_for(charged)


def win_points(charged, cashed):
    """A won game's points before the time bonus."""
    return CARD_POINTS * SUITS * KING + GOLD_POINTS * cashed + move_bonus(charged)
