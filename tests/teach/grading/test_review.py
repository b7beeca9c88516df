"""Code that is alike, and the chart."""

import keyword
import re
from pathlib import Path

import pandas as pd
import pytest

import coastguard as cg
from coastguard.teach.grading.review.alike import alike
from coastguard.teach.grading.review.chart import marks_chart
from tests.support import ROOT
from tests.teach.grading.sample_class import notebook
from tests.teach.grading.support import BREADTH_FIRST

INFORMED, UNINFORMED = (
    (ROOT / "coastguard" / "core" / name).read_text(encoding="utf-8")
    for name in ("informed.py", "uninformed.py")
)
JAVA = Path(__file__).with_name("Sea.java").read_text(encoding="utf-8")


def pairs(files, starter=""):
    work = {name: {name: text.encode()} for name, text in files.items()}
    return [pair[1:] for pair in alike(work, {"starter.py": starter.encode()})]


def renamed(code):
    return re.sub(
        r"\b[a-z_]\w*", lambda word: word[0] + "2" * (word[0] not in keyword.kwlist), code
    )


def test_new_names_and_layout_hide_nothing():
    cells = [f"def {each}  # mine" for each in renamed(UNINFORMED).split("\ndef ")[:0:-1]]
    java = re.sub(r"\b(grid|strategy|plan)\b", r"my_\1", JAVA).replace("{\n", "\n{ /* so */\n")
    files = {"a.py": UNINFORMED, "b.py": INFORMED, "c.ipynb": notebook(*cells)}
    found = pairs(files | {"d.java": JAVA, "e.java": java, "f.ipynb": "[" * 10**5, "g.py": ""})
    assert sorted(found) == [("a.py", "c.ipynb"), ("d.java", "e.java")]


def test_what_was_given_or_is_short_makes_no_pair():
    files = {"a.py": UNINFORMED + BREADTH_FIRST, "b.py": UNINFORMED + "x = 1"}
    assert pairs(files) == [("a.py", "b.py")] and pairs(files, starter=UNINFORMED) == []
    assert pairs({"a.py": BREADTH_FIRST, "b.py": BREADTH_FIRST}) == []
    assert len(pairs({f"{n}.py": UNINFORMED for n in range(10)})) == 45
    assert pairs({f"{n}.py": UNINFORMED for n in range(11)}) == []


@pytest.mark.parametrize(
    ("most", "totals", "bars"),
    [
        (16, [15.5, 15, 0.5, None], {15: 2, 0: 1}),
        (16, [16, 17], {16: 1, 17: 1}),
        (100, [99.5, 100], {95: 1, 100: 1}),
        (2, [0.3, 1.99], {0.3: 1, 1.9: 1}),
    ],
)
def test_no_bar_stands_above_the_totals_that_it_counts(most, totals, bars):
    table = pd.DataFrame({"f": totals, "total": totals})
    axes = marks_chart(table, [cg.CheckQuestion("f", bool, most)]).axes[1]
    assert {round(bar.get_center()[0], 6): bar.get_height() for bar in axes.patches} == bars
