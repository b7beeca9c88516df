"""What lasts in the out folder: late work, overrides, edits, the secret, and an old record."""

import csv
import json
import os
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from zipfile import ZipFile

import pytest

import coastguard as cg
from coastguard import _status
from coastguard.teach.grading import outcome, whole_class
from coastguard.teach.grading.keeping.folder import opened
from coastguard.teach.grading.marks import Mark
from tests.teach.grading.support import Graded, write

TASK = "questions = [cg.CheckQuestion(name, lambda share: share, 4) for name in ('BF', 'AS')]"
MANUAL = f"""from coastguard.teach.grading.questions import ManualQuestion
{TASK} + [ManualQuestion("report", 2)]"""
CLASS = {"ada.py": "1 1", "bo.py": "0.5 0", "007.py": "0 0.25"}


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file_/work.py"


class Course:
    """Each file holds the shares that it earns, so no worker need be started. `?` fails."""

    def __init__(self, home):
        self.home, self.out, self.runs = home, home / "out", 0
        self.draws, self.after_each, self.is_broken = [], lambda: None, False

    def run_jobs(self, function, jobs, executor, keep, **options):
        self.draws = []
        for number, (files, (questions, draw)) in enumerate(jobs):
            shares = dict(zip(("BF", "AS"), b"".join(files.values()).split(), strict=True))
            keep(number, [self._mark(shares.get(each.name, b"?")) for each in questions])
            self.draws.append(draw)
            self.after_each()

    def _mark(self, share):
        if share == b"?" or self.is_broken:
            return Mark(None, "", "NameError in checks.py")
        return Mark(float(share), "", "Seen.", flags=["Counts are alike."])

    def grade(self, files, task=TASK, name="task.py", **options):
        self.runs += 1
        write(self.home, {name: f"import coastguard as cg\n{task}"})
        folder = write(self.home / f"download{self.runs}", files)
        self.report = cg.grade(folder, self.home / name, self.out, trusted=True, **options)
        self.said = repr(self.report)
        return {row["student"]: row["total"] for row in self.rows()}

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    def rows(self, name="marks.csv"):
        return list(csv.DictReader(self.read(name).splitlines()))

    def edit(self, name, *changes):
        text = self.read(name)
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        write(self.out, {name: text})

    def files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Course(tmp_path)
    monkeypatch.setattr(whole_class, "run_jobs", course.run_jobs)
    monkeypatch.setattr(whole_class, "set_problems", lambda task, _, n, __: (task.questions, n))
    monkeypatch.setattr(outcome, "marks_chart", lambda *_: None)  # most of a run's time
    monkeypatch.setattr(outcome.MarksReport, "_chart", lambda _: "")
    return course


def test_late_work_adds_to_the_class_and_gets_problems_that_nobody_has_seen(course):
    assert course.grade(CLASS) == {"007": "1", "ada": "8", "bo": "2"} and course.draws == [0] * 3
    page, secret = course.read("feedback/ada.html"), course.read("record/secret")
    assert course.grade({"cy.py": "1 0"}) == {"007": "1", "ada": "8", "bo": "2", "cy": "4"}
    assert course.draws == [1] and "Marked 1 student, and reused the marks of 3" in course.said
    assert (page, secret) == (course.read("feedback/ada.html"), course.read("record/secret"))
    assert course.grade({"cy.py": "1 0"}, TASK.replace("4", "8"))["ada"] == "16"
    assert course.draws == [0, 0, 0, 1]
    assert os.name == "nt" or (course.out / "record/secret").stat().st_mode & 0o077 == 0
    assert not re.search(rf"{json.loads(secret)['secret']}|Counts are alike|>bo<|review/", page)


def test_a_stopped_run_goes_on_with_its_draw(course):
    course.after_each = lambda: 1 / (2 - len(course.draws))
    with pytest.raises(ZeroDivisionError):
        course.grade(CLASS)
    assert course.grade(CLASS) == {"007": "1", "ada": "8", "bo": "2"} and course.draws == [0]


def test_a_later_hand_in_counts_and_the_earlier_is_kept(course):
    course.grade(CLASS)
    page = course.read("feedback/bo.html")
    course.edit("overrides.csv", "bo,,,", "bo,,,1")
    assert course.grade({"bo.py": "1 0.5"})["bo"] == "5" and course.draws == [1]
    place = re.search(r"An earlier hand-in earned 2, and is kept in (\S+)\.", course.said)[1]
    assert course.read(f"{place}/feedback.html") == page and "0.5 0" in course.read(
        f"{place}/review.html"
    )
    assert course.grade(CLASS)["bo"] == "5" and "still counts for bo." in course.said
    assert "bo: The row in overrides.csv was filled in before this hand-in" in course.said
    course.edit("overrides.csv", "bo,,,1", "bo,,,2")
    assert course.grade(CLASS)["bo"] == "4" and "filled in before" not in course.said
    (course.out / "record/bo.json").unlink()
    assert course.grade(CLASS)["bo"] == "0"


