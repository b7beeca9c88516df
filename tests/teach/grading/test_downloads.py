"""Who handed in what. Code is run only in the last test."""

import io
import json
import os
import struct
import sys
import tarfile
from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import coastguard as cg
from coastguard.teach.grading import archives
from coastguard.teach.grading.downloads import read_class
from tests.teach.grading.support import BREADTH_FIRST, write, zipped

RIGHT = BREADTH_FIRST
LINES = (Path(__file__).parents[2] / "cases" / "downloads.jsonl").read_text("utf-8").splitlines()
CASES = {case["what"]: case for case in map(json.loads, LINES)}
PROJECT = zipped({"p/a.py": "", "__MACOSX/p/._a.py": "", "p/.ipynb_checkpoints/a.ipynb": ""})
LAYOUTS = {
    "plain": (
        {"s1.py": "", "s2/x/a.PY": "", "s3.zip": PROJECT, "s4.pdf": "", ".DS_Store": ""},
        {"s1": ["s1.py"], "s2": ["x/a.py"], "s3": ["s3/p/a.py"], "s4": []},
    ),
    "Moodle, in folders": (
        {
            "Élève Un_101_assignsubmission_file_/a.py": "",
            "Élève Un_101_assignsubmission_onlinetext_/onlinetext.html": "",
            "Student Two_102_assignsubmission_file/w.zip": PROJECT,
            "Student Two_103_assignsubmission_file/b.py": "",
            "Student_Four_104_assignsubmission_onlinetext/onlinetext.html": "",
        },
        {
            "Élève Un": ["a.py"],
            "Student Two (102)": ["w/p/a.py"],
            "Student Two (103)": ["b.py"],
            "Student_Four": [],
        },
    ),
    "Moodle, without folders": (
        {
            "Student One_101_assignsubmission_file_a.py": "",
            "Student One_101_assignsubmission_file_my_heap.py": "",
            "Student Two_102_assignsubmission_file_w.zip": PROJECT,
        },
        {"Student One": ["a.py", "my_heap.py"], "Student Two": ["w/p/a.py"]},
    ),
    "Canvas": (
        {
            "onestudent_4101_900001_searches-2.py": "",
            "onestudent_4101_900002_my_heap.py": "",
            "twostudent_LATE_4102_900003_w.zip": PROJECT,
            "group3_17_25_task_1_2_final.ipynb": "",
            "fourstudent_4104_text.html": "",
        },
        {
            "onestudent": ["my_heap.py", "searches.py"],
            "twostudent": ["w/p/a.py"],
            "group3": ["task_1_2_final.ipynb"],
            "fourstudent": [],
        },
    ),
    "only like Canvas": (
        {f"task_2_{n}_a.py": RIGHT for n in (101, 102, 103)},
        {f"task_2_{n}_a": [f"task_2_{n}_a.py"] for n in (101, 102, 103)},
    ),
}


def files_of(path, layout=None):
    return {work.student: sorted(work.files) for work in read_class(path, layout, []).works}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_reads_the_same_packed_or_not(layout, tmp_path):
    files, expected = LAYOUTS[layout]
    in_a_folder = {f"download/{name}": content for name, content in files.items()}
    write(tmp_path, {"flat.zip": zipped(files), "deep.zip": zipped(in_a_folder)})
    for path in (write(tmp_path / "class", files), tmp_path / "flat.zip", tmp_path / "deep.zip"):
        assert files_of(path) == expected
    if layout.startswith(("Moodle", "Canvas")):
        assert files_of(write(tmp_path / "unpacked", in_a_folder)) == expected


def test_an_empty_folder_is_a_student_and_the_marks_are_not(tmp_path):
    write(tmp_path, {"s1/a.py": "", "s1/marks/old.py": "", "out/marks.csv": ""})
    (tmp_path / "s2").mkdir()
    works = read_class(tmp_path, None, [tmp_path / "out", tmp_path / "s1/marks"]).works
    assert [(work.student, [*work.files]) for work in works] == [("s1", ["a.py"]), ("s2", [])]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_text_can_be_saved(tmp_path):
    write(tmp_path, {os.fsdecode(b"caf\xe9.py"): ""})
    assert list(files_of(tmp_path)) == ["caf?"]


@given(st.lists(st.sampled_from(["..", ".", "/", "\\", "C:", "a", " ", "..."]), max_size=8))
def test_no_path_in_a_zip_leaves_its_folder(parts):
    path = archives._plain("".join(parts) + "/x.py")
    assert not path.is_absolute() and ".." not in path.parts
    assert not {":", "\\"} & set(str(path)) and path.name == "x.py"


