"""What a student's search asked and answered, as it travels from their process to the marker.

States go by number, in the order that the problem gave them. The marker works out each state's
children, each goal test and the plan's cost again, from its own copy of the problem.
"""

import json
import linecache
from pathlib import Path
from types import CodeType
from typing import Any
from uuid import uuid4

from ....limits.budget import Budget, LimitReached
from ....limits.guard import Overran
from ....search import Problem
from ....search.own.answers import BadPlan
from ....search.own.runner import Run
from ....search.own.spy import Question, Spy
from .python_work import missing_package
from .stand_ins import about, rebuilt


class Writer:
    """A function and its file's text are sent only with the first run that needs them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.codes: dict[CodeType, int] = {}
        self.files: set[str] = set()

    def transcript(self, run: Run) -> str:
        known, numbers = len(self.codes), {run.problem.initial: 0}
        sites: dict[Any, int] = {}
        questions = []
        for state, moves, _, site, is_start, is_repeat in run.questions:
            site_number = sites.setdefault(site, len(sites))
            questions.append((numbers[state], moves is not None, site_number, is_start, is_repeat))
            for _, child, _ in moves or ():
                numbers.setdefault(child, len(numbers))
        told: dict[str, Any] = {
            "questions": questions,
            "sites": [[(self._number(code), *rest) for code, *rest in site] for site in sites],
            "places": [(self._number(code), line) for code, line in run.places],
            "code": self._number(run.code),
            "expanded": run.spy.budget.expanded,
            "stranger": run.spy.stranger,
            "plan": run.goal and [_choice(run.problem, node) for node in run.goal.path()[1:]],
            "error": run.error and self._error(run),
        }
        new = list(self.codes)[known:]
        told["codes"] = [(self._name(c.co_filename), c.co_name, c.co_firstlineno) for c in new]
        files = {code.co_filename for code in new} - self.files
        told["files"] = {self._name(file): linecache.getlines(file) for file in files}
        self.files |= files
        return json.dumps(told)

    def _number(self, code: CodeType) -> int:
        return self.codes.setdefault(code, len(self.codes))

    def _name(self, file: str) -> str:
        path = Path(file)
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else file

    def _error(self, run: Run) -> list[Any]:
        error = run.error
        assert error
        if isinstance(error, LimitReached):
            return ["limit", str(error), run.waited]
        if isinstance(error, BadPlan):
            return ["plan", str(error), error.is_empty]
        return ["raised", about(error), missing_package(error, self.root)]


def _choice(problem: Problem, node: Any) -> int:
    children = problem.expand(node.parent)
    return [(c.action, c.state, c.g) for c in children].index((node.action, node.state, node.g))


class Reader:
    def __init__(self) -> None:
        self.codes: list[CodeType] = []
        # No real file has such a name, and neither has another student's.
        self.prefix = f"{uuid4()}:"

    def run(self, transcript: str, problem: Problem, max_nodes: int) -> tuple[Run, str]:
        """The run, and any package that it lacked. Raises if it can't have happened."""
        told = json.loads(transcript)
        self._learn_code(told["codes"], told["files"])
        code = self.codes[told["code"]]
        run = Run(problem, Spy(problem, Budget(max_nodes, progress=False), code), code)
        run.spy.budget.expanded, run.spy.stranger = int(told["expanded"]), str(told["stranger"])
        run.places = [(self.codes[number], int(line)) for number, line in told["places"]]
        run.questions = self._questions(told, problem)
        if told["plan"] is not None:
            run.goal = problem.root()
            for choice in told["plan"]:
                run.goal = problem.expand(run.goal)[choice]
            if not problem.is_goal(run.goal.state):
                raise ValueError("the plan reaches no goal")
        kind, detail, extra = told["error"] or ("", "", "")
        if kind == "limit":
            run.error = LimitReached(str(detail))
            run.error.__cause__ = Overran(0, waited=bool(extra))
        elif kind == "plan":
            run.error = error = BadPlan(str(detail))
            error.is_empty = bool(extra)
        elif kind:
            run.error = rebuilt(*detail)
        return run, str(extra) if kind == "raised" else ""

    def _learn_code(self, codes: list[Any], files: dict[str, list[str]]) -> None:
        """Pictures need only a function's name and place, so each is an empty one with those."""
        for file, lines in files.items():
            linecache.cache[self.prefix + file] = (0, None, list(map(str, lines)), file)
        for file, name, line in codes:
            blank = (lambda: None).__code__.replace(co_consts=(None, len(self.codes)))
            place = {"co_filename": self.prefix + file, "co_firstlineno": line}
            self.codes.append(blank.replace(co_name=name, **place))

    def _questions(self, told: Any, problem: Problem) -> list[Question]:
        sites = [
            tuple((self.codes[number], int(line), int(at)) for number, line, at in site)
            for site in told["sites"]
        ]
        states, seen, questions = [problem.initial], {problem.initial}, []
        moves_of: dict[int, Any] = {}
        for number, expands, site, is_start, is_repeat in told["questions"]:
            state = states[number]
            if expands and number not in moves_of:
                moves_of[number] = list(problem.successors(state))
                new = [child for _, child, _ in moves_of[number] if child not in seen]
                states += dict.fromkeys(new)
                seen.update(new)
            moves, is_goal = (
                (moves_of[number], False) if expands else (None, problem.is_goal(state))
            )
            questions.append(Question(state, moves, is_goal, sites[site], is_start, is_repeat))
        return questions

    def file_of(self, code: CodeType) -> str:
        return code.co_filename.removeprefix(self.prefix)

    def forget(self) -> None:
        for code in self.codes:
            linecache.cache.pop(code.co_filename, None)
