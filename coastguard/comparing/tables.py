"""Rows, as a table that can be shown without pandas, which a browser has to fetch."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]


@dataclass
class Table:
    """A row leaves out what is not known. Without `labels`, the rows are numbered."""

    rows: list[Row]
    columns: list[str]
    heading: Any = None  # of the labels
    labels: list[Any] | None = None
    may_lack_counts: bool = True

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Table:
        cells: Any = frame.astype(object).where(frame.notna(), None).to_dict("records")
        return cls(cells, list(frame.columns), frame.index.name, list(frame.index))

    def frame(self) -> pd.DataFrame:
        import pandas as pd

        frame = pd.DataFrame(self.rows, columns=self.columns)
        if self.may_lack_counts:
            frame = frame.convert_dtypes()  # so that the other counts stay whole numbers
        if "note" in self.columns:
            frame["note"] = [row.get("note", "") for row in self.rows]
        if self.labels is None:
            return frame.rename_axis(self.heading)
        return frame.set_axis(pd.Index(self.labels, name=self.heading))

    def without(self, *columns: str) -> Table:
        return replace(self, columns=[each for each in self.columns if each not in columns])

    def labelled(self) -> Iterable[tuple[Any, Row]]:
        return zip(self.labels or range(len(self.rows)), self.rows, strict=True)

    def as_text(self, most_rows: int) -> str:
        lines = self._lines(most_rows)
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        return "\n".join(
            "  ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
            for label, *cells in lines
        )

    def as_html(self, most_rows: int | None) -> str:
        headings, *lines = ([*map(escape, line)] for line in self._lines(most_rows))
        # A heading may break after an underscore, so that every column fits a projector.
        head = "".join(f"<th>{each.replace('_', '_<wbr>')}</th>" for each in headings)
        body = "\n".join(
            f"<tr><th>{label}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
            for label, *cells in lines
        )
        return (
            f"<table class='dataframe tex2jax_ignore'><thead><tr>{head}</tr></thead>"
            f"<tbody>{body}</tbody></table>"
        )

    def _lines(self, most_rows: int | None) -> list[list[str]]:
        """The headings, and then the rows, with dots for those in the middle of a long table."""
        lines = [[label, *map(row.get, self.columns)] for label, row in self.labelled()]
        if most_rows and len(lines) > most_rows:
            start, end = most_rows // 2, len(lines) - (most_rows + 1) // 2
            lines[start:end] = [["..."] * (1 + len(self.columns))]
        return [[*map(_written, line)] for line in [[self.heading, *self.columns], *lines]]


def _written(value: Any) -> str:
    if isinstance(value, float):
        return "" if value != value else str(round(value, 6))  # only NaN differs from itself
    return "" if value is None else str(value).replace("\n", " ")


def grouped(rows: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    """The second of each pair, listed under the first."""
    groups: dict[Any, list[Any]] = {}
    for key, row in rows:
        groups.setdefault(key, []).append(row)
    return groups
