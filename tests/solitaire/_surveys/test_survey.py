import json
import tracemalloc

import pandas as pd
import pytest

from solitaire import ClassicFreeCell, FreeCell, SolitaireError, replay, solve, survey
from solitaire._cli import main
from solitaire._surveys.summary import wilson_interval

CLASSIC = "classic-freecell"


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("deals", [range(1000, 1100), range(3000, 900, -37)])
def test_a_survey_is_what_solve_says_of_each_deal(workers, deals):
    results = {deal: solve(ClassicFreeCell(deal, cells=1), max_positions=900) for deal in deals}
    summary = survey(CLASSIC, deals, cells=1, max_positions=900, workers=workers)
    won, lost, unknown = (
        sorted(deal for deal in deals if results[deal].verdict == verdict)
        for verdict in ("winnable", "unwinnable", "unknown")
    )
    assert won and lost and unknown
    assert (summary.winnable, summary.unwinnable, summary.unknown) == tuple(
        map(len, (won, lost, unknown))
    )
    assert (summary.unwinnable_deals, summary.unknown_deals) == (lost, unknown)
    assert results[summary.hardest_deals[0]].positions == max(results[d].positions for d in won)
    low, high = summary.interval
    assert low < len(won) / len(deals) < (len(won) + len(unknown)) / len(deals) < high


def test_wilson_intervals_match_published_ones():
    """Newcombe (1998), table II."""
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert wilson_interval(29, 29) == pytest.approx((0.8830, 1), abs=5e-5)


def test_exports_load_in_pandas_and_their_solutions_win(tmp_path):
    csv, jsonl = tmp_path / "a.csv", tmp_path / "a.jsonl"
    arguments = {"goal": "score", "max_positions": 2000, "workers": 1, "solutions": True}
    summary = survey("freecell", range(1, 6), csv=csv, jsonl=jsonl, **arguments)
    table = pd.read_csv(csv)
    pd.testing.assert_frame_equal(table, pd.read_json(jsonl, lines=True))
    assert table.deal.tolist() == [1, 2, 3, 4, 5]
    assert table.score.value_counts().to_dict() == summary.scores
    for row in table.itertuples():
        assert replay(FreeCell(row.deal, clock=None), row.solution).score.total == row.score


@pytest.mark.parametrize("last", [2**53 + 2, 2**64 + 1, 10**20 - 1])
def test_long_deal_numbers_are_stored_and_exported_exactly(tmp_path, capsys, last):
    deals = [last - 2, last - 1, last]
    line = f"survey spider1 {deals[0]}-{last} --max-positions 1 --workers 1 --json".split()
    files = [f"--{kind}={tmp_path / kind}" for kind in ("db", "csv", "jsonl")]
    for solved in (3, 0):
        assert main(line + files) == 0
        report = json.loads(capsys.readouterr().out)
        assert (report["unknown_deals"], report["solved"]) == (list(map(str, deals)), solved)
    assert list(map(int, pd.read_csv(tmp_path / "csv").deal)) == deals
    assert pd.read_json(tmp_path / "jsonl", lines=True).deal.tolist() == [f"#{d}" for d in deals]


def test_memory_does_not_grow_with_the_range(tmp_path):
    def peak(deals):
        tracemalloc.start()
        survey(CLASSIC, range(1, deals), workers=1, db=tmp_path / "db", csv=tmp_path / "csv")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    survey(CLASSIC, range(1, 20_000), db=tmp_path / "db")
    assert peak(20_000) < 1.2 * peak(4000)
    assert (tmp_path / "db").stat().st_size < 20 * 20_000


def test_a_range_too_long_for_len_starts_at_once():
    def stop(done, solved):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey("spider1", range(1, 10**20), max_positions=1, workers=1, progress=stop)


def test_the_command_tells_and_draws(tmp_path, capsys):
    assert main(["survey", CLASSIC, "11980-11989", "--plot", str(tmp_path / "p.png")]) == 0
    out = capsys.readouterr().out
    assert "10 deals of classic-freecell: 9 winnable, 1 unwinnable, 0 unknown." in out
    assert "Unwinnable: 11982\n" in out
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("9-1", "backwards"),
        ("0-5", "deal number"),
        ("1-", "not a range"),
        ("1-99999999999", "deal number"),
        ("1-5 --goal score", "only for freecell"),
        ("1-5 --seconds -1", "seconds"),
        ("1-5 --max-positions -1", "max_positions"),
        ("1-5 --workers 0", "workers"),
        ("1-5 --deal-over-empty", "no option"),
        ("1-5 --plot p.txt", ".png"),
        ("1-5 --csv missing/a.csv", "cannot write"),
        ("1-5 --db missing/a.db", "cannot use"),
        ("1-5 --db a --csv a", "of their own"),
        ("1-5 --workers 1 --scheduler x", "one or the other"),
    ],
)
def test_bad_usage_is_refused_before_any_work(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["survey", CLASSIC, *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_deals_must_be_a_range_with_something_in_it():
    with pytest.raises(TypeError, match="range"):
        survey(CLASSIC, [1, 2])
    with pytest.raises(SolitaireError, match="empty"):
        survey(CLASSIC, range(5, 5))
