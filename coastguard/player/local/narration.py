"""A sentence for each step of a local search. Its declaration may give others."""

from contextlib import AbstractContextManager
from types import SimpleNamespace

import numpy as np

from ...search.catalog import Algorithm, filled
from ...search.local import LocalResult
from ...search.local.trace import LocalTrace
from ..drawing.board import amount, plural, shorten

USUAL = {
    "start": "Start with a state of value {value}.",
    "restart": "Restart from a random state, of value {value}. The best so far is {best}.",
    "look": "Look at {neighbours}. The best of them has value {value}.",
    "try": "Pick a random neighbour. Its value is {value}, against {before}.",
    "cross": "Cross parents of {parents}. The child has value {value}.",
    "move": "Move from value {before} to {value}.",
    "stay": "Stay at value {value}.",
    "generation": "Generation {round} has {size}, with {different}. "
    "The best has value {value}, and the mean is {mean}.",
}


def sentence(trace: LocalTrace, number: int, algorithm: Algorithm) -> str:
    step = trace.steps[number]
    now = trace.rounds[step.round]
    before = (step.parents or trace.rounds[max(0, step.round - 1)].members)[0].value
    refused = step.kind == "stay" and trace.steps[number - 1].kind == "try"
    offered = trace.steps[number - 1].member if refused else step.member
    different = len({member.state for member in now.members})
    facts = SimpleNamespace(
        kind=step.kind,
        round=step.round,
        value=amount(step.member.value),
        before=amount(before),
        best=amount(now.best.value),
        gain=offered.value - before,
        temperature=now.temperature,
        count=step.neighbours,
        neighbours=plural(step.neighbours, "neighbour"),
        parents=" and ".join(amount(parent.value) for parent in step.parents),
        size=plural(len(now.members), "member"),
        different=plural(different, "different state") if different > 1 else "only one state",
        mean=amount(round(sum(float(each.value) for each in now.members) / len(now.members), 2)),
    )
    kind = "generation" if step.kind == "start" and trace.has_population else step.kind
    if own := filled(algorithm.narration.get(kind, ""), facts):
        return own
    if kind == "look" and not step.neighbours:
        return "This state has no neighbours."
    return filled(USUAL[kind], facts)


def ending(result: LocalResult, round_name: str) -> str:
    answer = "its value is" if result.solved else "the best value is"
    with plain_numbers():
        return (
            f"{result.message} After {plural(result.steps, round_name)}, {answer} "
            f"{amount(result.value)}, at “{shorten(result.state)}”."
        )


def plain_numbers() -> AbstractContextManager[object]:
    """Within it, a state that NumPy shuffled is written (2, 0), not (np.int64(2), np.int64(0))."""
    return np.printoptions(legacy=False if np.__version__.startswith("1.") else "1.25")