def test_what_fails_to_be_marked_is_tried_again_and_hides_no_earlier_mark(course):
    assert course.grade({"ada.py": "1 1", "bo.py": "1 ?"}) == {"ada": "8", "bo": ""}
    assert course.report.unmarked == 1 and "bo: Not marked in AS. NameError" in course.said
    assert "NameError" not in course.read("feedback/bo.html") + course.read("record/bo.json")
    course.grade({"ada.py": "1 1"})
    assert course.draws == [0]
    course.is_broken = True
    assert course.grade({"ada.py": "1 1"}, f"{TASK}\n") == {"ada": "", "bo": ""}
    assert "ada: An earlier marking, before one that failed, earned 8" in course.said


@pytest.mark.parametrize("name", ["Ada Lovelace", "lovelace_ada", "LovelaceAda", "ada", "late 11"])
def test_a_plain_file_is_never_given_to_a_student_by_a_guess(course, name):
    course.grade({moodle("Ada Lovelace", 11): "0 0", moodle("Bo", 12): "1 0"})
    with pytest.raises(ValueError, match=r"may be from Ada Lovelace.*names\.csv"):
        course.grade({f"{name}.py": "1 1"})
    course.edit("names.csv", ",,", ",ada lovelace,")
    assert course.grade({f"{name}.py": "1 1"}) == {"Ada Lovelace": "8", "Bo": "4"}
    course.edit("names.csv", ",ada lovelace,", ",new,")
    assert sorted(course.grade({f"{name}.py": "0 0.5"}).values()) == ["2", "4", "8"]


def test_namesakes_stay_apart_in_whatever_order_they_come(course):
    course.grade({moodle("Cy", 1): "1 0"})
    assert course.grade({moodle("Cy", 2): "1 1"}) == {"Cy": "4", "Cy (2)": "8"}
    both = {moodle("Cy", 1): "1 0", moodle("Cy", 2): "1 1"}
    assert course.grade(both) == {"Cy": "4", "Cy (2)": "8"} and course.draws == []
    assert course.grade({"Cy (1).py": "0 0"}) == {"Cy": "0", "Cy (2)": "8"}


def test_another_assignments_folder_and_a_second_run_are_refused(course):
    course.grade(CLASS)
    before = course.files()
    with pytest.raises(ValueError, match="another assignment, 'task'"):
        course.grade(CLASS, name="second.py")
    with pytest.raises(ValueError, match="another assignment"):
        course.grade(CLASS, "questions = [cg.CheckQuestion('other', bool)]")
    with opened(course.out), pytest.raises(OSError, match="another run"):
        course.grade({"cy.py": "1 1"})
    assert course.files() == before


@pytest.mark.parametrize("name", ["marks.csv", "summary.html", "feedback/bo.html", "results.json"])
def test_a_file_that_is_not_ours_is_left_alone(course, name):
    write(course.out, {name: "mine"})
    if name == "results.json":
        course.grade(CLASS)
    with pytest.raises(ValueError, match="not one that we wrote"):
        course.grade(CLASS, gradescope=name == "results.json")
    assert course.read(name) == "mine" and (name == "results.json" or course.draws == [])


def test_an_edited_page_stays_and_so_do_edits_made_during_a_run(course):
    course.grade(CLASS)
    course.edit("feedback/bo.html", "Seen.", "Well done.")
    course.after_each = lambda: course.edit("marks.csv", "ada,4,4", "ada,3,4")
    assert course.grade({"cy.py": "1 1"})["ada"] == "7"
    course.edit("overrides.csv", "bo,,", "bo,4,")
    with pytest.raises(ValueError, match=r"bo\.html was changed after we wrote it"):
        course.grade(CLASS)
    assert "Well done." in course.read("feedback/bo.html")


