"""How a benchmark is started, finds its data and reports its figures."""

import argparse
import json
import os
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# Names the file to which each line of a report is added, as JSON, for run_all.py.
FIGURES_VARIABLE = "BENCH_FIGURES"
# Names one of SIZES. A smoke run only shows that a script works, and its figures mean nothing.
SIZE_VARIABLE, SIZES = "BENCH_SIZE", ("smoke", "usual", "long")


def sized(smoke, usual, long=None):
    sizes = dict(zip(SIZES, (smoke, usual, usual if long is None else long), strict=True))
    return sizes[os.environ.get(SIZE_VARIABLE, "usual")]


def data(name):
    return json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))


def markdown(kind, cells, rules=None):
    """One line of a report. `rules` are what goes under a table's headings."""
    if kind == "note":
        return f"\n{cells[0]}"
    line = f"| {' | '.join(cells)} |"
    return f"\n{line}\n|{'|'.join(rules or ['---'] * len(cells))}|" if kind == "table" else line


def _report(kind, cells):
    cells = list(map(str, cells))
    print(markdown(kind, cells), flush=True)
    if path := os.environ.get(FIGURES_VARIABLE):
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps([kind, cells]), file=file)


def table(*headings):
    """Start a small table. Give each column one quantity, and name its unit here."""
    _report("table", headings)


def row(*cells):
    _report("row", cells)


def note(sentence):
    """Say something under the table."""
    _report("note", [sentence])


def judged(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def judge_games(target, met):
    """Under a table of games with one target. `met` says for each game whether it is reached."""
    missed = [f"`{name}`" for name, is_met in met.items() if not is_met]
    where = ", ".join(missed) if 0 < len(missed) < len(met) else "every game"
    note(f"The target is {target}. It is {'**missed**' if missed else 'met'} in {where}.")


def span(deals):
    return f"{deals[0]:,}–{deals[-1]:,}"


def run_jobs(question, *jobs):
    """Run the functions that the command line names, or all."""
    by_name = {job.__name__: job for job in jobs}
    parser = argparse.ArgumentParser(description=question)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"of {', '.join(by_name)}")
    chosen = parser.parse_args().jobs or by_name
    if unknown := set(chosen) - set(by_name):
        parser.error(f"no such job: {', '.join(unknown)}")
    for name in chosen:
        by_name[name]()
