"""Submissions of `searches`, made from the right and wrong searches in tests/learn."""

import ast
import inspect
import json
import random
from functools import cache

from tests.learn import more_right_searches, more_wrong_searches, right_searches, wrong_searches

ASKED = {"breadth_first": "BF", "depth_first": "DF", "uniform_cost": "UC", "astar": "AS"}
# The two files of a pair don't use one name for two things.
STYLES = [(right_searches, wrong_searches), (more_right_searches, more_wrong_searches)]


@cache
def _statements(module):
    return ast.parse(inspect.getsource(module)).body


def code_of(function):
    """The function, after the imports and the definitions that it needs."""
    statements = _statements(inspect.getmodule(function))
    defined = {each.name: each for each in statements if hasattr(each, "name")}
    needed = [defined[function.__name__]]
    for each in needed:
        names = {node.id for node in ast.walk(each) if isinstance(node, ast.Name)}
        needed += [defined[name] for name in names & defined.keys() if defined[name] not in needed]
    imports = ast.Import | ast.ImportFrom
    return [ast.unparse(each) for each in statements if each in needed or isinstance(each, imports)]


def submission(seed, wrong_share):
    """The blocks of one student's code, and for each function whether it is right."""
    rng = random.Random(seed)
    right, wrong = rng.choice(STYLES)
    blocks, is_right = [f'"""Submission {seed}."""'], {}
    for name, code in ASKED.items():
        is_right[name] = rng.random() >= wrong_share
        pool = right.RIGHT if is_right[name] else wrong.WRONG
        function = rng.choice([e[1] for e in pool if e[0] == code and inspect.isfunction(e[1])])
        blocks += [*code_of(function), f"{name} = {function.__name__}"]
    return list(dict.fromkeys(blocks)), is_right


def notebook(*cells):
    code = [
        {"cell_type": "code", "source": cell.splitlines(True), "outputs": [], "metadata": {}}
        for cell in cells
    ]
    title = {"cell_type": "markdown", "source": "# My work", "metadata": {}}
    return json.dumps({"cells": [title, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def write_class(folder, size, wrong_share):
    """Every fifth hands in a notebook. Returns what is right, for each student."""
    folder.mkdir()
    truth = {}
    for seed in range(size):
        blocks, truth[f"s{seed:03}"] = submission(seed, wrong_share)
        kind, text = ("py", "\n\n".join(blocks)) if seed % 5 else ("ipynb", notebook(*blocks))
        (folder / f"s{seed:03}.{kind}").write_text(text, encoding="utf-8")
    return truth
