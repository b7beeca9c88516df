import pytest

from coastguard.teach.grading.running.statements import Source
from tests.teach.grading.sample_class import notebook


def read(folder, *cells):
    (path := folder / "work.ipynb").write_text(notebook(*cells), encoding="utf-8")
    source, names = Source(path), {}
    for statement in source.statements:
        exec(statement.code, names)
    return source, names


@pytest.mark.parametrize(
    ("cell", "x"),
    [
        ("%time x = 1", 1),
        ("x = %time 1 + 1", 2),
        ("%matplotlib inline\nx = (7\n% 4)", 3),
        ("!pip install a \\\n  b\nx = 4", 4),
        ('%pwd\nx = """\n%%%\n% P"""', "\n%%%\n% P"),
        ("\n%%time\n!ls\nx = 5", 5),
        ("x = 6\nif x:\n\t!ls\nlen?\na, b = !ls", 6),
        ("    x = 7\n    %who", 7),
    ],
)
def test_magics_are_left_out_and_the_python_is_kept(cell, x, tmp_path):
    source, names = read(tmp_path, cell, "%%bash\nx=0")
    assert names["x"] == x and not source.broken


@pytest.mark.parametrize("mistake", ["def f(:", "x = '''", "x = 1)", "if x:\n    a\n  b"])
def test_a_syntax_error_beside_a_magic_spoils_only_itself(mistake, tmp_path):
    source, names = read(tmp_path, f"%pwd\ny = 1\n{mistake}", "z = 2")
    assert (names["y"], names["z"]) == (1, 2) and source.broken


def test_lines_keep_their_numbers(tmp_path):
    source, _ = read(tmp_path, "\n\n%%time\n\n%pwd\nx = = 1")
    assert source.broken[0].error.lineno == 6


def test_a_written_module_can_be_imported(tmp_path):
    read(tmp_path, "%%writefile mine.py\nx = 1")
    assert (tmp_path / "mine.py").read_text(encoding="utf-8").strip() == "x = 1"
