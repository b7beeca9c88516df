"""A table with its chart, and the comparison of strategies."""

import base64
import html
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._files import as_path
from .._help import with_help
from .._printing import printable
from ..player.drawing import theme
from ..player.drawing.style import PlainFigure, plain_style
from ..search import Problem
from ..search.contenders import Strategies, contenders
from ..search.estimates import Heuristic
from ..search.profiles import as_problem
from ..worlds.rescue import Grid
from .experiments.measure import measure_all

CHARTS = {
    "expanded": "Nodes expanded (log)",
    "seconds": "Seconds (log)",
    "peak_ram_mb": "Peak RAM, MB",
    "cpu_percent": "CPU, % of a core",
    "deaths": "Deaths",
    "boxes": "Boxes retrieved",
    "cost": "Cost",
    "plan_length": "Plan length",
    "peak_frontier": "Peak frontier (log)",
}
CHART_WORDS = "A chart of the table"
MOST_ROWS, MOST_LINES = 16, 60  # in a notebook, and as plain text
MOST_REMARKS = 10
LONG_COLUMNS = ["grid", "answer"]
PAGE_STYLE = """
body { font: 14px/1.35 system-ui, sans-serif; margin: 1.5em }
div:has(> table) { white-space: normal !important }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border: 1px solid #999; padding: 0.2em 0.4em; text-align: left; vertical-align: top }
td.long { overflow-wrap: anywhere; min-width: 9em }
tr { break-inside: avoid }
pre { white-space: pre-wrap }
img { max-width: 100% }
@page { size: landscape; margin: 1cm }
@media print { body { font-size: 8pt; margin: 0 } div { overflow: visible !important } }
"""


class Report:
    """A pandas `table` and a matplotlib `figure`. A notebook shows both."""

    def __init__(
        self,
        table: pd.DataFrame,
        figure: Figure,
        remarks: Iterable[str] = (),
        most_rows: int = MOST_ROWS,
        title: str = "",
    ) -> None:
        self._title = title  # of the saved page
        self.table, self.figure, self._most_rows = table, figure, most_rows
        self._remarks = list(remarks)  # bad rows, which a shortened table might hide

    def save(self, path: str | Path) -> None:
        """Write the report to a file.

        path: ends in .csv for the table, .png, .svg or .pdf for the chart, or .html for both.

        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     compare("5,5;50;0,0;0,2;0,1,10;", "UC").save(f"{folder}/runs.csv")
        """
        path = place_to_save(path)
        kind = path.suffix.lower()
        if kind == ".csv":
            cells = self.table.reset_index(drop=self.table.index.name is None)
            cells.rename(columns=_not_a_formula).map(_not_a_formula).to_csv(
                path, index=False, encoding="utf-8-sig"
            )
        elif kind == ".html":
            path.write_text(self._page(self._title or path.stem), encoding="utf-8")
        else:
            self.figure.savefig(path, dpi=200)

    def _page(self, title: str) -> str:
        title = html.escape(title)
        head = f"<meta charset='utf-8'><title>{title}</title><style>{PAGE_STYLE}</style>"
        # A plan has no spaces, and would make the table wider than the paper.
        body = re.sub(r"<td>(?=[^<]*[^\s<]{16})", "<td class='long'>", self._html(None))
        return f"<!doctype html><html lang='en'>{head}<h1>{title}</h1>{body}"

    def _shown(self) -> pd.DataFrame:
        table = self.table.astype(object).where(self.table.notna(), "")
        return table.drop(columns="note") if "note" in table and not table.note.any() else table

    def __repr__(self) -> str:
        most_rows = max(self._most_rows, MOST_LINES)
        table = self._brief().to_string(max_rows=most_rows)
        return printable("\n".join([*self._first_remarks(), table, *self._the_rest(most_rows)]))

    def _the_rest(self, most_rows: int | None) -> list[str]:
        if not most_rows or len(self.table) <= most_rows:
            return []
        shown = f"These are {most_rows} of {len(self.table):,} rows."
        how = 'report.save("all.html"), or --save all.html in a command'
        return [f"{shown} To see them all, save the report: {how}."]

    def _brief(self) -> pd.DataFrame:
        """Without the long columns, or the notes that stand above the table."""
        table, said = self._shown(), "\n".join(self._first_remarks())
        if "note" in table and all(note in said for note in table.note):
            table = table.drop(columns="note")
        elif "note" in table:
            table["note"] = [note.partition("\n")[0] for note in table.note]  # no tracebacks
        return table.drop(columns=LONG_COLUMNS, errors="ignore")

    def _first_remarks(self) -> list[str]:
        first, rest = self._remarks[:MOST_REMARKS], self._remarks[MOST_REMARKS:]
        return [*first, f"And {len(rest):,} more, in the table."] if rest else first

    def _chart(self) -> str:
        self.figure.savefig(file := io.BytesIO(), format="png", dpi=110)
        return base64.b64encode(file.getvalue()).decode()

    def _html(self, most_rows: int | None) -> str:
        picture = f"<img alt='{CHART_WORDS}' src='data:image/png;base64,{self._chart()}'>"
        return self._table_html(most_rows) + picture

    def _table_html(self, most_rows: int | None) -> str:
        cells = self._brief() if most_rows else self._shown()
        table = cells.to_html(max_rows=most_rows, classes="tex2jax_ignore", border=0)
        # A heading may break after an underscore, so that every column fits a projector.
        table = re.sub(r"<th>\w+</th>", lambda th: th[0].replace("_", "_<wbr>"), table)
        remarks = "".join(
            f"<{tag} class='tex2jax_ignore'>{html.escape(remark)}</{tag}>"
            for remark in self._first_remarks()
            for tag in ["pre" if "\n" in remark else "div"]  # a traceback keeps its lines
        )
        unwrapped = "white-space: nowrap; overflow-x: auto"  # or notes make very tall rows
        rest = "".join(f"<div>{html.escape(each)}</div>" for each in self._the_rest(most_rows))
        return f"{remarks}<div style='{unwrapped}'>{table}</div>{rest}"

    def _repr_html_(self) -> str:
        return self._html(self._most_rows)

    def _ipython_display_(self) -> None:
        """Two outputs, since a notebook turned into LaTeX keeps no picture that is inside HTML."""
        table = self._table_html(self._most_rows)
        display({"text/html": table, "text/plain": repr(self)}, raw=True)
        chart = {"image/png": self._chart(), "text/plain": CHART_WORDS}
        display(chart, metadata={"image/png": {"alt": CHART_WORDS}}, raw=True)


