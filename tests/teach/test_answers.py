import csv
import io
import random
import zipfile

import openpyxl
import pandas as pd
import pytest

import coastguard as cg
from coastguard.cli import main
from coastguard.teach.answers import promises
from coastguard.teach.answers.delimited import from_text
from tests.support import CASES, TINY

BEST = "right,pickup,retrieve,right,drop;1;1;9"
SLOW = "down,right,up,pickup,retrieve,right,drop;3;1;9"


@pytest.fixture
def marked(tmp_path, threads):
    def marked(text, **options):
        (tmp_path / "class.csv").write_bytes(text.encode())
        return cg.mark(tmp_path / "class.csv", executor=threads, **options)

    return marked


def test_a_report_with_no_good_row_still_draws(marked):
    assert "Line 2" in marked("grid,answer\nx,y")._repr_html_()


@pytest.mark.parametrize(
    "text",
    [
        'id,grid,answer\n007,"{0}","{1}"\n008,"{0}","{2}"\n',
        '\ufeffid, Grid String ,ANSWER\r\n\r\n007, "{0}", "{1}"\r\n,,\r\n008,"{0}","{2}"',
        'Week 3\n\nid;grid;answer\n007;"{0}";"{1}"\n008;"{0}";"{2}"\n',
        "id\tgrid\tanswer\n007\t{0}\t{1}\n008\t{0}\t{2}\n",
        "id,grid,answer,note\n007,{0},{1},\n008,{0},{2},late\n",
        "id;grid;answer\n007;{0};{1}\n008;{0};{2}\n",
        "answer,id,grid\n{1},007,{0}\n{2},008,{0}\n",
        'id,grid,answer,,\n007,{0},"{1}",,\n008,"{0}",{2},,\n',
    ],
)
def test_class_files_as_people_save_them(marked, text):
    table = marked(text.format(TINY, BEST, SLOW)).table
    assert table[["id", "verdict", "deaths", "best_deaths"]].to_numpy().tolist() == [
        ["007", "optimal", 1, 1],
        ["008", "not optimal", 3, 1],
    ]


def test_bad_rows_are_reported_by_line(marked):
    good = f'"{TINY}","{BEST}"'
    lines = ["id,grid,answer", f'"two\nlines",{good}', "", f'a,"{TINY}', f"b,{good}", "c,1,2,3"]
    report = marked("\n".join([*lines, f'd,"{TINY}"', f'e,"{TINY}",left;0;0;0']))
    assert report.table.verdict.to_dict() == {
        **{2: "optimal", 5: "unreadable", 6: "optimal"},
        **{7: "unreadable", 8: "unreadable", 9: "rejected"},
    }
    assert "Line 5: the row" in repr(report) and "Line 8: the answer is empty" in repr(report)
    assert report.table.id.tolist() == ["two\nlines", *"abcde"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no header"), ("grid,answer", "no rows"), ("grid,Grid,answer", "twice")],
)
def test_unusable_files_are_refused(marked, text, cause):
    with pytest.raises(ValueError, match=cause):
        marked(text)


def test_each_grid_is_solved_once(monkeypatch, threads):
    calls, optimal = [], promises.optimal
    monkeypatch.setattr(promises, "optimal", lambda p, **k: calls.append(p) or optimal(p, **k))
    frame = pd.DataFrame({"Grid": [TINY, TINY[:-1], TINY], "Answer": [BEST, SLOW, None]})
    table = cg.mark(frame, executor=threads).table
    assert table.verdict.tolist() == ["optimal", "not optimal", "unreadable"]
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("class.xlsx", "utf-8"),
        ("commas.csv", "utf-8"),
        ("semicolons_cp1252.csv", "cp1252"),
        ("tabs_utf16.csv", "utf-16"),
    ],
)
def test_files_that_libreoffice_saved(name, encoding, threads):
    table = cg.mark(CASES / "marking" / name, encoding=encoding, executor=threads).table
    assert table[["Student", "Group", "verdict"]].to_numpy().tolist() == [
        ["007", "1", "optimal"],
        ["Zoë", "2", "shortest"],
        ["s3", "1", "not shortest"],
        ["s4", "2", "legal"],
        ["s5", "1", "not optimal"],
        ["s6", "2", "rejected"],
        ["s7", "1", "unreadable"],
    ]
    assert table["column 6"].dropna().tolist() == ['late, but "excused"', "two\nlines", "ill"]
    assert table[["actions", "best_actions"]].iloc[2].tolist() == [7, 5]


