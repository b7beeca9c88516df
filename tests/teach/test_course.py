"""A lecturer's own edition of the course, and a student's progress through it."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import coastguard as cg
from coastguard.cli import main
from coastguard.teach.course import LESSONS, Course
from coastguard.teach.lessons import page_to_open
from tests.teach.grading.support import write

TWO, FOUR, THEIRS = "02_breadth_first.ipynb", "04_iterative_deepening.ipynb", "3 my maze.ipynb"


def text_of(notebook):
    return "\n".join(cell.source for cell in nbformat.reads(notebook.decode(), 4).cells)


@pytest.fixture
def folder(tmp_path):
    cells = [
        new_markdown_cell(
            "# Mazes | more\n**Why walls?** ![](pictures/a%20b.png) See [A\\*](07_a_star.ipynb)."
        ),
        new_code_cell("import os, checks\ncg.exercise('walls', ...)"),
    ]
    files = {
        THEIRS: nbformat.writes(new_notebook(cells=cells)),
        "course.toml": '\ufefftitle = "Search <b>101"\r\nname = "Dr Ö"',
        "checks.py": "from helper import x",
        "helper.py": "x = open('maze.txt')",
        **dict.fromkeys(["maze.txt", "pictures/a b.png", "solutions/walls.py"], b"\xff"),
        **dict.fromkeys(["exam.py", "marks/marks.csv", "solutions/beat_greedy.py"], "private"),
    }
    write(folder := tmp_path / "mine", files)
    for name in (TWO, FOUR):
        shutil.copy(LESSONS / name, folder)
    return folder


def test_the_contents_and_links_follow_the_folder(folder):
    files = Course(folder).files()
    assert list(files)[:4] == ["index.ipynb", TWO, THEIRS, FOUR]
    index, two, theirs, four = map(text_of, list(files.values())[:4])
    assert index.startswith("# Search &#60;b&#62;101\n\nDr Ö\n") and index.count(".ipynb)") == 3
    assert "| 3 | [Mazes \\| more](3%20my%20maze.ipynb) | Why walls? |" in index
    assert "Next: [Mazes \\| more](3%20my%20maze.ipynb)." in two and "Next:" not in four
    assert theirs.endswith(f"Next: [Iterative deepening]({FOUR}).") and "See A\\*." in theirs


def test_only_what_the_lessons_use_is_given_out(folder):
    used = {"checks.py", "helper.py", "maze.txt", "pictures/a b.png"}
    assert set(list(Course(folder).files(solutions=False))[4:]) == used
    assert set(list(Course(folder).files())[4:]) == used | {"solutions/walls.py"}


@pytest.mark.parametrize("code", ["cg.exam(['BF'], 3)", "final.save_keys('keys.pdf')"])
def test_a_notebook_that_holds_an_exam_is_not_given_out(code, folder):
    write(folder, {"final.ipynb": nbformat.writes(new_notebook(cells=[new_code_cell(code)]))})
    with pytest.raises(ValueError, match=r"final\.ipynb calls .* move this one out"):
        Course(folder).files()


def test_our_whole_folder_as_a_lecturers_keeps_its_lessons():
    ours, theirs = Course().files(), Course(LESSONS).files()
    assert list(ours) == list(theirs)[: len(Course().lessons) + 1] + sorted(
        list(theirs)[len(Course().lessons) + 1 :]
    )
    assert all(text_of(ours[name]) == text_of(theirs[name]) for name in Course().lessons)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("title = Search", "line 1"),
        ("titel = 'x'", "'titel' is not one of"),
        ("files = ['../*']", "inside the folder"),
        ("files = ['none.txt']", "no file fits"),
        ("version = 2", "upgrade"),
    ],
)
def test_a_slip_in_the_settings_is_named(settings, words, folder):
    with pytest.raises(ValueError, match=words):
        Course(write(folder, {"course.toml": settings})).files()


def test_lab_never_puts_back_what_the_lecturer_removed(folder, tmp_path):
    copy, before = tmp_path / "copy", sorted(folder.rglob("*"))
    for words in ([copy, f"--lessons={folder}"], [copy], [folder]):
        assert main(["lab", *map(str, words), "--copy-only"]) == 0
        assert {path.name for path in copy.glob("*.ipynb")} == {"index.ipynb", TWO, THEIRS, FOUR}
    assert sorted(folder.rglob("*")) == before
    write(folder, {"maze.txt": b"\xfe"})
    assert main(["lab", str(copy), "--copy-only"]) == 0
    assert (copy / "maze.txt").read_bytes() == b"\xfe"


def test_a_student_comes_back_to_where_they_left_off(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cg.exercise("deepening_count", 15)
    assert not (tmp_path / "progress.json").exists()
    main(["lab", "copy", "--lessons", str(folder), "--copy-only"])
    monkeypatch.chdir(copy := tmp_path / "copy")
    assert page_to_open(copy) == TWO
    cg.exercise("deepening_count", 15)
    assert page_to_open(copy) == FOUR and not cg.progress().done
    monkeypatch.setattr("coastguard.learn.exercises.tool.OWN_CHECKS", {})
    cg.exercise_check(walls)
    assert cg.exercise("walls", 4) and not cg.exercise("walls", 5)
    assert cg.progress().done == {"walls"} and page_to_open(copy) == FOUR  # the next lesson
    shown = json.loads((copy / "index.ipynb").read_bytes())["cells"][-1]["outputs"][0]["data"]
    assert "✓ `walls`" in shown["text/markdown"]
    (copy / "progress.json").write_text(newer := '{"version": 2, "done": {}}')
    assert cg.exercise("walls", 4) and (copy / "progress.json").read_text() == newer


def walls(answer):
    return answer == 4
