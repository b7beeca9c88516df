"""Rows, as a table."""

from typing import Any

import pandas as pd

Row = dict[str, Any]


def tabulate(rows: list[Row], columns: list[str]) -> pd.DataFrame:
    """Counts stay whole numbers even where a row has none."""
    table = pd.DataFrame(rows, columns=columns).convert_dtypes()
    return table.assign(note=[row.get("note", "") for row in rows])
