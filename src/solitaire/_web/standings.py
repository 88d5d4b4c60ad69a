"""Rankings and statistics, read from the results."""

import sqlite3
from itertools import groupby
from typing import Any

from solitaire import GAME_NAMES

_RECENT, _PLACES, _LISTED_DEALS = 20, 50, 10
_ORDERS = {"points": "points DESC", "time": "seconds", "count": "count"}


def measures(name: str) -> tuple[str, ...]:
    """What a game is ranked by. The first is the default."""
    return ("points",) if name == "freecell" else ("time", "count")


def ranking(
    db: sqlite3.Connection,
    name: str,
    by: str,
    deal: str | None,
    you: int | None,
    places: int = _PLACES,
) -> list[dict[str, Any]]:
    """Each registered player's best result, and yours however far down. Points need no win."""
    order = _ORDERS[by]
    rows = db.execute(
        f"""
        WITH tries AS (
            SELECT results.*, name,
                row_number() OVER (PARTITION BY player ORDER BY {order}, ended) AS try
            FROM results JOIN players ON players.id = player
            WHERE game = :game AND ranked AND name IS NOT NULL
                {"" if deal is None else "AND deal = :deal"} {"" if by == "points" else "AND won"}
        ), bests AS (
            SELECT *, rank() OVER (ORDER BY {order}) AS place,
                row_number() OVER (ORDER BY {order}, ended) AS line
            FROM tries WHERE try = 1
        )
        SELECT place, name, deal, won, points, seconds, count, player IS :you AS you
        FROM bests WHERE line <= :places OR player IS :you ORDER BY line
        """,
        {"game": name, "deal": deal, "you": you, "places": places},
    )
    return [dict(row) | {"won": bool(row["won"]), "you": bool(row["you"])} for row in rows]


def notable_deals(db: sqlite3.Connection, name: str) -> dict[str, list[dict[str, Any]]]:
    """The most played deals and the hardest, each with the result to beat."""

    def listed(condition: str, order: str) -> list[dict[str, Any]]:
        rows = db.execute(
            "SELECT deal, count(*) AS played, sum(won) AS wins FROM results WHERE game = ? "
            f"GROUP BY deal HAVING {condition} ORDER BY {order}, max(ended) DESC LIMIT ?",
            (name, _LISTED_DEALS),
        ).fetchall()
        return [dict(row) | {"best": best(row["deal"])} for row in rows]

    def best(deal: str) -> dict[str, Any] | None:
        return next(iter(ranking(db, name, measures(name)[0], deal, None, 1)), None)

    return {
        "most_played": listed("played > 0", "played DESC"),
        # One imagined win and one loss, so that 1 win in 20 is harder than none in 2.
        "hardest": listed("played > 1 AND wins < played", "(wins + 1.0) / (played + 2)"),
    }


def record_of(db: sqlite3.Connection, player: int | None) -> dict[str, Any]:
    """A player's last deals, games in progress, statistics and achievement points."""
    results = db.execute(
        "SELECT * FROM results WHERE player = ? ORDER BY ended, rowid", (player,)
    ).fetchall()
    by_game = {name: [row for row in results if row["game"] == name] for name in GAME_NAMES}
    return {
        "achievement_points": sum(row["achievement_points"] for row in results),
        "statistics": {name: _statistics(name, rows) for name, rows in by_game.items() if rows},
        "recent": _games(db, player, "TRUE"),
        "in_progress": _games(db, player, "status IN ('playing', 'stuck')"),
    }


def _games(db: sqlite3.Connection, player: int | None, condition: str) -> list[dict[str, Any]]:
    rows = db.execute(
        "SELECT id, games.game, games.deal, origin, status, created, points, seconds, count "
        f"FROM games LEFT JOIN results USING (id) WHERE games.player = ? AND {condition} "
        "ORDER BY created DESC, games.rowid DESC LIMIT ?",
        (player, _RECENT),
    )
    return [dict(row) for row in rows]


def _statistics(name: str, results: list[sqlite3.Row]) -> dict[str, Any]:
    wins = [row for row in results if row["won"]]
    streaks = [sum(run) for _, run in groupby(row["won"] for row in results)]
    scored = results if "points" in measures(name) else []
    return {
        "played": len(results),
        "wins": len(wins),
        "streak": streaks[-1],
        "best_streak": max(streaks),
        "best_points": max((row["points"] for row in scored), default=None),
        "best_seconds": min((row["seconds"] for row in wins), default=None),
        "best_count": min((row["count"] for row in wins), default=None),
    }
