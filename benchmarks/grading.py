"""Seconds to mark 300 submissions of `searches`, or as many as you give. The target is 300.

A quarter of the functions are wrong, and each of those needs a replay. Some never end.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from common import ROOT, timed

import coastguard as cg
from coastguard.teach.grading.assignments import READY

sys.path.append(str(ROOT))
from tests.teach.grading.sample_class import write_class

if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 300
    with TemporaryDirectory() as home:
        truth = write_class(folder := Path(home, "class"), size, wrong_share=0.25)
        report, seconds = timed(cg.grade, folder, "searches", Path(home, "marks"))
        processor = sum(psutil.Process().cpu_times()[:4])
        _, again = timed(cg.grade, folder, "searches", Path(home, "marks"))
    marks = report.table.set_index("student")
    most = {each.name: each.points for each in READY["searches"]}
    cells = [
        (marks.at[who, name] == most[name], truth[who][name])
        for who in truth
        for name in truth[who]
    ]
    print(f"{size} submissions: {seconds:.0f} s, and {processor:.0f} s of processor time to mark.")
    print(f"Again, with nothing changed: {again:.0f} s.")
    print(f"{sum(not is_right for _, is_right in cells)} of {len(cells)} functions are wrong.")
    print(f"{sum(earned != is_right for earned, is_right in cells)} got the wrong mark.")
