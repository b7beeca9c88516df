"""The core's FF and enforced hill-climbing, with their limits, traces and declarations."""

from typing import Any

from ..._numbers import positive
from ...core import climbing
from ..catalog import declare, on_romania
from ..from_core import from_core
from ..tracing.runner import search

enforced_hill_climbing = from_core(climbing.enforced_hill_climbing, search)
ff = from_core(climbing.ff, search)


def _tell_expansion(facts: Any) -> str:
    if facts.pass_number > 1 or not (
        facts.arguments["helpful"] and hasattr(facts.problem, "helpful")
    ):
        return ""
    count = len(facts.problem.helpful(facts.node.state))
    return f"Expand “{facts.name}”: {facts.children}, {count} of them by a helpful action."


def _tell_waiting(facts: Any) -> str:
    if facts.pass_number > 1:
        return ""
    return f"“{facts.name}” has h = {facts.h}, which is not below {facts.best_h}, so it waits."


_SHARED: dict[str, Any] = {
    "columns": ["h"],
    "narration": {
        "start": "The climb starts with h = {h}.",
        "restart": "The climb is stuck. Start again, best-first, and with every action.",
        "commit": "“{name}” brings h down from {best_h} to {h}: commit to it, and forget the rest.",
        "expand": _tell_expansion,
        "add": _tell_waiting,
    },
    "arguments": {
        "helpful": "False to let the climb try every action, not only the helpful ones.",
        "patience": "the climb is stuck after this many states with no fall in h.",
    },
    "check": lambda patience: positive("patience", patience),
}
declare(
    enforced_hill_climbing,
    title="Enforced hill-climbing",
    complete="No",
    optimal="No",
    time="2^facts",
    memory="2^facts",
    example=on_romania("len(enforced_hill_climbing(romania()).plan)", "3"),
    **_SHARED,
)
declare(
    ff,
    title="FF: hill-climbing, and then best-first",
    complete="Yes",
    optimal="No",
    time="2^facts",
    memory="2^facts",
    example=on_romania("len(ff(romania()).plan)", "3"),
    **_SHARED,
)
