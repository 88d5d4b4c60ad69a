from cardcore.spider.player.choice import Player
from cardcore.spider.player.scout import Scout

def study_deal(
    player: Player, deal: int, margin: float
) -> tuple[bool, float, list[bytes], list[tuple[int, bytes, bytes | bool]]]: ...
def referee_deal(
    player: Player, referee: Scout | None, deal: int
) -> tuple[bool, int, list[tuple[float, int, float]]]: ...
