"""How long does `import solitaire` take, beside starting Python to do nothing?"""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from report import figure

ROUNDS = 51
# An installed wheel has its bytecode, so let a checkout write its own.
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}


def milliseconds(code):
    start = perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True, env=ENVIRONMENT)
    return (perf_counter() - start) * 1000


def main():
    samples = [(milliseconds("pass"), milliseconds("import solitaire")) for _ in range(ROUNDS)]
    bare, ours = map(median, zip(*samples, strict=True))
    figure(
        "start Python and `import solitaire`",
        f"{ours:.1f} ms, {ours / bare:.2f}× as long",
        f"Python alone: {bare:.1f} ms",
        "at most 3×",
        ours <= 3 * bare,
    )


if __name__ == "__main__":
    main()
