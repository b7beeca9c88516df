"""Tasks from files, from text, and from the examples that come with the package."""

import random
import string
from collections.abc import Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

from ..._files import read_text
from ..._help import with_help
from ..._numbers import whole
from ...limits.budget import Budget
from .grounding import Grounding
from .reader import read_domain, read_problem
from .strips import Atom, Condition, Domain, Instance
from .syntax import PddlError
from .task import Task

FOLDER = Path(__file__).with_name("examples")
EXAMPLES = {"sussman": "blocks", "reef": "sailing"}  # each problem, and its domain


def _grounded(domain: Domain, instance: Instance, **limits: Any) -> Task:
    return Task(domain, instance, Grounding(domain, instance, Budget(**limits)))


def parse(domain: str, problem: str, **limits: Any) -> Task:
    """Read and ground a task in PDDL. A ValueError names the line of any mistake.

    domain: the text of the domain file.
    problem: the text of the problem file.
    limits: `time_limit`, `memory_limit` and `progress`, for the grounding.

    >>> task = example()
    >>> parse(task.domain_file, task.problem_file).goal == task.goal
    True
    """
    rules = read_domain(domain)
    return _grounded(rules, read_problem(problem, rules), **limits)


def load(domain: str | PathLike[str], problem: str | PathLike[str], **limits: Any) -> Task:
    """Like `parse`, but from files.

    domain: the path of the domain file.
    problem: the path of the problem file.
    limits: `time_limit`, `memory_limit` and `progress`, for the grounding.

    >>> from coastguard.search.planning import load
    >>> task = load("domain.pddl", "problem.pddl")  # doctest: +SKIP
    """
    try:
        domain_text, problem_text = read_text(domain), read_text(problem)
    except ValueError as error:
        raise PddlError(error) from None
    rules = read_domain(domain_text, str(domain))
    return _grounded(rules, read_problem(problem_text, rules, str(problem)), **limits)


def example(name: str = "sussman") -> Task:
    """A task that comes with the package.

    name: "sussman", with three blocks, or "reef", where hill-climbing gets stuck.

    >>> example("sussman").goal
    ['(on a b)', '(on b c)']
    """
    if str(name) not in EXAMPLES:
        raise ValueError(f"there is no example {name!r:.40}; there are {', '.join(EXAMPLES)}")
    return load(FOLDER / f"{EXAMPLES[name]}.pddl", FOLDER / f"{name}.pddl")


def blocks(start: str, goal: str) -> Task:
    """A task in blocks world.

    start: the towers now. Each word is a tower from the top down, and each letter a block.
    goal: the towers to build, in the same form.

    >>> blocks("ca b", "abc").goal
    ['(on a b)', '(on b c)', '(on-table c)']
    """
    before, after = _towers("start", start), _towers("goal", goal)
    names = sorted("".join(before))
    if unknown := sorted(set("".join(after)) - set(names)):
        raise ValueError(f"goal: block {unknown[0]} is not in the start")
    init = (*_stacked(before), *(("clear", tower[0]) for tower in before), ("hand-empty",))
    objects = dict.fromkeys(names, "block")
    instance = Instance("towers", objects, init, Condition(_stacked(after)), {})
    return _grounded(read_domain(read_text(FOLDER / "blocks.pddl")), instance)


def _towers(role: str, text: str) -> list[str]:
    towers = text.lower().replace(",", " ").split() if isinstance(text, str) else []
    letters = "".join(towers)
    if not (letters.isascii() and letters.isalpha()):
        raise ValueError(f'{role}: towers are words of letters, such as "ca b", not {text!r:.40}')
    if twice := [letter for letter in string.ascii_lowercase if letters.count(letter) > 1]:
        raise ValueError(f"{role}: block {twice[0]} is there twice")
    return towers


def _stacked(towers: Sequence[str]) -> tuple[Atom, ...]:
    on = [("on", upper, lower) for tower in towers for upper, lower in pairwise(tower)]
    return (*on, *(("on-table", tower[-1]) for tower in towers))


@with_help
def generate(seed: int = 0, size: int = 6) -> Task:
    """A task in blocks world, with random towers.

    size: the number of blocks, from 1 to 26.

    >>> generate(seed=1, size=3).goal
    ['(on b a)', '(on a c)', '(on-table c)']
    """
    size = whole("size", size, 1, 26)
    rng = random.Random(whole("seed", seed))

    def towers() -> str:
        letters = rng.sample(string.ascii_lowercase[:size], size)
        return "".join(f"{letter} " if rng.random() < 0.3 else letter for letter in letters)

    return blocks(towers(), towers())
