"""Writes a class to disk, and reads what the marking made of it."""

import io
import json
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import coastguard as cg
from coastguard.teach.grading.marks import Mark

BREADTH_FIRST = """
def breadth_first(problem):
    line, seen = [(problem.initial, [])], {problem.initial}
    for state, plan in line:
        if problem.is_goal(state):
            return plan
        for action, child, _ in problem.successors(state):
            if child not in seen:
                seen.add(child)
                line.append((child, [*plan, action]))
"""


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(folder, files):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


class Graded:
    """`questions` is the name of a ready assignment, or the text of a file."""

    def __init__(self, home, files, questions, **options):
        if not questions.isidentifier():
            write(home, {"task.py": f"import coastguard as cg\n{questions}"})
            questions = home / "task.py"
        self.out = home / "out"
        options.setdefault("trusted", sys.platform != "linux")  # only Linux can confine
        self.report = cg.grade(write(home / "class", files), questions, self.out, **options)
        self.questions = json.loads((self.out / "record/index").read_bytes())["questions"]
        self.table = self.report.table.set_index("student")

    def points(self, student):
        return self.table.loc[student, self.questions].tolist()

    def marks(self, student):
        """A question that failed to be marked is not recorded, and has an empty mark here."""
        marks = json.loads((self.out / "record" / f"{student}.json").read_bytes())["marks"]
        return [marks.get(name, Mark(None, "", "")._asdict()) for name in self.questions]

    def mistakes(self, student):
        return [mark["mistake"] for mark in self.marks(student)]

    @property
    def summary(self):
        return (self.out / "summary.html").read_text(encoding="utf-8")

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text(encoding="utf-8")
