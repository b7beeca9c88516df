"""What runs beside the student's code, in the process of one question."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import inf
from pathlib import Path
from typing import Any

from ..._numbers import is_number
from ..._seeding import global_seed
from ...learn.diagnosis.cases import Case, cases_for, secret_cases
from ...learn.diagnosis.examine import Examiner
from ...learn.exercises import TryAgain
from ...limits.processes.failures import Failure
from ...limits.processes.limited import restart_clock
from ...limits.processes.supervisor import NoAnswer
from .borrowing import Borrowed, no_borrowing, refuse_ours
from .marks import Mark, Pictures
from .python_work import PythonWork, their_lines
from .questions import CheckQuestion, SearchQuestion

MOST_NOTES = 3
LONGEST_ANSWER = 300_000  # characters, which is already too long to be accepted


def trial(root: Path, function: str, asked_for: set[str], test: Callable[[Any], Mark]) -> Mark:
    """Load the function, and put it to the test."""
    work = PythonWork(root, function)
    try:
        with global_seed(0):
            answer = work.load(asked_for)
        restart_clock()
        refuse_ours(answer)
        with global_seed(0):
            mark = test(answer)
    except NoAnswer as lack:
        mark = Mark(0, lack.reason, str(lack))
    except Borrowed as search:
        mark = Mark(0, "calls our search", f"It uses coastguard's own {search}. Write your own.")
    except (Exception, SystemExit) as error:
        failure = Failure.of(error)
        mark = Mark(0, "raises", f"It raised {failure.why:.1000}{their_lines(failure.calls, root)}")
    if mark.mistake:
        mark = mark._replace(message="\n".join([mark.message, *work.notes[:MOST_NOTES]]))
    if work.source and mark.mistake != "not handed in":
        mark = mark._replace(file=str(work.source.path))
    return mark


def cases_of(question: SearchQuestion) -> list[Case]:
    secret = [] if question.seed is None else secret_cases(question.seed)
    return [*cases_for(question.declared(), question.reopening), *secret]


def diagnosed(question: SearchQuestion, pictures: Pictures, search: Any) -> Mark:
    if not callable(search):
        return Mark(0, "not answered", f"{question.function} is not a function.")
    algorithm, cases = question.declared(), cases_of(question)
    # With no limit on real time, a busy machine tries the same problems.
    examiner = Examiner(search, algorithm, question.allow_empty, cache(pictures.namer), inf)
    with no_borrowing():
        verdict = examiner.verdict(cases)
    if verdict.fault is None:
        if verdict.only_at_sea:
            return Mark(0, "raises", verdict.passed)
        return Mark(1, "", verdict.passed)
    restart_clock()
    replay = ""
    with suppress(Exception):  # the words must not be lost with the picture
        replay = pictures.of_search(verdict, algorithm, question.function)
    words = verdict.explained(with_options=False)
    return Mark(0, verdict.fault.mistake, f"{verdict.passed}\n{words}".strip(), replay)


def solved(grid: str, strategy: str, solve: Any) -> Mark:
    """A Mark with no mistake has the answer as its message, and is yet to be judged."""
    with no_borrowing():
        answer = solve(grid, strategy, False)
    if not isinstance(answer, str):
        return Mark(0, "unreadable answer", f"It returned {answer!r:.200}, which is not a string.")
    return Mark(0, "", answer[:LONGEST_ANSWER])


def checked(question: CheckQuestion, root: Path, answer: Any) -> Mark:
    try:
        with no_borrowing(by=root):
            said = question.check(answer)
    except (TryAgain, AssertionError) as hint:
        return Mark(0, "fails the check", str(hint) or "It fails the check.")
    if is_number(said):
        share, words = min(1.0, max(0.0, float(said))), ""
    elif said is None or isinstance(said, str):
        share, words = 1, said or ""
    else:
        share, words = float(bool(said)), getattr(said, "message", "")
    if share == 1:
        return Mark(1, "", words or "It passes the check.")
    return Mark(share, "fails the check", words or f"It earns {share:.0%} in the check.")


def is_attempted(root: Path, function: str) -> bool:
    return PythonWork(root, function).is_attempted
