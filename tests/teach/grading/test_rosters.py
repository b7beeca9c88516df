"""Marks go back to the right people, in the gradebook's own file."""

import csv
import io
import random

import pytest

from coastguard.teach.grading.archives import Work
from coastguard.teach.grading.rosters import read_roster

MOODLE = (
    "\ufeffIdentifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\r\n"
    'Participant 6,Ada L,al@x.test,Submitted,{},100.00,Yes,"Monday, 2 March 2026, 9:00 AM",-,\r\n'
    'Participant 7,Ada L,a2@x.test,Submitted,{},100.00,Yes,-,-,"two\nlines"\r\n'
    "Participant 8,Bo Ng,bn@x.test,No submission,{},100.00,Yes,-,-,\r\n"
)
TEAMS = """ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Zuletzt geändert
Teilnehmer/in1,Ada L,Abgegeben,Team 2,{},"10,00",Ja,-
Teilnehmer/in2,Bo Ng,Abgegeben,Team_1,{},"10,00",Ja,-
Teilnehmer/in3,Cy Oz,Abgegeben,Team 2,{},"10,00",Ja,-
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Searches (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lée, Ada",101,102,ada,A,4.00,{},80
"Ng, Bo",102,2002,bo,A,,{},
"""


def work(student, number=""):
    return Work(student, number, {"a.py": b""})


@pytest.fixture
def fill(tmp_path):
    def fill(text, marks, column=None):
        (path := tmp_path / "roster.csv").write_bytes(text.replace("{}", "").encode())
        return read_roster(path, column).filled(marks, 10)

    return fill


def test_moodles_worksheet_comes_back_with_only_the_grades_changed(fill):
    filled = fill(MOODLE, [(work("Ada L (7)", "7"), 2.5), (work("Ada L (6)", "6"), 0)])
    assert filled.data.decode() == MOODLE.format(0, 25, "")
    assert filled.absent == ["Bo Ng (Participant 8)"] and filled.name == "roster-marked.csv"
    assert "scaled from 10 to the roster's 100" in filled.remarks[1]


def test_a_team_gets_its_mark_by_name_in_any_language(fill):
    filled = fill(TEAMS, [(work("Team 1", "1"), 3), (work("Team 2", "2"), 7.5)])
    assert filled.data.decode() == TEAMS.format('"7,5"', 3, '"7,5"')


def test_a_title_is_not_taken_for_the_header(fill):
    text = "Woche 3,,,,,,,\n" + TEAMS
    assert "'Bewertung'" in fill(text, [(work("Ada L", "1"), 3)]).remarks[0]


def test_anonymous_work_is_matched_by_its_number(fill):
    text = "Identifier,Grade,Last modified (grade)\nParticipant 6,{},-\nParticipant 16,{},-\n"
    assert fill(text, [(work("Participant", "16"), 6)]).data.decode() == text.format("", 6)


def test_canvas_needs_its_column_and_a_student_number_is_no_user_id(fill):
    marks = [(work("102"), 4), (work("ngbo", "102"), 9)]
    with pytest.raises(ValueError, match=r"--roster-column one of 'Quiz \(70\)', 'Searches"):
        fill(CANVAS, marks)
    assert fill(CANVAS, marks, "searches").data.decode() == CANVAS.format(8, 18)


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ([(work("Cy Oz", "8"), 5)], "has the number of Bo Ng"),
        ([(work("Bo Ng", "99"), 5)], "matches nobody"),
        ([(work("Bo N"), 5)], "matches nobody"),
        ([(work("Ada L"), 5)], "matches 2 rows"),
        ([(work("bo_ng"), 5), (work("Bo Ng", "8"), 6)], "the work of bo_ng and Bo Ng"),
        ([(work("Bo Ng", "8"), None)], "not fully marked"),
        ([(Work("Bo Ng", "8"), 0)], "handed nothing in"),
    ],
)
def test_a_doubt_fills_nothing_and_is_listed(marks, words, fill):
    filled = fill(MOODLE, marks)
    assert filled.data.decode() == MOODLE.format("", "", "")
    assert any(words in remark for remark in filled.remarks)


def test_a_mark_that_is_there_is_kept(fill):
    text = CANVAS.format("EX", "18.00")
    filled = fill(text, [(work("leeada", "101"), 4), (work("ngbo", "102"), 9)], "Searches (71)")
    assert filled.data.decode() == text
    assert filled.remarks[2:] == ["Lée, Ada keeps the roster's EX. Empty that cell to give 8."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cy\nada\n\nBo Ng\n", "cy,\nada,4\n\nBo Ng,5\n"),
        ("Name;ID\nAda;1\nNg, Bo;2\n", "Name;ID;mark\nAda;1;4\nNg, Bo;2;5\n"),
        ("AI\nname,grade\nada,\nbo ng\n", "AI,\nname,grade\nada,4\nbo ng,5\n"),
        ("id\tname\ns1\tada\ns2\tcy\n", "id\tname\tmark\ns1\tada\t4\ns2\tcy\t\n"),
    ],
)
def test_a_plain_list(text, expected, fill):
    assert fill(text, [(work("ada"), 4), (work("Bo Ng", "1"), 5)]).data.decode() == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "lists nobody"),
        (MOODLE.replace("100.00", "n/a", 1), "'Maximum Grade' must hold the same"),
        (CANVAS.replace("Student,ID", "ID,Student"), "not laid out as"),
        ('name\n"ada\nbo\n', "check its quotes"),
        (MOODLE.replace("100.00", '"Fail\nPass"'), "on a scale"),
        (CANVAS.replace("5.00", "").replace(" (71)", ""), "Points Possible"),
    ],
)
def test_a_roster_that_cannot_be_filled_is_refused(text, words, fill):
    with pytest.raises(ValueError, match=words):
        fill(text, [])


@pytest.mark.parametrize("seed", range(10))
def test_nobody_gets_a_namesakes_mark(seed, fill):
    chance = random.Random(seed)
    people = [(n, chance.choice(["Ada L", "Bo Ng"])) for n in chance.sample(range(1, 11), 10)]
    lines = [f"Participant {n},{name},{11 - n},Submitted,,10.00,Yes,-" for n, name in people]
    marks = [(work(f"{name} ({n})", str(n)), n) for n, name in chance.sample(people, 7)]
    filled = fill("\n".join(["Id.,Nom,Numéro,Statut,Note,Max,Modifiable,Date", *lines]), marks)
    rows = list(csv.reader(io.StringIO(filled.data.decode())))[1:]
    assert {row[0]: row[4] for row in rows if row[4]} == {
        f"Participant {n}": str(n) for _, n in marks
    }