def test_a_strategy_that_is_missing_or_unknown_is_not_guessed(marked):
    rows = "".join(f"{TINY}|{SLOW}|{each}\n" for each in ("DF", "", "magic"))
    table = marked(f"grid|answer|Algorithm used\n{rows}").table
    assert table.verdict.tolist() == ["legal", "unreadable", "unreadable"]
    assert "empty" in table.note[3] and "'magic' is unknown" in table.note[4]
    essay = f"grid|answer|Explain your strategy\n{TINY}|{SLOW}|I tried hard\n"
    assert 'strategy_column=""' in repr(marked(essay))
    assert marked(essay, strategy_column="").table.verdict.tolist() == ["not optimal"]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("grid", [TINY, f'"{TINY}"'])
@pytest.mark.parametrize("answer", [BEST, f'"{BEST}"', f'"{BEST}" ', f"«{BEST}»"])
def test_a_remark_is_never_part_of_an_answer(delimiter, grid, answer):
    lines = [["id", "grid", "answer", "group"], ["a", grid, answer, "7", "late"]]
    (row,) = from_text("\n".join(map(delimiter.join, lines)), {})
    assert (row.grid, row.answer.strip("«»")) == (TINY, BEST)
    assert row.others == {"id": "a", "group": "7", "column 5": "late"}


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_stray_quotes_lose_nobody(delimiter):
    rng = random.Random(0)
    for _ in range(60):
        rows = [[name, TINY, BEST] for name in "abcd"]
        first, last = sorted(rng.sample(range(4), 2))
        opens, closes = rng.randrange(3), rng.randrange(3)
        rows[first][opens] = f'"{rows[first][opens]}'
        rows[last][closes] += '"'
        text = "\n".join(map(delimiter.join, [["id", "grid", "answer"], *rows]))
        read = [(r.others["id"].strip('"'), r.grid, r.answer) for r in from_text(text, {})]
        assert read == [(name, TINY, BEST) for name in "abcd"], text


def test_a_stray_quote_does_not_swallow_a_student_with_no_grid():
    text = f'id\tgrid\tanswer\na\t{TINY}\t"{BEST}\nb\t?\tno idea"\n'
    assert [row.others["id"] for row in from_text(text, {})] == ["a", "b"]


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_what_the_csv_module_writes_is_read_back(delimiter):
    rng, file = random.Random(1), io.StringIO()
    texts = ["".join(rng.choices('ab ,;"\n', k=8)) for _ in range(600)]
    rows = [[a, TINY, BEST, b] for a, b in zip(texts[::2], texts[1::2], strict=True)]
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows([["id", "grid", "answer", "remark"], *rows])
    read = from_text(file.getvalue(), {})
    assert [[r.others["id"], r.grid, r.answer, r.others["remark"]] for r in read] == [
        [cell.strip() for cell in row] for row in rows
    ]


def test_a_very_long_answer_keeps_its_name(marked):
    long, too_long = ("up," * count + "up;0;0;0" for count in (48_000, 80_000))
    rows = [f'"{TINY}","{long}",a', f'"{TINY}","{too_long}",b', f"{TINY},{long},c"]
    table = marked("\n".join(["grid,answer,id", *rows])).table
    assert table[["id", "verdict"]].to_numpy().tolist() == [
        ["a", "rejected"],
        ["b", "unreadable"],
        ["c", "unreadable"],
    ]


@pytest.mark.parametrize(
    ("headings", "options"),
    [
        ("Name|Your grid|Answer for your grid", {}),
        ('Name|"Grid\nstring"|Q2: my_solution', {}),
        ("Answer due|Grid|Answer", {}),
        ("grid|Q1|Question  2", {"grid_column": "q1", "answer_column": "Question 2"}),
    ],
)
def test_columns_are_found_by_their_headings(marked, headings, options):
    assert marked(f"{headings}\nx|{TINY}|{BEST}", **options).table.verdict.tolist() == ["optimal"]


@pytest.mark.parametrize(
    ("headings", "options", "cause"),
    [
        ("Name,Sea,Plan", {}, "the grid; found 'Name', 'Sea', 'Plan'.*grid_column"),
        ("Name,Grid,Answer", {"strategy_column": "How"}, "'How'; found 'Name', 'Grid', 'Answer'"),
        ("Grid,Answer 1,Answer 2", {}, "any of 'Answer 1', 'Answer 2'.*answer_column"),
        ("Name,Grid,Answer", {"encoding": "klingon"}, "'klingon' is unknown"),
        ("Zoë,Grid,Answer", {"encoding": "ascii"}, "line 1: not ascii"),
    ],
)
def test_a_refusal_says_what_it_found(marked, headings, options, cause):
    with pytest.raises(ValueError, match=cause):
        marked(
            f"Week 3\n{headings}\nx,{TINY},{BEST}" if "encoding" not in options else headings,
            **options,
        )


