"""How long does `import solitaire` take, beside starting Python to do nothing?"""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from timing import heading, verdict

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
    heading("Wall time of a whole process")
    print(f"python -c pass               {bare:6.1f} ms")
    print(f"python -c 'import solitaire' {ours:6.1f} ms")
    print(f"ratio {ours / bare:.2f}  target: 3× at most, {verdict(ours <= 3 * bare)}")


if __name__ == "__main__":
    main()
