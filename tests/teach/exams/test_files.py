import base64
import html
import io
import re
import shutil
import subprocess
from xml.etree import ElementTree

import matplotlib
import networkx as nx
import pytest
from PIL import Image

import coastguard as cg
from coastguard.teach.exams.papers import fonts
from coastguard.worlds.graph import GraphProblem, romania
from tests import by_hand
from tests.support import lacking, python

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
    cover = {"course": "AI", "duration": 90, "instructions": "No notes.", "marks": [5, 10, 10, 2.5]}
    exam = cg.exam(KINDS, [NAME, 2], 3, title="Final & last", **cover)
    exam.save(tmp_path / f"papers{kind}")
    exam.save_keys(tmp_path / f"keys{kind}", NAME)
    papers, keys = pages(tmp_path / f"papers{kind}"), pages(tmp_path / f"keys{kind}")
    assert (len(papers), len(keys)) == (12, 4)
    assert all(f"Student 2 · Page {n} of 6" in page for n, page in enumerate(papers[6:], 1))
    for words in "Course: AI", "90 minutes", "Student number", "No notes.", "Total 27.5":
        assert words in papers[0]
    assert "(2.5 marks)" in papers[4] and "rough work" in papers[5]
    for paper, page, key in zip(papers[1:], keys, exam.keys(NAME), strict=False):
        assert all(
            f"Final & last · {NAME} · Paper 1" in each.replace("’", "'") for each in (paper, page)
        )
        label, answer = list(key.attrs.items())[-1]
        assert f"{label}: {answer}." in page and f"{label}: {answer}" not in paper
    for row in exam.keys(NAME)[1].to_numpy():
        assert " ".join(map(str, row)) in keys[1] and " ".join(map(str, row)) not in papers[2]


def test_latex_takes_any_script_and_any_node_name(tmp_path):
    letters = "".join(map(chr, range(0xA1, 0x180)))
    names = ["Nguyễn Thị Hương", "Дарья", *re.findall(".{1,40}", letters)]
    names.append("María de los Ángeles Fernández de Córdoba y Álvarez de Toledo " + "Ж" * 30)
    if matplotlib.__version_info__ >= (3, 11):
        names.append("محمد علي")
    cg.exam(["minimax"], names, 0).save(tmp_path / "names.tex")
    assert len(pages(tmp_path / "names.tex")) == 2 * len(names)
    states = ["[a]", "50%", "x_1", r"\end", "Αθήνα", "*"]
    sheet = cg.worksheet(GraphProblem(nx.path_graph(states), "[a]", "*"), "UC", graph=False)
    sheet.save_key(tmp_path / "key.tex")
    assert r"Plan: 50%, x_1, \end," in pages(tmp_path / "key.tex")[-1]


@pytest.mark.parametrize("kind", [".pdf", ".tex"])
def test_a_name_that_no_font_has_is_refused(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(fonts, "findSystemFonts", list)
    with pytest.raises(ValueError, match=r"李.*fonts-noto-cjk"):
        cg.exam(["minimax"], ["Ada", "李"]).save(tmp_path / f"papers{kind}")
    assert not list(tmp_path.iterdir())


def test_a_name_is_drawn_in_a_font_that_has_it(monkeypatch):
    """matplotlib's own STIX font has Japanese の, and the usual font doesn't."""
    stix = f"{matplotlib.get_data_path()}/fonts/ttf/STIXGeneral.ttf"
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: [stix])
    canvas = fonts.Printed()
    canvas.clear(100, 20)
    canvas.text((0, 10), "Ada の", align=0)
    typed, drawn = canvas.marks
    assert typed.text == "Ada" and len(drawn.shape.points) > 20  # a box has 10


def test_letters_that_join_are_refused_where_they_would_be_set_wrongly(tmp_path, monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10), raising=False)
    with pytest.raises(ValueError, match=r"install matplotlib 3\.11"):
        cg.exam(["minimax"], ["किरण"]).save(tmp_path / "papers.pdf")


@pytest.mark.parametrize("kind", [".pdf", ".tex", ".html"])
def test_the_seed_is_in_the_keys_and_a_new_exam_replaces_no_file(tmp_path, kind):
    first, rerun = cg.exam(["minimax"], 1), cg.exam(["minimax"], 1)
    read = {".pdf": lambda path: " ".join(pages(path))}.get(kind, lambda p: p.read_text("utf-8"))
    for name in "save", "save_keys":
        path = tmp_path / f"{name}{kind}"
        getattr(first, name)(path)
        assert (str(first.seed) in read(path)) == (name == "save_keys")
        before = {each: each.read_bytes() for each in tmp_path.iterdir()}
        with pytest.raises(FileExistsError, match="overwrite=True"):
            getattr(rerun, name)(path)
        assert before == {each: each.read_bytes() for each in tmp_path.iterdir()}
    rerun.save_keys(path, overwrite=True)
    assert str(rerun.seed) in read(path)


