import base64
import html
import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest
from PIL import Image

import coastguard as cg
from coastguard.worlds.graph import GraphProblem, romania
from tests import by_hand
from tests.support import lacking

KINDS = ["AS tree", "ID", "alpha-beta", "heuristic"]
NAME = r"Zoë O'Neil--Łuk & 50% <b>_x_ #1 \input{x} $y$ ~^"


def pages(path):
    """The text of each page, with single spaces. LaTeX is compiled first."""
    for program in ["pdftotext", "pdflatex"][: 1 + (path.suffix == ".tex")]:
        if not shutil.which(program):
            lacking(f"no {program} on PATH")
    if path.suffix == ".tex":
        command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", path.name]
        run = subprocess.run(command, cwd=path.parent, capture_output=True, errors="replace")
        assert run.returncode == 0 and "Overfull" not in run.stdout, run.stdout
    text = subprocess.check_output(["pdftotext", "-layout", path.with_suffix(".pdf"), "-"])
    return [" ".join(page.split()) for page in text.decode().split("\f")[:-1]]


@pytest.mark.parametrize("kind", [".pdf", ".tex"])
def test_a_question_fills_one_page_and_only_its_key_has_the_answer(tmp_path, kind):
    exam = cg.exam(KINDS, [NAME, 2], 3, title="Final & last")
    exam.save(tmp_path / f"papers{kind}")
    exam.save_keys(tmp_path / f"keys{kind}", NAME)
    papers, keys = pages(tmp_path / f"papers{kind}"), pages(tmp_path / f"keys{kind}")
    assert (len(papers), len(keys)) == (8, 4)
    assert all("Student 2 · Name:" in page for page in papers[4:])
    for paper, page, key in zip(papers, keys, exam.keys(NAME), strict=False):
        assert all(
            f"Final & last · {NAME} · Paper 1" in each.replace("’", "'") for each in (paper, page)
        )
        label, answer = list(key.attrs.items())[-1]
        assert f"{label}: {answer}." in page and f"{label}: {answer}" not in paper
    for row in exam.keys(NAME)[1].to_numpy():
        assert " ".join(map(str, row)) in keys[1] and " ".join(map(str, row)) not in papers[1]


@pytest.mark.filterwarnings("ignore:.*can't show")  # Arabic, before matplotlib 3.11
def test_latex_takes_any_script_and_any_node_name(tmp_path):
    letters = "".join(map(chr, range(0xA1, 0x180)))
    names = ["Nguyễn Thị Hương", "محمد علي", "Дарья", *re.findall(".{1,40}", letters)]
    names.append("María de los Ángeles Fernández de Córdoba y Álvarez de Toledo " + "Ж" * 30)
    cg.exam(["minimax"], names).save(tmp_path / "names.tex")
    assert len(pages(tmp_path / "names.tex")) == len(names)
    states = ["[a]", "50%", "x_1", r"\end", "Αθήνα", "*"]
    sheet = cg.worksheet(GraphProblem(nx.path_graph(states), "[a]", "*"), "UC", graph=False)
    sheet.save_key(tmp_path / "key.tex")
    assert r"Plan: 50%, x_1, \end," in pages(tmp_path / "key.tex")[-1]


def test_letters_that_the_font_lacks_are_reported(tmp_path):
    with pytest.warns(UserWarning, match="can't show 王.*html"):
        cg.exam(["minimax"], ["王"]).save(tmp_path / "papers.tex")


@pytest.mark.parametrize("kind", [".pdf", ".tex"])
def test_a_long_table_goes_on_to_the_next_page_with_its_heading(tmp_path, kind):
    sheet = cg.worksheet(algorithm="ID", nodes=12)
    sheet.save_key(tmp_path / f"key{kind}")
    first, second = pages(tmp_path / f"key{kind}")
    assert "Frontier afterwards" in second
    assert all(" ".join(map(str, row)) in f"{first} {second}" for row in sheet.key.to_numpy())


