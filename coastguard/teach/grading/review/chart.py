"""The chart of a class's marks."""

from collections import Counter
from math import floor

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ....comparing.charts import as_floats, chart, literal
from ....player.drawing import theme
from ....player.drawing.style import plain_style
from ..questions import Question
from ..results import most_points


@plain_style()
def marks_chart(table: pd.DataFrame, questions: list[Question]) -> Figure:
    figure, (left, right) = chart(1, 2, max(2.4, 1 + 0.3 * len(questions)))
    full = [(as_floats(table[each.name]) >= round(each.points, 2)).sum() for each in questions]
    left.bar_label(left.barh(range(len(full)), full, color=theme.GREEN), padding=3)
    left.set_yticks(range(len(full)), [literal(each.name) for each in questions])
    left.set(xlim=(0, 1.1 * len(table)), xticks=[])
    left.invert_yaxis()
    left.set_title(f"Students with full marks, of {len(table)}", fontsize=10, loc="left")
    most = most_points(questions) or 1
    step = 1 if 4 <= most <= 25 else most / 20
    # Rounded down, so that no bar stands at a mark that nobody reached.
    bars = Counter(step * floor(round(t / step, 6)) for t in as_floats(table["total"]).dropna())
    right.bar(list(bars), list(bars.values()), 0.85 * step, color=theme.BLUE)
    right.set_xlim(-step, max([most, *bars]) + 0.9 * step)
    right.set_title("Students with each total, rounded down", fontsize=10, loc="left")
    for axis in (right.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return figure
