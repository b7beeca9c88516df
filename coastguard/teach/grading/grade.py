"""Mark a class's code, and write the marks and the pages."""

from concurrent.futures import Executor
from pathlib import Path

from ..._files import as_path
from ..._help import with_help
from . import assignments
from .downloads import read_class
from .keeping.folder import OutFolder, opened
from .keeping.overrides import COMMENT, LATE, PENALTY
from .keeping.version_1 import OldFolder
from .outcome import MarksReport, Outcome
from .questions import CheckQuestion, GridQuestion, ManualQuestion, SearchQuestion, SolveQuestion
from .rosters import read_roster
from .setting import require_confinement
from .whole_class import WholeClass

__all__ = [
    "CheckQuestion",
    "GridQuestion",
    "ManualQuestion",
    "SearchQuestion",
    "SolveQuestion",
    "grade",
]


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
    """Run and mark each student's code, and add them to the class in `out`.

    folder: a folder or a zip, with a file, a folder or a zip for each student; or one file.
    assignment: "searches", "coastguard", or the path of your own assignment file.
    out: the folder for marks.csv, overrides.csv, summary.html and the feedback. Give the same one
        again to add late work, to apply your overrides, or to go on with a run that was stopped.
    layout: how the download names its files, if that can't be told from the names.
    roster: a gradebook's export or a list of students, which is written back with the marks.
    roster_column: the roster's column for the marks.
    trusted: True to run the code unconfined, where it can do whatever you can.
    gradescope: True if all of `folder` is one student's work. It also writes results.json.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as home:
    ...     _ = (work := Path(home, "ada.py")).write_text("def astar(problem): return None")
    ...     report = grade(work, "searches", f"{home}/marks", trusted=True)
    >>> report.table[["student", "astar"]].values.tolist()
    [['ada', 0]]
    """
    folder, out, asked = as_path(folder), as_path(out), assignments.load(assignment)
    if out.resolve() == folder.resolve():
        raise ValueError("out must not be the folder of the work, or the marks would be marked")
    if taken := {PENALTY, LATE, COMMENT} & {question.name for question in asked.questions}:
        raise ValueError(f"two columns would be called {min(taken)!r}; give the question a name=")
    own_files = [] if assignment in assignments.READY else [as_path(assignment)]
    private = [out, *own_files, *asked.own_files.values(), *([as_path(roster)] if roster else [])]
    if not trusted and executor is None:
        require_confinement([folder, *private])
    listed = read_roster(as_path(roster), roster_column) if roster else None
    download = read_class(folder, "one" if gradescope else layout, private)
    if not download.works:
        raise ValueError(f"there is no work in {folder}")
    with opened(out) as kept:
        remarks = [f"Read with --layout {download.layout}.", *_prepare(kept, asked)]
        whole = WholeClass(kept, asked, trusted)
        added = whole.add(download.works)
        outcome = Outcome(whole, listed, added[0].name if gradescope else None)
        outcome.check()
        whole.mark(executor)
        return outcome.write(remarks)


def _prepare(out: OutFolder, asked: assignments.Assignment) -> list[str]:
    """Refuse a folder that holds another assignment's marks, and upgrade one of version 1."""
    names = [question.name for question in asked.questions]
    old = OldFolder(out, asked) if out.is_new else None
    held = old or out.index
    is_another = held.title != asked.title or not set(held.questions) & set(names)
    if is_another and any(out.record.glob("*.json")):
        raise ValueError(
            f"{out.path} holds the marks of another assignment, {held.title!r}, which asks for "
            f"{', '.join(held.questions)}; choose another out"
        )
    remarks = [old.upgrade()] if old and old.exists else []
    out.index.title, out.index.questions = asked.title, names
    return remarks
