"""Judges the answer strings of `solve`. No student's code runs in this process."""

from bisect import bisect_left
from copy import copy

from ...search import astar
from ...worlds.rescue.answers import Voyage, follow, parse_answer
from ...worlds.rescue.shortest import Steps
from ..answers.promises import Truth, promise_verdict
from .marks import Mark, Pictures
from .questions import Question, SolveQuestion

PROOF_SECONDS = 60
MOST_NODES = 20_000  # to learn whether the best plan is still in reach


def truths_for(questions: list[Question]) -> dict[str, Truth]:
    """Proven once, beforehand, so that no mark depends on how far a search got in its time."""
    truths: dict[str, Truth] = {}
    for question in questions:
        if not isinstance(question, SolveQuestion):
            continue
        for grid in map(str, question.grids):
            truth = truths.setdefault(grid, Truth(grid, PROOF_SECONDS))
            if not _is_proven(truth, question.promise):
                raise ValueError(f"{question.name}: {grid} is too large to prove the best plan")
    return truths


def _is_proven(truth: Truth, promise: str) -> bool:
    if promise == "shortest":
        return truth.shortest.at_least == truth.shortest.length
    return promise == "legal" or truth.optimum.proven


def judged(truth: Truth, strategy: str, answer: str, pictures: Pictures | None) -> Mark:
    judgement = promise_verdict(truth, strategy, answer)
    if judgement.kept:
        return Mark(1, "", judgement.why)
    if judgement.verdict == "unreadable":
        return Mark(0, "unreadable answer", f"It returned {answer!r:.200}. {judgement.why}")
    plan = parse_answer(answer).plan
    voyage = follow(truth.problem, plan)
    mistake, step, remark = judgement.verdict, len(voyage.actions), judgement.why
    if mistake == "rejected":
        is_finished = truth.problem.is_goal(voyage.states[-1])
        mistake = "miscounts deaths or boxes" if is_finished else "ends before the goal"
        mistake = "impossible action" if voyage.fault else mistake
    elif pictures and (first := _first_wrong_step(truth, voyage, mistake == "not shortest")):
        goal = mistake.removeprefix("not ")
        step, remark = first, f"After action {first} ({plan[first - 1]}), no {goal} plan is left."
    replay = pictures.of_voyage(truth.problem, plan, step, remark) if pictures else ""
    return Mark(0, mistake, judgement.why, replay)


def _first_wrong_step(truth: Truth, voyage: Voyage, by_length: bool) -> int | None:
    """The action that put the best plan out of reach, if we can find it."""

    def is_lost(step: int) -> bool:
        rest = Steps(truth.problem) if by_length else copy(truth.problem)
        rest.initial = voyage.states[step]
        result = astar(rest, max_nodes=MOST_NODES, progress=False)
        if result.plan is None:
            raise LookupError
        if by_length:
            return bool(step + result.cost > truth.shortest.length)
        return bool(voyage.costs[step] + result.cost > truth.optimum.cost)

    try:
        return bisect_left(range(len(voyage.actions)), True, key=is_lost)
    except LookupError:
        return None
