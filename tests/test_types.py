"""What mypy makes of a user's program, and of the examples."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Just the lines marked "wrong" must fail.
PROGRAM = """
from typing import assert_type

import solitaire
from solitaire import ClassicFreeCell, FreeCell, GoldScore, Position, Spider, new_game, solve

game = assert_type(new_game("freecell"), FreeCell)
assert_type(game.score, GoldScore)
assert_type(new_game("classic-freecell", 1, cells=2, auto_home="off"), ClassicFreeCell)
assert_type(new_game("spider2", 7, mixed_runs=True), Spider)
assert_type(game.position.after("1a").sample(1), Position)
while hint := game.hint():
    game.play(hint.move)
for name in solitaire.GAME_NAMES:
    solve(new_game(name).position, "shortest")

new_game("freecel")  # wrong
new_game("classic-freecell", cell=2)  # wrong
new_game("classic-freecell", auto_home="of")  # wrong
solve(game, "shortets")  # wrong
solitaire.read_board("", auto_hom="off")  # wrong
solitaire.winnable_deal("spider3")  # wrong
Position.from_deal("spider1", 1, mixed_run=True)  # wrong
game.play(game.hint().move)  # wrong
"""


def test_mypy_passes_right_programs_and_catches_misspellings(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(PROGRAM)
    # The project's own settings let it use what `make lint` has cached. They are stricter than a
    # user's, and the examples leave out annotations.
    command = [sys.executable, "-m", "mypy", "src", program, *ROOT.glob("examples/*.py")]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    errors = re.findall(r"(\w+)\.py:(\d+): error: .*\[([\w-]+)\]$", output, re.MULTILINE)
    failing = {(name, line) for name, line, code in errors if not code.startswith("no-untyped-")}
    lines = enumerate(PROGRAM.split("\n"), 1)
    assert failing == {("program", str(n)) for n, line in lines if "# wrong" in line}
