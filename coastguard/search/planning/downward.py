"""Fast Downward, the standard research planner, run on the same files for a second opinion."""

import sys
from contextlib import closing
from importlib.util import find_spec
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from ..._help import with_help
from ...limits.budget import MEMORY_LIMIT, TIME_LIMIT, Budget, LimitReached, Progress
from ...limits.machine import IN_BROWSER
from ..result import SearchStopped
from .strips import written
from .task import Task, require_task
from .validator import steps_of

QUICK, OPTIMAL = "let(h, ff(), lazy_greedy([h], preferred=[h]))", "astar(lmcut())"
OPTIMAL_ADL = "astar(blind())"  # lmcut takes neither conditional effects nor quantifiers
SOLVED, UNSOLVABLE = 0, (10, 11)  # its exit codes


@with_help
def fast_downward(
    task: Task,
    optimal: bool = False,
    *,
    time_limit: float = TIME_LIMIT,
    memory_limit: float = MEMORY_LIMIT,
    progress: Progress = True,
) -> list[str] | None:
    """A plan from Fast Downward, or None if it proves that there is none.

    task: a planning task.
    optimal: True for a plan of least cost, which takes longer to find.

    >>> from coastguard.search.planning import blocks
    >>> fast_downward(blocks("a b", "ab"))  # doctest: +SKIP
    ['(pick-up a)', '(stack a b)']
    """
    require_task(task)
    if IN_BROWSER:
        raise RuntimeError(
            "Fast Downward is a separate program, which a browser can't run. "
            "Install coastguard on a computer to use it."
        )
    # Found and not imported: importing it needs unified-planning, and running it doesn't.
    if (package := find_spec("up_fast_downward")) is None:
        raise ImportError("Fast Downward is an optional extra: pip install up-fast-downward")
    driver = Path(str(package.origin)).with_name("downward") / "fast-downward.py"
    command = [sys.executable, str(driver), "domain.pddl", "problem.pddl"]
    is_adl = task.instance.goal.others or any(
        schema.precondition.others or schema.effects[1:] for schema in task.domain.schemas
    )
    cheapest = OPTIMAL_ADL if is_adl else OPTIMAL
    command += ["--search", cheapest if optimal else QUICK]
    budget = Budget(time_limit=time_limit, memory_limit=memory_limit, progress=progress)
    with TemporaryDirectory() as name, closing(budget):
        folder = Path(name)
        (folder / "domain.pddl").write_text(task.domain_file, encoding="utf-8")
        (folder / "problem.pddl").write_text(task.problem_file, encoding="utf-8")
        try:
            code, log = _run(command, folder, budget)
        except LimitReached as limit:
            raise SearchStopped(f"Fast Downward stopped at {limit}.") from None
        if code == SOLVED:
            return list(map(written, steps_of((folder / "sas_plan").read_text(encoding="utf-8"))))
        if code in UNSOLVABLE:
            return None
        raise RuntimeError(f"Fast Downward failed with exit code {code}:\n{log[-1000:]}")


def _run(command: list[str], folder: Path, budget: Budget) -> tuple[int, str]:
    # Imported here, since planning also runs in a browser, which has no processes.
    from ...limits.processes.supervisor import Limits, NoAnswer, run_command

    budget.status = "Fast Downward is planning"
    try:
        return run_command(command, folder, Limits(inf, budget.memory_limit, inf, inf), budget.look)
    except NoAnswer:
        raise LimitReached(f"the limit of {budget.memory_limit:,.0f} MB (memory_limit)") from None
