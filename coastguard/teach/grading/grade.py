"""Mark a class's code, and write the marks and the pages."""

import json
from concurrent.futures import Executor
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..._files import as_path
from ..._help import with_help
from ...comparing.contests.report import ContestReport
from ...comparing.report import MOST_REMARKS, Report, as_floats, chart, literal
from ...player.drawing import theme
from ...player.drawing.style import plain_style
from . import assignments
from .downloads import read_class
from .pages import feedback_page, summary_page
from .questions import CheckQuestion, Question, SearchQuestion, SolveQuestion
from .results import for_gradescope, marks_table, notes_on
from .whole_class import Marked, mark_class

__all__ = ["CheckQuestion", "SearchQuestion", "SolveQuestion", "grade"]


class MarksReport(ContestReport):
    """`unmarked` counts the students with a question that failed to be marked."""

    unmarked = 0


@with_help
def grade(
    folder: str | Path,
    assignment: str | Path,
    out: str | Path,
    *,
    layout: str | None = None,
    roster: str | Path | None = None,
    roster_column: str | None = None,
    trusted: bool = False,
    gradescope: bool = False,
    executor: Executor | None = None,
) -> MarksReport:
    """Run and mark each student's code. This is no sandbox: the code can do whatever you can.

    folder: a folder or a zip, with a file, a folder or a zip for each student; or one file.
    assignment: "searches", "coastguard", or the path of your own assignment file.
    out: the folder for marks.csv, summary.html and the feedback. Give the same one again to go on
        with a run that was stopped.
    layout: how the download names its files, if that can't be told from the names.
    roster: a gradebook's export or a list of students, which is written back with the marks.
    roster_column: the roster's column for the marks.
    trusted: True to run the code unconfined, where it can do whatever you can.
    gradescope: True if all of `folder` is one student's work. It also writes results.json.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as home:
    ...     _ = (work := Path(home, "ada.py")).write_text("def astar(problem): return None")
    ...     grade(work, "searches", f"{home}/marks").table[["student", "astar"]].values.tolist()
    [['ada', 0]]
    """
    folder, out, asked = as_path(folder), as_path(out), assignments.load(assignment)
    if out.resolve() == folder.resolve():
        raise ValueError("out must not be the folder of the work, or the marks would be marked")
    own_file = [] if assignment in assignments.READY else [as_path(assignment)]
    if not (works := read_class(folder, "one" if gradescope else None, [out, *own_file]).works):
        raise ValueError(f"there is no work in {folder}")
    everyone = mark_class(works, asked, out / "record", executor)
    table = marks_table(everyone, asked.questions)
    remarks = [f"{each.work.student}: {note}" for each in everyone for note in notes_on(each)]
    if len(remarks) > MOST_REMARKS:
        remarks[MOST_REMARKS - 1 :] = ["There are more notes like these in summary.html."]
    report = MarksReport(table, _chart(table, asked.questions), remarks)
    report.unmarked = sum(bool(each.failure) for each in everyone)
    _write_marks(report, everyone, out)
    _write_feedback(everyone, asked, out)
    (out / "summary.html").write_bytes(summary_page(everyone, asked, report._chart()))
    (results := out / "results.json").unlink(missing_ok=True)
    if gradescope and not everyone[0].failure:
        text = json.dumps(for_gradescope(everyone[0], asked.questions), indent=1)
        results.write_text(text, "ascii")
    return report


def _write_marks(report: Report, everyone: list[Marked], out: Path) -> None:
    report.save(out / "marks.csv")
    numbers = pd.Index([each.work.number for each in everyone], name="id")
    (by_id := out / "marks_by_id.csv").unlink(missing_ok=True)
    if any(numbers):
        Report(report.table.set_index(numbers), report.figure).save(by_id)


def _write_feedback(everyone: list[Marked], assignment: assignments.Assignment, out: Path) -> None:
    (pages := out / "feedback").mkdir(exist_ok=True)
    stems = {each.stem for each in everyone}
    for record in (out / "record").glob("*.json"):
        if record.stem not in stems:  # their work has left the folder
            (pages / f"{record.stem}.html").unlink(missing_ok=True)
    for each in everyone:
        (pages / f"{each.stem}.html").write_bytes(feedback_page(each, assignment))


@plain_style()
def _chart(table: pd.DataFrame, questions: list[Question]) -> Figure:
    figure, (left, right) = chart(1, 2, max(2.4, 1 + 0.3 * len(questions)))
    full = [(as_floats(table[each.name]) >= round(each.points, 2)).sum() for each in questions]
    left.bar_label(left.barh(range(len(full)), full, color=theme.GREEN), padding=3)
    left.set_yticks(range(len(full)), [literal(each.name) for each in questions])
    left.set(xlim=(0, 1.1 * len(table)), xticks=[])
    left.invert_yaxis()
    left.set_title(f"Students with full marks, of {len(table)}", fontsize=10, loc="left")
    most = sum(each.points for each in questions) or 1
    steps = int(most) if most % 1 == 0 and most <= 25 else 20
    edges = [most * (step - 0.5) / steps for step in range(steps + 2)]
    right.hist(as_floats(table["total"]).dropna(), edges, color=theme.BLUE, rwidth=0.85)
    right.set_title("Students with each total", fontsize=10, loc="left")
    for axis in (right.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return figure