def declaring(size, data):
    """The zip of one file, with a false size."""
    at = data.rindex(b"PK\1\2") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.py": ""})


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (declaring(101 * 10**6, zipped({"a.py": ""})), "the limit is 100 MB"),
        (declaring(10, zipped({"a.py": "#" * 10**6})), "could not be read"),
        (zipped({f"{n}.py": "" for n in range(2001)}), "the limit is 2,000"),
        (zipped({"a.py": "#"}, ZIP_BZIP2), "deflate"),
        (nested(4), "only 3 deep"),
        (PROJECT[:40], "s1.zip could not be read"),
    ],
    ids=["large", "false size", "many files", "bzip2", "deep", "cut short"],
)
def test_a_bad_zip_costs_only_its_owner(data, words, tmp_path):
    bad, good = read_class(write(tmp_path, {"s1.zip": data, "s2.zip": nested(3)}), None, []).works
    assert bad.files == {} and words in bad.notes[0]
    assert [PurePosixPath(name).name for name in good.files] == ["a.py"] and not good.notes


@pytest.mark.parametrize(("name", "words"), [("no", "there is no"), ("bad.zip", "can't be read")])
def test_a_download_that_cannot_be_read_is_refused(name, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        read_class(write(tmp_path, {"bad.zip": "text"}) / name, None, [])


def tarred(files):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            (info := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


CONTENTS = {
    "right": RIGHT,
    "wrong": "def breadth_first(problem): return []",
    "imports helper": "from helper import breadth_first",
    "first half": RIGHT,
    "second half": "def depth_first(problem): ...",
    "text": "Name: A Student",
    "right, as searches.py inside": tarred({"./searches.py": RIGHT.encode()}),
}
ONE, TWO = ["searches.py"], ["helper.py", "searches.py"]
EXPECTED = [
    ("canvas", {"anon_aB3xY": TWO, "anon_Qr7Zk": ONE}),
    ("canvas", {"astudent": TWO, "bstudent": ONE}),
    ("canvas", {"astudent": ["part-1.py", "part-2.py"], "bstudent": ONE}),
    ("canvas", {"team_1": TWO, "team_2": ONE}),
    ("canvas", {"astudent": ["helper.py", "notes.txt", "searches.py"]}),
    ("blackboard", {"studenta": ONE, "studentb": TWO}),
    ("blackboard", {"20260001": ONE, "20260002": ONE, "studentc": ONE}),
    ("brightspace", {"Student A": ONE, "Student B": ONE}),
    (
        "plain",
        {name[:-3]: [name] for name in CASES["Plain names that look like Canvas's"]["files"]},
    ),
    ("groups", {f"student{x}": [f"student{x}.py"] for x in "abc"}),
    ("plain", {"studenta": ["studenta/searches.py"], "studentb": ["studentb.py"]}),
]


def both_ways(home, files):
    return write(home / "class", files), write(home, {"class.zip": zipped(files)}) / "class.zip"


def contents(case):
    return {name: CONTENTS[what] for name, what in case["files"].items()}


@pytest.mark.parametrize(("what", "expected"), list(zip(CASES, EXPECTED, strict=True)))
def test_each_case_gives_the_right_students(what, expected, tmp_path):
    layout, students = expected
    for path in both_ways(tmp_path, contents(CASES[what])):
        if layout == "groups":
            with pytest.raises(ValueError, match="--layout groups"):
                files_of(path)
        given = layout if layout == "groups" else None
        download = read_class(path, given, [])
        assert (download.layout, files_of(path, given)) == expected
        assert len(students) == CASES[what]["students"]
        assert all(RIGHT.encode() in work.files.values() for work in download.works)
        assert [work.student for work in download.works if work.late] == [
            name for name in students if name == "anon_Qr7Zk"
        ]


@pytest.mark.parametrize(
    ("names", "layout", "students"),
    [
        (["ada_101_901_a.py", "cy_102_902_a.py", "bob.py"], "canvas", ["ada", "bob", "cy"]),
        (["Ada_1_assignsubmission_file_a.py", "b.py", "c.py"], "moodle", ["Ada", "b", "c"]),
        (["hw_2_1041_ada.py", "hw_2_1042_bob.py"], "plain", ["hw_2_1041_ada", "hw_2_1042_bob"]),
        (["A/x.py", "A/y.py", "B/x.py", "B/z.py"], "groups", ["x (A)", "x (B)", "y", "z"]),
    ],
)
def test_a_doubt_is_refused_and_the_layout_settles_it(names, layout, students, tmp_path):
    for path in both_ways(tmp_path, dict.fromkeys(names, RIGHT)):
        with pytest.raises(ValueError, match=f"--layout {layout}"):
            files_of(path)
        assert list(files_of(path, layout)) == students


@pytest.mark.parametrize(("layout", "words"), [("moodle", "no name is like"), ("x", "not one of")])
def test_a_layout_that_cannot_be_is_refused(layout, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        files_of(write(tmp_path, {"ada.py": ""}), layout)


@pytest.mark.parametrize(
    "files",
    [
        {"searches.py": "import helper", "helper.py": RIGHT, "README.md": ""},
        {"work/searches.py": "from helper import *", "work/helper.py": RIGHT},
        {"p/src/code/A.java": "", "p/tests/T.java": "", "p/README.md": ""},
        {"src/A.java": "", "src/B.java": ""},
        {"searches.py": RIGHT},
    ],
)
def test_a_students_own_zip_is_one_student(files, tmp_path):
    code = sorted(name for name in files if not name.endswith(".md"))
    assert files_of(write(tmp_path, {"ada.zip": zipped(files)}) / "ada.zip") == {"ada": code}


def test_a_zip_that_may_be_either_is_refused(tmp_path):
    write(tmp_path, {"w.zip": zipped({"a.py": RIGHT, "b.py": CONTENTS["second half"]})})
    with pytest.raises(ValueError, match="--layout one"):
        files_of(tmp_path / "w.zip")
    assert files_of(tmp_path / "w.zip", "one") == {"w": ["a.py", "b.py"]}


@pytest.mark.parametrize(
    ("name", "who"),
    [
        ("ada_LATE_101_901_20260001_a.py", ("ada", "101")),
        ("ada_101_901_w.zip", ("ada", "101")),
        ("Ada L_7_assignsubmission_file_/a.py", ("Ada L", "7")),
        ("Lab_1_ada_attempt_2026-03-01-12-00-00_w.zip", ("ada", "")),
        ("101-55 - Ada L - Mar 1, 2026 900 AM/a.py", ("Ada L", "101")),
    ],
)
def test_a_student_is_the_same_in_a_download_or_alone(name, who, tmp_path):
    write(tmp_path, {name: zipped({"a.py": RIGHT}) if name.endswith("zip") else RIGHT})
    for path in (tmp_path, tmp_path / name.split("/")[0]):
        assert [(w.student, w.number) for w in read_class(path, None, []).works] == [who]


def test_the_last_attempt_is_found_by_its_time_and_the_user_by_the_receipt(tmp_path):
    times = [
        "Feb 9, 2026 1130 PM",
        "Mar 1, 2026 105 AM",
        "Mar 1, 2026 900 AM",
        "Mar 1, 2026 1205 AM",
    ]
    files = {f"1-5 - Ada - {time}/{n}.py": "" for n, time in enumerate(times)}
    assert files_of(write(tmp_path / "a", files)) == {"Ada": ["2.py"]}
    files = {
        "Lab_ada_l_attempt_2026-03-01-12-00-00_old.py": "",
        "Lab_ada_l_attempt_2026-03-02-09-00-00_new.py": "",
        "Lab_ada_l_attempt_2026-03-02-09-00-00.txt": "Name: Ada L (ada_l)\r\nAssignment: Lab",
        "Lab_bob_l_attempt_2026-03-01-12-00-00_a.py": "",
        "Lab_cy_l_attempt_2026-03-01-12-00-00_a.py": "",
    }
    expected = {"ada_l": ["new.py"], "Lab_bob_l": ["a.py"], "Lab_cy_l": ["a.py"]}
    assert files_of(write(tmp_path / "b", files)) == expected


PARTS = st.sampled_from(["final?", "final_", "Con", "nul.x", "a.", "a_", "A_", "a.py", "é" * 200])


@given(st.lists(st.lists(PARTS, min_size=1, max_size=3), max_size=6))
def test_no_file_is_lost_and_windows_could_save_each(paths):
    files = {"/".join(path) + ".py": b"#%d" % n for n, path in enumerate(paths)}
    found = archives.Unpacked(list(archives.in_archive("w.zip", io.BytesIO(zipped(files))))).files
    assert sorted(found.values()) == sorted(files.values())
    places = {PureWindowsPath(name) for name in found}
    assert len(places) == len(files) and not places & {up for p in places for up in p.parents}
    for part in (part for place in places for part in place.parts):
        assert part.lower().split(".")[0] not in ("con", "nul") and len(part.encode()) < 200
        assert "?" not in part and not part.endswith(".")


def test_a_name_that_is_imported_is_kept_where_it_can_be(tmp_path, monkeypatch):
    write(tmp_path, {"w.zip": zipped({"a.py": "import aux", "aux.py": ""})})
    monkeypatch.setattr(archives, "sys", type("sys", (), {"platform": "linux"}))
    assert files_of(tmp_path / "w.zip") == {"w": ["a.py", "aux.py"]}
    archives.sys.platform = "win32"
    [work] = read_class(tmp_path / "w.zip", None, []).works
    assert [*work.files] == ["a.py", "_aux.py"] and "on Linux" in work.notes[0]


def test_a_bad_tar_costs_only_its_owner(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)
    files = {"a.tgz": tarred({"x.bin": bytes(2 * 10**6)}), "b.tar.gz": "text", "c.py": ""}
    large, damaged, good = read_class(write(tmp_path, files), None, []).works
    assert "too large" in large.notes[0] and "could not be read" in damaged.notes[0] and good.files


@pytest.mark.parametrize("what", ["Canvas, a ninth upload", "A tar archive"])
def test_a_case_earns_full_marks(what, tmp_path):
    task = "import coastguard as cg\nquestions = [cg.SearchQuestion('breadth_first', 'BF', 2)]"
    write(tmp_path, {"class.zip": zipped(contents(CASES[what])), "task.py": task})
    report = cg.grade(tmp_path / "class.zip", tmp_path / "task.py", tmp_path / "out", trusted=True)
    assert report.table.total.tolist() == [2, 2]
