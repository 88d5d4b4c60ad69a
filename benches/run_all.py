"""Run the benchmarks one after another, and print their figures as Markdown tables.

Progress goes to stderr. A benchmark that fails, as without its data or peer, gets a line that says
so, and the exit status is then 1.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
from pathlib import Path

from report import FIGURES_VARIABLE

HERE = Path(__file__).resolve().parent
SECTIONS = {
    "Engine": ["playouts", "positions", "perft", "long_games", "import_time"],
    "Training": ["training", "core_playouts"],
    "FreeCell solvers": ["solve_freecell", "best_freecell", "house_rules"],
    "Proofs": ["proofs"],
    "Spider solver": ["solve_spider"],
    "Fair player": ["fair_player"],
    "Analysis": ["analysis"],
    "Fuzzing": ["fuzzing"],
    "Surveys and grades": ["surveys", "grades"],
    "Readers": ["reading"],
    "Browser table": ["web_load", "web_rankings"],
}


def run(name, kept):
    """Whether the benchmark ran to its end. Only then are its figures moved to `kept`."""
    partial = kept.with_suffix(".partial")
    partial.write_text("")
    kept.unlink(missing_ok=True)
    print(f"== {name}", file=sys.stderr, flush=True)
    environment = os.environ | {FIGURES_VARIABLE: str(partial)}
    command = [sys.executable, HERE / f"{name}.py"]
    if subprocess.run(command, env=environment, stdout=sys.stderr).returncode:
        return False
    partial.replace(kept)
    return True


def print_tables(reports):
    previous = None
    for kind, cells in reports:
        starts_figures = kind == "figure" != previous
        if kind == "table" or starts_figures:
            headings = ["measure", "here", "peer", "target"] if starts_figures else cells
            print(f"\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
        if kind != "table":
            print(f"| {' | '.join(cells)} |", flush=True)
        previous = kind


def main():
    names = [name for section in SECTIONS.values() for name in section]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(names)}")
    parser.add_argument("--folder", type=Path, default=HERE.parent / "build" / "figures")
    parser.add_argument("--resume", action="store_true", help="reuse the figures in the folder")
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    options.folder.mkdir(parents=True, exist_ok=True)

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    failed = False
    for title, section in SECTIONS.items():
        if chosen := [name for name in section if name in (options.names or names)]:
            print(f"\n## {title}", flush=True)
        for name in chosen:
            kept = options.folder / f"{name}.jsonl"
            if (options.resume and kept.exists()) or run(name, kept):
                print_tables(map(json.loads, kept.read_text(encoding="utf-8").splitlines()))
            else:
                print(f"\n`benches/{name}.py` **failed**: see its error above.")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