def test_html_keeps_names_as_text_and_the_key_apart(tmp_path):
    cg.exam(["BF"], [NAME]).save(tmp_path / "papers.html")
    page = (tmp_path / "papers.html").read_text(encoding="utf-8")
    assert "<b>" not in page and NAME in html.unescape(page)
    sheet = cg.worksheet(romania())
    sheet.save(tmp_path / "sheet.html")
    sheet.save_key(tmp_path / "key.html")
    assert "Cost: 418" in (tmp_path / "key.html").read_text(encoding="utf-8")
    words = re.sub("<img.*?>", "", (tmp_path / "sheet.html").read_text(encoding="utf-8"))
    assert "Cost: _" in words and "418" not in words


@pytest.mark.parametrize(("name", "student"), [("a.docx", 1), ("no/a.pdf", 1), ("a.tex", 2)])
def test_a_bad_request_writes_nothing(tmp_path, name, student):
    with pytest.raises(ValueError):
        cg.exam(["minimax"], 1).save(tmp_path / name, student)
    assert not list(tmp_path.iterdir())


def marks(text, answers):
    """Marks a cloze by the rules in Moodle's manual: whether each answer is accepted."""
    gaps = re.findall(r"\{1:([A-Z]+):(.*?)\}", text)
    assert len(gaps) == text.count("{") == text.count("}")
    accepted = []
    for (kind, body), answer in zip(gaps, answers, strict=True):
        assert not set(body) & set("#*%\\")  # these would mean feedback, anything, or part marks
        options = html.unescape(body).split("~")
        right = [option[1:] for option in options if option.startswith("=")]
        if kind == "NUMERICAL":
            value, tolerance = map(float, right[0].split(":"))
            accepted.append(abs(float(answer) - value) <= tolerance)
        elif kind == "SHORTANSWER":
            accepted.append(answer.lower() in map(str.lower, right))
        else:
            assert (
                kind == "MULTICHOICE" and len(right) == 1 and len(set(options)) == len(options) > 1
            )
            accepted.append(str(answer).replace("inf", "∞") == right[0])
    return accepted


def answers_by_hand(kind, problem):
    if kind == "heuristic":
        rows = by_hand.heuristic(problem)
        verdicts = all(row[3] == "yes" for row in rows), all(row[4] == "none" for row in rows)
        return [cell for row in rows for cell in row[2:]] + [["no", "yes"][v] for v in verdicts]
    if kind == "alpha-beta":
        rows, move = by_hand.game(problem.subtree(""), prune=True)
        return [cell for row in rows for cell in row] + [rows[-1][3], move]
    rows, path = by_hand.trace(problem, kind[:2], graph="tree" not in kind)
    cells = [cell for row in rows for cell in row[:-1]]
    if "tree" in kind:
        del cells[1 :: len(rows[0]) - 1]  # the paths
    return [*cells, " -> ".join(path).lower(), nx.path_weight(problem.graph, path, "weight")]


def test_moodle_gives_full_marks_to_right_answers_and_none_to_wrong_ones(tmp_path):
    exam = cg.exam(KINDS, [NAME, "Ada", "Alan"], 3, title="AI/ML")
    exam.save(tmp_path / "quiz.xml")
    assert (tmp_path / "quiz.xml").read_bytes().startswith(b"<?xml")
    quiz = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    assert quiz.tag == "quiz"
    assert [each.get("type") for each in quiz] == ["category", "cloze", "cloze", "cloze"] * 4
    assert quiz[0].findtext("category/text") == "$course$/top/AI//ML/Question 1: A* search"
    assert quiz[1].findtext("name/text") == f"Question 1: {NAME}"
    for number, kind in enumerate(KINDS):
        for place, student in enumerate(exam.students):
            body = quiz[4 * number + 1 + place].find("questiontext")
            text, file = body.findtext("text"), body.find("file")
            assert body.get("format") == "html" and f"@@PLUGINFILE@@/{file.get('name')}" in text
            assert Image.open(io.BytesIO(base64.b64decode(file.text))).format == "PNG"
            assert not re.search(r"\([nyh]\)", text)  # Moodle's emoticons
            right = answers_by_hand(kind, exam.problems(student)[number])
            assert all(marks(text, right))
            wrong = [each + 1 if isinstance(each, int) else f"{each}?" for each in right]
            assert not any(marks(text, wrong))
