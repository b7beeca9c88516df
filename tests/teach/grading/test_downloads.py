"""Who handed in what. No code is run here."""

import os
import struct
import sys
from pathlib import PurePosixPath
from zipfile import ZIP_BZIP2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coastguard.teach.grading import archives
from coastguard.teach.grading.downloads import read_class
from tests.teach.grading.support import write, zipped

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
        {f"task_2_{n}_a.py": "" for n in (101, 102, 103)},
        {f"task_2_{n}_a": [f"task_2_{n}_a.py"] for n in (101, 102, 103)},
    ),
}


def files_of(path):
    return {work.student: sorted(work.files) for work in read_class(path, None, []).works}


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
        read_class(write(tmp_path, {"bad.zip": "text"}) / name, None, []).works
