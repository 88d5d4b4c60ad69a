"""Writing a position in Freecell Solver's board format, extended."""

from cardcore.cards import RANK_LETTERS
from cardcore.layout import Layout


def position_text(name: str, layout: Layout) -> str:
    lines = [] if name == "classic-freecell" else [["Game:", name]]
    if name.endswith("freecell"):
        piles = [f"{suit}-{('0' + RANK_LETTERS)[rank]}" for suit, rank in layout.home.items()]
        lines.append(["Foundations:", *piles])
        lines.append(["Freecells:", *(str(card or "-") for card in layout.cells)])
        if layout.gold_active:
            lines.append(["Gold: active"])
    else:
        lines.append(["Stock:", *map(str, layout.stock)])
        finished = [suit for suit, count in layout.home.items() for _ in range(count // 13)]
        if finished and layout.has_unknown_cards:
            lines.append(["Finished:", *finished])
    for column, down in zip(layout.columns, layout.face_down, strict=True):
        lines.append([":", *(f"<{card}>" for card in column[:down]), *map(str, column[down:])])
    return "".join(" ".join(line) + "\n" for line in lines)
