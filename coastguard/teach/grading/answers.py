"""Judges the answer strings of `solve`. No student's code runs in this process."""

import re
from bisect import bisect_left
from copy import copy
from typing import Any

from ...search import astar
from ...worlds.rescue.answers import Voyage, follow, parse_answer
from ...worlds.rescue.shortest import Steps
from ..answers.promises import Truth, promise_verdict
from . import replays
from .marks import Mark
from .questions import Question, SolveQuestion
from .scoring import returned

PROOF_SECONDS = 60
MOST_NODES = 20_000  # to learn whether the best plan is still in reach
LEGAL_SHARE = 0.5  # for a legal plan that breaks its strategy's promise
LONGEST_ANSWER = 300_000  # characters, which is already too long to be accepted


def truths_for(questions: list[Question]) -> dict[str, Truth]:
    """Proven once, beforehand, so that no mark depends on how far a search got in its time."""
    truths: dict[str, Truth] = {}
    for question in questions:
        if not isinstance(question, SolveQuestion):
            continue
        for grid in map(str, question.grids or ()):
            truth = truths.setdefault(grid, Truth(grid, PROOF_SECONDS))
            if not _is_proven(truth, question.promise):
                raise ValueError(f"{question.name}: {grid} is too large to prove the best plan")
    return truths


def _is_proven(truth: Truth, promise: str) -> bool:
    if promise == "shortest":
        return truth.shortest.at_least == truth.shortest.length
    return promise == "legal" or truth.optimum.proven


def judged(truth: Truth, strategy: str, wants_replay: bool, answers: list[Any]) -> Mark:
    (answer,) = answers
    if type(answer) is not str:
        return Mark(0, "unreadable answer", f"{returned(answer)} That is not a string.")
    judgement = promise_verdict(truth, strategy, answer := answer[:LONGEST_ANSWER])
    if judgement.verdict == "unreadable":
        return Mark(0, "unreadable answer", f"{returned(answer)} {judgement.why}")
    plan = parse_answer(answer).plan
    nodes = re.fullmatch(r"(?:[^;]*;){3}\s*(-?\d{1,18})[\s;]*", answer)
    counts = ((int(nodes[1]), len(plan)),) if nodes else ()
    if judgement.kept:
        return Mark(1, "", judgement.why, counts=counts)
    voyage = follow(truth.problem, plan)
    goals = [step for step, state in enumerate(voyage.states) if truth.problem.is_goal(state)]
    mistake, step, why = judgement.verdict, len(voyage.actions), judgement.why
    share, remark = 0 if mistake == "rejected" else LEGAL_SHARE, why
    if mistake == "rejected":
        mistake = "miscounts deaths or boxes" if goals else "ends before the goal"
        mistake = "impossible action" if voyage.fault else mistake
    elif mistake == "not shortest" and goals[0] <= truth.shortest.length:
        mistake, step = "goes on after the goal", goals[0] + 1
        why = remark = (
            f"The plan reaches the goal with action {goals[0]}, but goes on to {len(plan)}."
        )
    elif wants_replay and (first := _first_wrong_step(truth, voyage, mistake == "not shortest")):
        goal = mistake.removeprefix("not ")
        step, remark = first, f"After action {first} ({plan[first - 1]}), no {goal} plan is left."
    replay = replays.of_voyage(truth.problem, plan, step, remark) if wants_replay else ""
    return Mark(share, mistake, why, replay, counts=counts)


def on_all_grids(question: SolveQuestion, marks: list[Mark]) -> Mark:
    if unmarked := [mark for mark in marks if mark.share is None]:
        return unmarked[0]
    lines = [
        f"{'✗' if mark.mistake else '✓'} {grid} {mark.message}"
        for grid, mark in zip(question.grids or (), marks, strict=True)
    ]
    if marks[0].mistake and len({mark.message for mark in marks}) == 1:
        lines = [marks[0].message]
    return next((mark for mark in marks if mark.mistake), marks[0])._replace(
        share=sum(mark.share or 0 for mark in marks) / len(marks),
        message="\n".join(lines),
        replay="".join(mark.replay for mark in marks),
        counts=[each for mark in marks for each in mark.counts],
    )


def flagged(questions: list[Question], marks: list[Mark]) -> list[Mark]:
    """Counts of nodes that no search gives. They cost nothing, since we can't see their cause."""
    counted = [number for number, mark in enumerate(marks) if mark.counts]
    nodes = {tuple(count for count, _ in marks[number].counts) for number in counted}
    flags = []
    if few := [n for n in counted if any(count < length for count, length in marks[n].counts)]:
        names = ", ".join(questions[number].name for number in few)
        flags.append(f"In {names}, an answer counts fewer nodes than its plan has actions.")
    if len(counted) > 2 and len(nodes) == 1:
        names = ", ".join(questions[number].name for number in counted)
        flags.append(f"{names} give the same counts of nodes. Is it one search for all?")
    if len(counted) > 2 and all(a == b for n in counted for a, b in marks[n].counts):
        flags.append("Each count of nodes is just the length of its plan.")
    marks = [mark._replace(counts=()) for mark in marks]
    if flags:
        marks[counted[0]] = marks[counted[0]]._replace(flags=flags)
    return marks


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