def test_overrides_penalties_comments_and_manual_columns(course):
    assert course.grade(CLASS, MANUAL)["ada"] == "8" and course.report.unmarked == 0
    assert "For 3 of the students, the total leaves out" in course.said
    assert "It leaves out what is still to mark: report" in course.read("feedback/ada.html")
    typed = """Week 3;;
Student ;bf;report;Penalty;total;comment;note: mine
ADA;;1,5;10 %;;"=Good; <b>tidy</b>";ask Bo
;;;;;;
bo;3;;9;;;
7;;;;6;;
"""
    write(course.out, {"overrides.csv": typed})
    assert course.grade(CLASS, MANUAL) == {"007": "6", "ada": "8.55", "bo": "0"}
    page = course.read("feedback/ada.html")
    assert "=Good; &lt;b&gt;tidy" in page and "9.5, less a penalty of 0.95" in page
    assert "ask Bo" not in page and course.rows()[1]["comment"] == "'=Good; <b>tidy</b>"
    assert course.grade({"cy.py": "0 0"}, MANUAL)["ada"] == "8.55"
    assert course.read("feedback/ada.html") == page and "Week 3" in course.read("overrides.csv")


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("overrides.csv", "bo,,", "bo,two,", "row 4, column 'BF': 'two' is not a mark"),
        ("overrides.csv", "bo,,", 'bo,"1,000",', "row 4, column 'BF'"),
        ("overrides.csv", "bo,,", "bo,1,5,", "row 4: it has more cells"),
        ("overrides.csv", "bo,,", 'bo,"1,', "row 4: check its quotes"),
        ("overrides.csv", "bo,,,", "bo,,,-1", "row 4, column 'penalty'"),
        ("overrides.csv", "bo,,,,", "bo,,,1,2", "total of yours, which is final"),
        ("overrides.csv", "bo,,", "bob,1,", "row 4, column 'student': nobody is called 'bob'"),
        ("overrides.csv", "bo,,", "ada,1,", "ada is also in row 3"),
        ("overrides.csv", "comment\n007,,,,,", "coment\n007,,,,,Hm", "row 2, column 'coment'"),
        ("marks.csv", "bo,2", "bo,", "row 4, column 'BF': it was 2, and is now empty"),
        ("marks.csv", "bo,2", "mean,2", "nobody is called 'mean'"),
        ("marks.csv", "student", "email", "a column called student"),
    ],
)
def test_a_slip_is_named_before_anything_is_marked(course, name, old, new, words):
    course.grade(CLASS)
    course.edit(name, old, new)
    before = course.files()
    with pytest.raises(ValueError, match=words):
        course.grade({"cy.py": "1 1"})
    assert course.files() == before


def test_edits_in_the_marks_become_overrides(course):
    course.grade(CLASS)
    resaved = "student;BF;AS;total;Comment\r\nbo;3,5;0;3,5;Copied?\r\nada;4,00;4;7\r\n7;0;1;1;\r\n"
    write(course.out, {"marks.csv": resaved})
    assert course.grade(CLASS) == {"007": "1", "ada": "7", "bo": "3.5"}
    assert "now in overrides.csv: bo (BF), bo (note: Comment), ada (total)." in course.said
    assert course.grade({"bo.py": "0 1"})["bo"] == "7.5"
    assert "Copied?" in course.read("marks.csv")
    assert "Copied?" not in course.read("feedback/bo.html")
    course.edit("marks.csv", "bo,3.5", "bo,1")
    course.edit("overrides.csv", '"3,5"', "3")
    with pytest.raises(ValueError, match=r"it says '1', but overrides\.csv says '3'"):
        course.grade(CLASS)


def test_a_window_that_stayed_open_cannot_bring_old_marks_back(course):
    course.grade(CLASS)
    course.edit("marks.csv", "bo,2", "bo,4")
    in_the_window = course.read("marks.csv")
    assert course.grade(CLASS)["bo"] == "4"
    write(course.out, {"marks.csv": in_the_window.replace("ada,4", "ada,3")})
    with pytest.raises(ValueError, match="row 4, column 'total': this is what an earlier"):
        course.grade(CLASS)