def test_the_same_exam_can_be_saved_again_on_another_day(tmp_path):
    code = f"""import coastguard as cg
for kind in "pdf", "tex", "html", "xml":
    cg.exam(["UC"], ["Ada"], 7).save({str(tmp_path / "a.")!r} + kind)"""
    exec(code)
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    python(code, PYTHONHASHSEED="7")
    assert before == {each: each.read_bytes() for each in tmp_path.iterdir()}
    with pytest.raises(FileExistsError):
        cg.exam(["UC"], ["Ada"]).save(tmp_path / "a.xml")


def test_compact_keys_hold_every_step_and_say_who_has_which_version(tmp_path):
    exam = cg.exam(["minimax"], 6, versions=4)
    exam.save_keys(tmp_path / "keys.pdf", compact=True, size="letter")
    who, table = pages(tmp_path / "keys.pdf")
    assert "Student 6 Version 2" in who and f"Seed {exam.seed}" in table
    steps = [f"{r.Node} ({r.Value})" for n in range(1, 5) for r in exam.keys(n)[0].itertuples()]
    assert re.findall(r"[A-K] \(\d+\)", table) == steps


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


def fits(pattern, answer):
    return re.fullmatch(".*".join(map(re.escape, pattern.split("*"))), answer.strip(), re.I)


def marks(text, answers):
    """Marks a cloze by the rules in Moodle's manual: whether each answer is accepted."""
    gaps = re.findall(r"\{1:([A-Z]+):(.*?)\}", text)
    assert len(gaps) + text.count("{0:") == text.count("{") == text.count("}")
    accepted = []
    for (kind, body), answer in zip(gaps, answers, strict=True):
        assert not set(body) & set("#\\")  # these would mean feedback, or an escape
        options = html.unescape(body).split("~")
        right = [option[1:] for option in options if option.startswith("=")]
        if kind == "NUMERICAL":
            value, tolerance = map(float, right[0].split(":"))
            accepted.append(abs(float(answer) - value) <= tolerance)
        elif kind == "SHORTANSWER":
            first = (o for o in options if fits(re.sub("^(=|%0%)", "", o), answer))
            accepted.append(next(first, "").startswith("="))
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
        return [cell for row in rows for cell in row] + [len(rows), rows[-1][3], move]
    rows, path = by_hand.trace(problem, kind[:2], graph="tree" not in kind)
    cells = [cell for row in rows for cell in row[:-1]]
    if "tree" in kind:
        del cells[1 :: len(rows[0]) - 1]  # the paths
    return [
        *cells,
        len(rows),
        " -> ".join(path).lower(),
        nx.path_weight(problem.graph, path, "weight"),
    ]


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
            wrong = [each + 1 if isinstance(each, int) else f"{each}z" for each in right]
            assert not any(marks(text, wrong))


def test_moodle_hides_the_answers_length_and_takes_any_spelling_of_a_plan(tmp_path):
    exam = cg.exam(["GR"], 5, 3)
    exam.save(tmp_path / "quiz.xml")
    quiz = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    assert not quiz.findall(".//generalfeedback")
    assert len({len(exam.keys(each)[0]) for each in exam.students}) == 2
    seen = set()
    for student, cloze in zip(exam.students, quiz[1:], strict=True):
        text = cloze.findtext("questiontext/text")
        boxes = re.findall(r"\{\d:(?:NUMERICAL|SHORTANSWER):(.*?)\}", text)
        widths = (max(len(re.sub("^=|%0%|:0$", "", o)) for o in box.split("~")) for box in boxes)
        seen.add((text.count("<tr>"), text.count("MULTICHOICE"), *widths))
        gap, plan = re.search(r"Plan: (\{.*?\})", text)[1], exam.keys(student)[0].attrs["Plan"]
        usual = ", ".join(plan)
        right = [
            f"{usual}.",
            f"[{usual}]",
            "; ".join(plan),
            f"S,{usual}",
            "  ".join(plan),
            str(plan),
        ]
        wrong = [plan[1:], plan[:-1], plan[::-1], [*plan, "S"], [plan[0], *plan], ["S", "S", *plan]]
        wrong += [[plan[0], extra, *plan[1:]] for extra in "ABCDEFGHJKLSZ"]
        assert all(marks(gap, [each])[0] for each in right)
        assert not any(marks(gap, [", ".join(each)])[0] for each in wrong)
    assert len(seen) == 1


def test_moodle_takes_a_worksheet_once_or_says_why_not(tmp_path):
    cg.exam([cg.worksheet(romania())], 3).save(tmp_path / "quiz.xml")
    _, cloze = ElementTree.parse(tmp_path / "quiz.xml").getroot()
    gap = re.search(r"Plan: (\{.*?\})", cloze.findtext("questiontext/text"))[1]
    typed = "Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest"
    assert marks(gap * 2, [typed, "Sibiu, Fagaras, Bucharest"]) == [True, False]
    odd = cg.worksheet(GraphProblem(nx.path_graph(["a~b", "c"]), "a~b", "c"), "UC")
    with pytest.raises(ValueError, match=r"Moodle can't mark.*a~b"):
        cg.exam([odd], 1).save(tmp_path / "odd.xml")
