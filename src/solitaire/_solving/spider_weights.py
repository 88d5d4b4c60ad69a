"""The weights of the Spider family's estimate."""

from cardcore.search.spider_space import FEATURES, WEIGHT_COUNT

_BY_HAND = {
    "gap": [130] * 5 + [50] + [120] * 3 + [150] * 9,
    "bottom": [60] * 12 + [20],
    "sequences": [60, 100, 120, 130, 135, 140, 140, 140, 140, 140],
    "fit": [10, 30],
    "suit_match": [-15, -4, -4],
    "rank_match": [-25, -8, -4, -4, -8, -3],
}


def weights(name: str, deals: int) -> list[list[int]]:
    """A list of weights for each number of deals left, from none to `deals`."""
    flat = [0] * WEIGHT_COUNT
    for family, values in _BY_HAND.items():
        flat[FEATURES[family] : FEATURES[family] + len(values)] = values
    return [flat] * (deals + 1)
