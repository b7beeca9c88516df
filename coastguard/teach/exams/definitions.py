"""Leaves off the definition that a question examines. The conventions stay."""

from dataclasses import replace

from ...search.catalog import CATALOG
from . import heuristics
from .question import Question

ABOUT_F = "f is the number by which this search orders its frontier."
_, ADMISSIBLE, INCONSISTENT, CONSISTENT = heuristics.RULES
# Each rule that defines something, and the part of it on which courses differ.
LEFT_OF = {
    CATALOG["BF"].rules[0]: "",
    CATALOG["DF"].rules[0]: "Of one node's successors, the first is taken first.",
    CATALOG["ID"].rules[0]: "The first limit is 0. Don't expand a node at the limit.",
    CATALOG["IDA"].rules[0]: "",
    **{CATALOG[code].rules[0]: ABOUT_F for code in ("UC", "GR", "AS")},
    CATALOG["MM"].rules[1]: "",
    CATALOG["AB"].rules[0]: "",
    CATALOG["AB"].rules[1]: "Prune also when α and β are equal.",
    CATALOG["EM"].rules[1]: "",
    ADMISSIBLE: "",
    INCONSISTENT: "A node is inconsistent towards a successor if that move breaks consistency.",
    CONSISTENT: "A consistent h must also be 0 at each goal.",
}


def without_definitions(question: Question) -> Question:
    rules = (LEFT_OF.get(rule, rule) for rule in question.rules)
    return replace(question, rules=list(filter(None, rules)))
