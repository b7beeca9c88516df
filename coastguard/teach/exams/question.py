"""A question with its answer, as plain data that any kind of paper can show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

import pandas as pd

from ...search import Node
from ...search.catalog import Algorithm
from .conventions import Conventions


@dataclass(frozen=True, kw_only=True)
class Question:
    title: str
    problem: Any  # a Problem or a TreeGame
    facts: Sequence[str]  # the problem in words, so that the picture is not needed
    rules: Sequence[str]
    task: str
    key: pd.DataFrame
    results: Mapping[str, Any]  # what is asked below the table, such as the plan
    given: Sequence[str] = ("Step",)  # columns that come filled in
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for a column or a result
    uses_h: bool = False
    algorithm: Algorithm | None = None  # None in a question about a heuristic
    conventions: Conventions = field(default_factory=Conventions)
    name: Callable[[Node], str] = lambda node: str(node.state)  # what the paper calls a node


def unbroken(text: str) -> str:
    """The same words, kept together on one line."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def written(value: Any) -> str:
    """A cell or a result, as a paper shows it."""
    if isinstance(value, list):
        return ", ".join(map(written, value)) or "none"
    if isinstance(value, float):
        return {inf: "∞", -inf: "-∞"}.get(value, f"{value:.6g}")
    return "–" if value is None else str(value)
