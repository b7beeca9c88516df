"""Corrected lessons reach a student, and nothing of theirs is lost."""

from unittest.mock import patch

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from coastguard.cli import main
from coastguard.teach import lessons as _lessons
from tests.test_released_lessons import RELEASED

LESSON, SOLUTION = "00_tour.ipynb", "solutions/nobody_dies.py"


def write(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    is_notebook = path.suffix == ".ipynb"
    text = nbformat.writes(new_notebook(cells=[new_code_cell(code)])) if is_notebook else code
    path.write_text(text, encoding="utf-8")


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setattr("coastguard.teach.course.LESSONS", tmp_path / "course")
    for name in (LESSON, SOLUTION):
        write(tmp_path / "course" / name, "first = 1\n")
    return tmp_path / "course"


@pytest.fixture
def mine(course, tmp_path):
    assert update(tmp_path / "mine") == ""
    return tmp_path / "mine"


def update(folder):
    return "\n".join(_lessons.copy_lessons(folder))


def test_running_a_lesson_is_no_change(course, mine):
    notebook = nbformat.read(mine / LESSON, 4)
    notebook.cells[0].update(execution_count=7, outputs=[new_output("stream", text="my output")])
    notebook.cells.append(new_code_cell(""))
    nbformat.write(notebook, mine / LESSON)
    assert update(mine) == "" and "my output" in (mine / LESSON).read_text()
    for code in ("second = 2\n", "third = 3\n"):
        for name in (LESSON, SOLUTION):
            write(course / name, code)
        assert update(mine).count("is refreshed") == 2
        assert all(code[:9] in (mine / name).read_text() for name in (LESSON, SOLUTION))


@pytest.mark.parametrize("name", [LESSON, SOLUTION])
def test_a_changed_copy_gets_each_new_edition_beside_it_once(course, mine, name):
    copy = mine / name
    write(copy, "my work")
    assert update(mine) == ""
    write(course / name, "second")
    beside = copy.with_stem(f"{copy.stem}_new")
    assert beside.name in update(mine) and "second" in beside.read_text()
    write(beside, "more of my work")
    assert update(mine) == ""
    write(course / name, "third")
    third = copy.with_stem(f"{copy.stem}_new_2")
    assert third.name in update(mine) and "third" in third.read_text()
    third.unlink()
    assert update(mine) == "" and not third.exists()
    assert "my work" in copy.read_text() and "more of my work" in beside.read_text()


@pytest.mark.parametrize("name", [LESSON, SOLUTION])
@pytest.mark.parametrize("length", [0, 5])
def test_a_copy_that_was_cut_short_is_mended(course, mine, name, length):
    whole = (course / name).read_bytes()
    (mine / name).write_bytes(whole[:length])
    assert "mended" in update(mine) and (mine / name).read_bytes() == whole


def test_the_remains_of_a_students_own_notebook_are_kept(course, mine):
    write(mine / LESSON, "my work")
    (mine / LESSON).write_bytes(remains := (mine / LESSON).read_bytes()[:-9])
    assert "00_tour_damaged.txt" in update(mine)
    assert (mine / "00_tour_damaged.txt").read_bytes() == remains
    assert (mine / LESSON).read_bytes() == (course / LESSON).read_bytes()


def test_a_copy_from_the_first_release_is_refreshed(course, tmp_path):
    write(tmp_path / "old" / SOLUTION, RELEASED["solutions"]["nobody_dies"])
    assert "is refreshed" in update(tmp_path / "old")


def test_the_solutions_can_be_left_out(course, tmp_path):
    folder = tmp_path / "handout"
    assert main(["lab", "--no-solutions", str(folder), "--copy-only"]) == 0
    assert (folder / LESSON).exists() and not (folder / "solutions").exists()


def test_a_damaged_record_loses_nothing_and_a_newer_one_is_refused(mine):
    write(mine / LESSON, "my work")
    (mine / ".coastguard.json").write_text('{"vers')
    assert "is kept" in update(mine) and "my work" in (mine / LESSON).read_text()
    (mine / ".coastguard.json").write_text('{"version": 2}')
    with pytest.raises(ValueError, match="newer coastguard"):
        update(mine)


@pytest.mark.parametrize(
    ("before", "folder", "after"),
    [
        (["--port", "8899"], [], []),
        (["--port", "8899"], ["mine"], ["--ip", "127.0.0.1"]),
        (["--no-browser"], ["mine"], ["--ServerApp.port", "8899"]),
        (["-y", "--port=8899"], ["mine"], []),
        (["--browser=firefox %s"], [], []),
    ],
)
def test_an_options_value_is_not_the_folder(before, folder, after, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with patch("jupyterlab.labapp.LabApp.launch_instance") as launch:
        assert main(["lab", *before, *folder, *after]) == 0
    assert [path.name for path in tmp_path.iterdir()] == (folder or ["coastguard-lessons"])
    assert launch.call_args.args[0][-len(before + after) :] == before + after
