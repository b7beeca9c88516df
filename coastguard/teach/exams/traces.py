"""The question that asks for a search's trace table."""

from itertools import pairwise

import pandas as pd

from ...search.tracing.timeline import Timeline
from ...search.tracing.trace import NEVER, Order, Visit
from ...worlds.graph import GraphProblem
from . import givens
from .conventions import TIES
from .givens import Namer
from .question import Question, unbroken, written
from .working import MOST_ROWS, Working

NO_TIES = "Ties: there are none, since the order of the successors decides."


def trace_question(working: Working, name: Namer = lambda node: str(node.state)) -> Question:
    problem, algorithm, conventions = working.problem, working.algorithm, working.conventions
    uses_h, is_graph = _uses_h(working), isinstance(problem, GraphProblem)
    order = givens.order_of_successors(problem)
    if working.is_too_long:
        raise ValueError(
            f"{algorithm.title} takes more than {MOST_ROWS} steps here, too many to trace by hand; "
            f"use a smaller problem{'' if conventions.graph else ', with no cycles'}"
        )
    nodes = [visit.node for visit in working.trace.visits]
    name, facts = givens.naming(problem, nodes, name)
    if conventions.ties == "alphabetical":
        if any(name(node) != str(node.state) for node in nodes):
            raise ValueError(
                "ties: alphabetical order needs states with short names, as a graph has"
            )
        order = givens.IN_ALPHABET
    rules, choices = conventions.rules(algorithm, working.moves_goal_test), {}
    task = f"Fill in a row for each node taken. {_about_the_goal(working)}"
    if "depth" in algorithm.columns:
        task += " The start has depth 0."
    if "g" in algorithm.columns:
        task += " g is the cost of the path to a node."
    if any(node.backward for node in nodes):
        task += " Write ← before a backward node."
    if isinstance(problem, GraphProblem):
        facts += givens.graph_facts(problem, uses_h)
        task += " The plan is the nodes that follow the start."
        choices["Node taken"] = [str(state) for state in givens.states_of(problem)]
    elif uses_h:
        estimates = {unbroken(f"{name(v.node)} has {written(v.h)}") for v in working.added}
        facts.append(f"h: {'; '.join(sorted(estimates))}.")
    plan = "there is none" if working.plan is None else working.plan or "no actions"
    return Question(
        title=algorithm.title,
        problem=problem,
        facts=facts,
        rules=[*rules, order, _tie_rule(working)],
        task=task,
        key=_key(working, name, with_paths=is_graph and not conventions.graph),
        results={"Plan": plan, "Cost": working.cost},
        choices=choices,
        uses_h=uses_h,
        algorithm=algorithm,
        conventions=conventions,
        name=name,
    )


def _uses_h(working: Working) -> bool:
    """A search may use h and have no column for it. The paper must still give it."""
    return "h" in working.algorithm.columns or any(visit.h for visit in working.added)


def _about_the_goal(working: Working) -> str:
    if working.goal_test != "added":
        return "A goal is not expanded."
    if any(visit.pushed == NEVER for visit in working.trace.visits):
        return "A goal is never taken, so it has no row."
    return "A goal joins the frontier but is never taken, so it has no row."


def _tie_rule(working: Working) -> str:
    order = working.trace.passes[0].order
    if order not in (Order.PRIORITY, Order.LEVELS):
        return NO_TIES
    ties = working.options.get("ties", "nearest" if order is Order.LEVELS else "fifo")
    if working.conventions.ties not in (None, ties):
        raise ValueError(f"ties: {working.algorithm.title} has its own rule for ties")
    if ties == "nearest" and not _uses_h(working):
        ties = "fifo"  # with no h, only the second half of the rule is left
    if not working.conventions.graph:
        return TIES[ties]
    return f"{TIES[ties]} A node that replaces another counts as newly added."


def _key(working: Working, name: Namer, with_paths: bool) -> pd.DataFrame:
    trace, timeline = working.trace, Timeline(working.trace)

    def named(visit: Visit) -> str:
        return ("←" if visit.node.backward else "") + name(visit.node)

    def entry(visit: Visit) -> str:
        if visit.f is None:
            return named(visit)
        f = visit.f if isinstance(visit.f, tuple) else f"({written(visit.f)})"
        return f"{named(visit)} {f}"

    frontier, first_pass = "Frontier afterwards, next first", trace.passes[0]
    if trace.visits[0].f is not None:
        frontier += " (with f)"
    rows, pops = [], timeline.pops[: len(working.taken)]
    for step, (pop, end) in enumerate(pairwise([*pops, working.end]), 1):
        this_pass, visit = timeline.pass_at(pop), trace.visits[trace.steps[pop].visit]
        # The next pass's root is added before the next node is taken, but is no part of this row.
        last = max(t for t in range(pop, end) if timeline.pass_at(t) is this_pass)
        waiting = ", ".join(entry(trace.visits[n]) for n in timeline.at(last).frontier)
        rows.append(
            {"Step": step, "Limit": this_pass.limit, "Bound": this_pass.bound}
            | {"Node taken": named(visit), frontier: waiting or "empty"}
            | {"Path": ", ".join(map(name, visit.node.path()))}
            | {"Depth": visit.node.depth, "g": visit.node.g, "h": visit.h, "f": visit.f}
        )
    of_pass = {"Limit": first_pass.limit, "Bound": first_pass.bound}
    limits = [heading for heading, value in of_pass.items() if value is not None]
    node = ["Node taken", "Path"] if with_paths else ["Node taken"]
    numbers = ["Depth" if each == "depth" else each for each in working.algorithm.columns]
    return pd.DataFrame(rows, columns=["Step", *limits, *node, *numbers, frontier])
