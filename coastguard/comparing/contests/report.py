"""What the reports of a tournament and a leaderboard share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...player.drawing.board import plural
from ..report import Report
from ..tables import Table, grouped

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class ContestReport(Report):
    def __init__(
        self, table: Table | pd.DataFrame, figure: Figure | None = None, remarks: Iterable[str] = ()
    ) -> None:
        super().__init__(table, figure, remarks)
        self._most_rows = len(self._plain().rows)  # everyone looks for their own row


def first_failures(results: Table, outcome: str, entrant: str, verb: str) -> list[str]:
    """An entrant tends to fail the same way every time, so only its first failure is quoted."""
    rows, word = results.rows, results.heading
    failed = grouped((row[entrant], n) for n, row in enumerate(rows) if row["outcome"] == outcome)
    return [
        f"{name} {verb} {plural(1 + len(later), word)}. "
        f"In {word} {first}, with seed {rows[first]['seed']}: {rows[first]['note']}"
        for name, (first, *later) in failed.items()
    ]
