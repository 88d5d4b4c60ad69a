CARD: int
GOLD: int
FULL_TIME_BONUS: int
FULL_MOVE_BONUS: int
CHARGE: int
RUN: int
PENALTY: int

def move_bonus(charged: int) -> int: ...
def win_points(charged: int, cashed: int) -> int: ...