def test_every_sheet_of_answers_is_marked(tmp_path, threads):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title, answer in (("Monday", BEST), ("Friday", SLOW)):
        sheet = book.create_sheet(title)
        sheet.append(["grid", "answer"])
        sheet.append([TINY, answer])
    book.save(path := tmp_path / "class.xlsx")
    verdicts = cg.mark(path, executor=threads).table.verdict
    assert verdicts.to_dict() == {"Monday!2": "optimal", "Friday!2": "not optimal"}


def test_what_is_no_workbook_is_refused(tmp_path):
    (path := tmp_path / "class.xlsx").write_text("grid,answer")
    with pytest.raises(ValueError, match="no workbook"):
        cg.mark(path)
    for size, cause in ((1, "no workbook"), (21_000_000, "20 MB")):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("part.xml", bytes(size))
        with pytest.raises(ValueError, match=cause):
            cg.mark(path)


@pytest.mark.parametrize(("students", "shown"), [(31, 31), (150, 100)])
def test_the_table_shows_a_class_or_says_how_to_see_it(marked, tmp_path, students, shown):
    report = marked("id|grid|answer\n" + f"pupil|{TINY}|{BEST}\n" * students)
    for text in (report._repr_html_(), repr(report)):
        assert text.count("pupil") == shown
        assert ("100 of 150 rows. To see them all" in text) == (shown < students)
    report.save(page := tmp_path / "all.html")
    assert page.read_text(encoding="utf-8").count("pupil") == students


def test_the_mark_command_saves_and_never_overwrites_its_input(tmp_path, capsys):
    source, marks = CASES / "marking" / "semicolons_cp1252.csv", tmp_path / "marks.csv"
    assert main(["mark", str(source), "--encoding", "cp1252", "--save", str(marks)]) == 0
    assert "not shortest" in capsys.readouterr().out
    assert pd.read_csv(marks).verdict.tolist()[:2] == ["optimal", "shortest"]
    assert main(["mark", str(source)]) == main(["mark", str(marks), "--save", str(marks)]) == 2
    not_read, not_overwritten = capsys.readouterr().err.splitlines()
    assert "give its encoding" in not_read and "overwrite" in not_overwritten


def test_plan_and_search_are_headings_unless_others_are(marked):
    table = marked(f"grid\tMy plan\tSearch\n{TINY}\t{SLOW}\tDF").table
    assert table.verdict.tolist() == ["legal"]
    table = marked(f"grid\tplan\tYour answer\tSearch time\n{TINY}\tx\t{SLOW}\t3").table
    assert table.verdict.tolist() == ["not optimal"]


def test_strategies_under_another_heading_are_not_ignored(marked):
    text = f"grid\tanswer\tQ3\n{TINY}\t{SLOW}\tdf"
    with pytest.raises(ValueError, match="'Q3' seems to hold strategies"):
        marked(text)
    assert marked(text, strategy_column="").table.verdict.tolist() == ["not optimal"]


def test_a_sheet_of_answers_is_never_dropped(tmp_path):
    book = openpyxl.Workbook()
    for title, heading in (("Monday", "answer"), ("Friday", "route")):
        sheet = book.create_sheet(title)
        sheet.append(["grid", heading])
        sheet.append([TINY, BEST])
    book.save(path := tmp_path / "class.xlsx")
    with pytest.raises(ValueError, match=r"'Friday' holds answers.*'route'"):
        cg.mark(path)


@pytest.mark.parametrize(("name", "words"), [("m.xlsx", "end the name"), ("no/m.csv", "no folder")])
def test_the_place_to_save_is_checked_before_the_answers_are_read(name, words, tmp_path, capsys):
    assert main(["mark", str(tmp_path / "missing.csv"), "--save", str(tmp_path / name)]) == 2
    assert words in capsys.readouterr().err


def test_the_saved_table_has_a_title(marked, tmp_path):
    marked(f"grid\tanswer\n{TINY}\t{BEST}").save(page := tmp_path / "m.html")
    assert "<h1>Verdicts on class.csv</h1>" in page.read_text("utf-8")