def test_a_roster_gets_only_whole_totals_and_everyone_on_it_has_a_row(course):
    rows = "Student,ID,Section,Task (5)\nPoints Possible,,,10\n"
    rows += '"Li, Al",1,A,\n"Wu, Bo",2,A,\n"Ng, Cy",3,A,\n"Ng, Cy",4,A,\n'
    roster = write(course.home, {"class.csv": rows}) / "class.csv"
    files = {"lial_LATE_1_71_work.py": "1 1", "wubo_2_72_work.py": "1 0"}
    totals = {"lial": "8", "wubo": "4", "Ng, Cy": "", "Ng, Cy (another)": ""}
    assert course.grade(files, MANUAL, roster=roster) == totals and course.report.unmarked == 0
    assert [row["late"] for row in course.rows()] == ["LATE", "", "", ""]
    course.edit("marks.csv", "lial,4,4,", "lial,4,4,1", '"Ng, Cy",,,,', '"Ng, Cy",,,,0')
    totals |= {"lial": "9", "Ng, Cy": "0"}
    assert course.grade(files, MANUAL, roster=roster) == totals
    assert [row["Task (5)"] for row in course.rows("class-marked.csv")] == ["10", "9", "", "", ""]
    assert course.grade(files, MANUAL) == totals
    assert "class-marked.csv is not up to date, and was removed" in course.said
    (course.out / "overrides.csv").unlink()
    assert course.grade(files, MANUAL)["lial"] == "8" and "no longer has anything" in course.said
    assert any(b"lial,,,1" in path.read_bytes() for path in course.out.glob("record/earlier/o*"))


@pytest.fixture
def old(course):
    """The release made this folder from a Moodle download, with BF, UC and AS for 4 points each."""
    with ZipFile(Path(__file__).with_name("version_1.zip")) as archive:
        archive.extractall(course.out)
    return course


def test_a_folder_of_version_1_opens_whole(old):
    old.edit("marks.csv", "O'Neil,1,0,4,5", "O'Neil,2,1,4,7", ",2,0,2\n", ",2,0,2\nDi,,,,3\n")
    old.edit("feedback/Ada_Lovelace.html", "</h1>", "</h1>See me.")
    before = {path.relative_to(old.out): data for path, data in old.files().items()}
    download = {moodle("Ada Lovelace", 11): "1 1", moodle("Cy Li", 14): "0 1"}
    totals = {"Ada Lovelace": "8", "Bo O'Neil": "6", "Cy Li (13)": "8", "Cy Li (14)": "4"}
    for _ in range(2):
        assert old.grade(download) == totals | {"Di": "3"}
        assert old.rows()[1]["note: UC"] == "1" and "Cy Li (13): We don't have" in old.said
        assert "gave BF 4, UC 2, AS 4, total 10" in old.read("summary.html")
    copy, page = old.out / "record/earlier/version-1", Path("feedback/Cy_Li_13_.html")
    assert {name: (copy / name).read_bytes() for name in before} == before
    assert (old.out / page).read_bytes() == before[page]
    assert not (old.out / "marks_by_id.csv").exists()
    assert old.grade({moodle("Bo O'Neil", 12): "0 0"})["Bo O'Neil"] == "2"
    assert "Bo O'Neil: The row in overrides.csv was filled in before" in old.said


def test_version_1_gives_back_those_whom_a_late_file_cut_from_the_table(old):
    for name in ("summary.html", "feedback/Bo_O_Neil.html"):
        (old.out / name).unlink()
    old.edit("marks.csv", "Bo O'Neil,1,0,4,5\n", "")
    old.edit("marks_by_id.csv", "12,Bo O'Neil,1,0,4,5\n", "", "Lovelace,4", "Lovelace,3")
    assert old.grade({"eve.py": "1 1"})["Bo_O_Neil"] == "5"
    assert "Don't import marks_by_id.csv" in old.said and "ce,3" in old.read("marks_by_id.csv")
    assert len(old.grade({moodle("Bo O'Neil", 12): "1 1"})) == 5


def test_any_executor_can_take_the_work(tmp_path, threads):
    files = {"s1.py": "import os\ndef BF(): os._exit(1)\ndef AS(): return 0.75"}
    task = TASK.replace("share: share", "share: share()")
    with ProcessPoolExecutor(1, get_context("spawn")) as processes:
        for name, executor in {"threads": threads, "processes": processes}.items():
            assert Graded(tmp_path / name, files, task, executor=executor).points("s1") == [0, 3]


def test_a_broken_executor_marks_nobody(tmp_path, threads, monkeypatch):
    threads.shutdown()
    bars = []
    monkeypatch.setattr(_status.StatusLine, "show", lambda line, text: bars.append(text))
    graded = Graded(tmp_path, {"s1.py": "", "s2.py": ""}, TASK, executor=threads)
    assert graded.report.unmarked == 2 and "s1: Not marked" in repr(graded.report)
    assert (graded.out / "marks.csv").read_text(encoding="utf-8").split()[1] == "s1,,,"
    assert "[##########----------] 1 of 2 students" in bars


def test_the_marks_may_not_go_in_with_the_work(tmp_path):
    with pytest.raises(ValueError, match="out must not be"):
        cg.grade(write(tmp_path, {"s1.py": ""}), "searches", tmp_path)