def place_to_save(path: str | Path) -> Path:
    """A command asks before its work, so that a slip in the name does not waste it."""
    path = as_path(path)
    if path.suffix.lower() not in (".csv", ".html", ".png", ".svg", ".pdf"):
        raise ValueError(f"can't save {path.name}: end the name in .csv, .html, .png, .svg or .pdf")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"can't save {path.name}: there is no folder {path.parent}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise PermissionError(f"can't save {path}: it is a folder, or can't be written to")
    return path


def _not_a_formula(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(value, str) and value.lstrip(" ").startswith(
        ("=", "+", "-", "@", "\t", "\r")
    )
    return f"'{value}" if risky else value


def literal(text: Any) -> str:
    """Matplotlib would read text between dollar signs as maths."""
    return str(text)[:40].replace("$", r"\$")


def as_floats(column: pd.Series) -> pd.Series:
    return pd.to_numeric(column, errors="coerce").astype(float)


def chart(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    figure = PlainFigure(figsize=(8.2, height), layout="constrained", facecolor=theme.PAPER)
    panels = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


@plain_style()
def _bars(table: pd.DataFrame) -> Figure:
    columns = [column for column in CHARTS if column in table]
    figure, panels = chart(2, 4, 1.2 + 0.44 * len(table), sharey=True)
    stopped = [outcome != "solved" for outcome in table.outcome]
    for axes in panels[len(columns) :]:
        axes.set_visible(False)
    for axes, column in zip(panels, columns, strict=False):
        values = as_floats(table[column])
        log = "(log)" in CHARTS[column] and bool((values > 0).any())
        colours = [theme.FAINT if stop else theme.BLUE for stop in stopped]
        bars = axes.barh(range(len(table)), values.fillna(0), color=colours, log=log)
        axes.tick_params(left=False)
        top = values.max() if values.max() > 0 else 1
        least = values[values > 0].min() / 2 if log else 0
        for row, (bar, value) in enumerate(zip(bars, values, strict=True)):
            bar.set_hatch("///" if stopped[row] else "")
            text = "–" if pd.isna(value) else f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
            axes.text(value if value > least else least, row, f" {text}", va="center", fontsize=9)
        axes.set_xlim(least, top * (top / least) ** 0.7 if log else top * 1.5)
        axes.set_title(CHARTS[column], fontsize=10, loc="left")
        axes.xaxis.set_visible(False)
        axes.spines["bottom"].set_visible(False)
    names = [
        f"{literal(name)} (stopped)" if stop else literal(name)
        for name, stop in zip(table.index, stopped, strict=True)
    ]
    panels[0].set_yticks(range(len(table)), names)
    panels[0].invert_yaxis()
    return figure


@with_help
def compare(
    problem: Problem | Grid | str,
    strategies: Strategies = None,
    *,
    heuristics: Iterable[Heuristic] = (),
    time_limit: float = 10,
    **limits: Any,
) -> Report:
    """Measure strategies on one problem, each in a fresh process.

    With no `strategies` and no `heuristics`, every usual strategy runs.

    problem: a `Problem`, or a grid.
    time_limit: the seconds for each run.

    >>> compare("5,5;50;0,0;0,2;0,1,10;", ["UC", "AS2"]).table.deaths.tolist()
    [1, 1]
    """
    problem = as_problem(problem)
    searches = contenders(problem, strategies, heuristics)
    table = measure_all(problem, searches, time_limit=time_limit, **limits)
    notes = [f"{name}: {note}" for name, note in table.note.items() if note]
    return Report(table, _bars(table), notes)
