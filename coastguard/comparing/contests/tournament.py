"""A round robin of Capture the Flag: a row for each game, and what the games add up to."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations, islice
from math import comb, isqrt, nan
from statistics import NormalDist
from typing import Any

from ..._numbers import positive, whole
from ...limits.processes.failures import Failure
from ...limits.processes.jobs import Job
from ...search.entrants import by_name
from ...worlds.capture import Layout, generate, match
from ...worlds.capture.contest.team import ContestTeam
from ...worlds.capture.matches import COLOURS, Match
from ...worlds.capture.teams import makers, team_name
from ..tables import Row, Table, grouped
from .contest import CONFIDENCE, MOST_FIXTURES, Contest
from .playing import play_game
from .records import match_from

USUAL_GAMES = 10
RESULTS = ["outcome", "winner", "score", "moves", "forfeit", "note"]
RECORD = ["games", "wins", "ties", "losses", "forfeits", "win_rate", "low", "high", "mean_score"]


class RoundRobin(Contest):
    """Each pair plays twice with each seed, on the same maze, with the colours swapped."""

    entrant_word, fixture_word, play = "team", "game", staticmethod(play_game)

    def __init__(
        self, teams: Any, layouts: Any, games: int | None, seed: int, move_time: float
    ) -> None:
        self.entrants, self.layouts = _named(teams), _listed(layouts)
        self.move_time, seed = positive("move_time", move_time), whole("seed", seed)
        games = max(USUAL_GAMES, 2 * len(self.layouts)) if games is None else games
        if (games := whole("games", games, 2)) % 2:
            raise ValueError(f"games must be even, so that colours can swap, not {games}")
        self.check_size(games * comb(len(self.entrants), 2))
        self.fixtures = []
        self.records: dict[tuple[Any, ...], bytes] = {}  # by the values of the fixture
        for pair in combinations(self.entrants, 2):
            for number in range(games // 2):
                maze = {"layout": number % len(self.layouts)} if self.layouts else {}
                for red, blue in (pair, pair[::-1]):
                    self.fixtures.append({"red": red, "blue": blue, **maze, "seed": seed + number})
        self.columns = [*self.fixtures[0], *RESULTS]

    def arguments(self, game: Row) -> Job:
        layout = self.layouts[game["layout"]] if self.layouts else None
        red, blue = self.entrants[game["red"]], self.entrants[game["blue"]]
        return layout, red, blue, game["seed"], self.move_time

    def row(self, game: Row, result: Row | Failure) -> Row:
        row = game | (_after_failure(result) if isinstance(result, Failure) else result)
        if "record" in row:
            self.records[tuple(game.values())] = row.pop("record")
        if score := row.get("score"):
            row["winner"] = game["red" if score > 0 else "blue"]
        if "forfeit" in row:
            row["forfeit"] = game[row["forfeit"]]  # the team's name, in place of its colour
        return row

    def replay(self, number: int) -> Match:
        layout, red, blue, seed, move_time = self.arguments(game := self.fixture(number))
        if record := self.records.get(tuple(game.values())):
            return match_from(record, layout or generate(seed), game["red"], game["blue"])
        played = match(layout or generate(seed), red, blue, seed, move_time=move_time)
        return replace(played, red=game["red"], blue=game["blue"])


def _after_failure(failure: Failure) -> Row:
    """An agent that hangs or crashes its process forfeits. Any other failure counts for nobody."""
    if failure.turn is None:
        return {"outcome": "error", "note": str(failure)}
    colour, note = COLOURS[failure.turn % 2], f"agent {failure.turn} {failure}"
    score = -1 if colour == "red" else 1
    return {"outcome": "forfeit", "score": score, "forfeit": colour, "note": note}


def _named(teams: Any) -> dict[str, Any]:
    if not isinstance(teams, Iterable):
        raise ValueError(f"teams is a list or a dict of two or more teams, not {teams!r:.40}")
    named = by_name(teams, team_name, isqrt(MOST_FIXTURES) + 2)  # enough to pass the limit
    for team in named.values():
        if not isinstance(team, ContestTeam):
            makers(team)  # refuses a bad team once, here, not in every row
    if len(named) < 2:
        raise ValueError("a tournament needs two or more teams")
    return named


def _listed(layouts: Any) -> list[Layout]:
    if layouts is None:
        return []
    several = isinstance(layouts, Iterable) and not isinstance(layouts, str)
    listed = list(islice(layouts, MOST_FIXTURES)) if several else [layouts]
    if not listed or not all(isinstance(layout, Layout) for layout in listed):
        raise ValueError(
            f"layouts is a Layout or a list of them, not {layouts!r:.40}; a file is load(path), "
            "and a number of games is games=20"
        )
    return listed


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a chance of winning. Unlike ±2 errors, it is sound near 0 and 1.

    >>> [round(end, 2) for end in wilson(10, 10)]
    [0.72, 1.0]
    """
    if not games:
        return 0, 1
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (wins + z**2 / 2) / (games + z**2)
    reach = z * (wins * (games - wins) / games + z**2 / 4) ** 0.5 / (games + z**2)
    return max(0, centre - reach), min(1, centre + reach)


def standings(games: list[Row]) -> Table:
    """A row for each team, with the best first."""
    sides = grouped((game[own], (game, own)) for own in COLOURS for game in games)
    rows = {team: _record(its) for team, its in sides.items()}
    teams = sorted(rows, key=lambda team: _merit(rows[team]), reverse=True)
    return Table([rows[team] for team in teams], RECORD, "team", teams, may_lack_counts=False)


def head_to_head(games: list[Row]) -> Table:
    """A row for each team against each other."""
    colours = [COLOURS, COLOURS[::-1]]
    sides = grouped(((g[own], g[other]), (g, own)) for own, other in colours for g in games)
    pairs = sorted(sides)
    rows = [_record(sides[pair]) for pair in pairs]
    return Table(rows, RECORD, ("team", "opponent"), pairs, may_lack_counts=False)


def _merit(record: Row) -> tuple[float, int]:
    return (record["win_rate"] if record["games"] else -1), record["ties"]


def _record(sides: list[tuple[Row, str]]) -> Row:
    """Each side is a game, and the team's colour in it. A game in error counts for nobody."""
    scores = [g["score"] if own == "red" else -g["score"] for g, own in sides if "score" in g]
    games, wins, ties = len(scores), sum(score > 0 for score in scores), scores.count(0)
    forfeits = sum(game.get("forfeit") == game[own] for game, own in sides)
    win_rate, mean_score = (wins / games, sum(scores) / games) if games else (nan, nan)
    shares = [round(float(each), 3) for each in (win_rate, *wilson(wins, games), mean_score)]
    counts = [games, wins, ties, games - wins - ties, forfeits]
    return dict(zip(RECORD, [*counts, *shares], strict=True))
