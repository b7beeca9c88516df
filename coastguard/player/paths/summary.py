"""Every declared algorithm on one page."""

import re
from html import escape

from ..._printing import printable
from ...search import Problem, planning  # noqa: F401 (so that FF is declared)
from ...search.catalog import DECLARED, Algorithm
from ...search.games import Game
from ...search.local import LocalProblem

FAMILIES = {"Finding a plan": Problem, "Local search": LocalProblem, "Games": Game}
HEADINGS = ("Algorithm", "Complete?", "Optimal?", "Time", "Memory")
CELL = "style='text-align: left; vertical-align: top'"


class Summary:
    def __init__(self, algorithms: list[Algorithm]) -> None:
        self._families = {
            name: [each for each in algorithms if each.solves is kind]
            for name, kind in FAMILIES.items()
        }

    def __repr__(self) -> str:
        rows = [_row(each) for family in self._families.values() for each in family]
        return printable("\n".join(" | ".join(row) for row in [HEADINGS, *rows]))

    def _repr_html_(self) -> str:
        parts = []
        for name, family in self._families.items():
            rows = "".join(_html_row("td", _row(each)) for each in family)
            head = f"<thead>{_html_row('th', HEADINGS)}</thead>"
            table = f"<table>{head}<tbody>{rows}</tbody></table>"
            parts.append(f"<h2>{name}</h2>{table}<ul>{''.join(map(_how, family))}</ul>")
        return f"<div class='tex2jax_ignore'>{''.join(parts)}</div>"


def summary() -> Summary:
    """For each algorithm: its rules, whether it is complete and optimal, its time and memory.

    >>> "Breadth-first search (BF) | Yes | If all costs are equal | b^d | b^d" in repr(summary())
    True
    """
    return Summary(list(DECLARED.values()))


def _row(each: Algorithm) -> tuple[str, ...]:
    name = f"{each.title} ({each.code})" if each.code else each.title
    return name, each.complete, each.optimal, each.time, each.memory


def _html_row(tag: str, cells: tuple[str, ...]) -> str:
    raised = (re.sub(r"\^\(([^)]*)\)|\^(\w+)", r"<sup>\1\2</sup>", escape(cell)) for cell in cells)
    return "<tr>" + "".join(f"<{tag} {CELL}>{cell}</{tag}>" for cell in raised) + "</tr>"


def _how(each: Algorithm) -> str:
    """Its rules, or else the first paragraph of its help."""
    words = " ".join(each.rules) or (each.run.__doc__ or "").partition("\n\n")[0].replace("`", "")
    return f"<li><b>{escape(each.title)}.</b> {escape(words)}</li>"
