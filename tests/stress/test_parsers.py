"""Whatever the text, a reader accepts it or raises a short ValueError of its own."""

import re
import traceback
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import coastguard as cg
from coastguard.search import planning
from coastguard.teach.answers.submissions import from_file
from coastguard.worlds import capture, hurricane, maze, rescue
from coastguard.worlds.rescue.answers import parse_answer
from tests.support import MEDIUM, TINY

ANSWER = "right,pickup,retrieve,right,drop;1;1;9"
TOWN = "#V 3 ; three\nE1 1 2 W3\nE 2 3 W0.5\nV 1 S\nV 2 P 4\nD 6.5"
SHEET = f'student,grid,answer\ns1,"{TINY}","{ANSWER}"\ns2,{TINY},{ANSWER}\n'
REEF, SUSSMAN = planning.example("reef"), planning.example("sussman")
ODD = [
    *"\0\t\r\n \"'(),;.-?#%=\ufeff\xa0\u2028²٣ßİ",
    *("", "0", "-1", "1e9", "nan", "9" * 5000, "(" * 2000, "()", "(not", "(and)", "object"),
    *("(either)", "- either", "?x", "(= ?x ?x)", "(not (not", "(and (and", ":constants"),
]
READERS = {
    "grid": (rescue.parse, MEDIUM),
    "answer": (parse_answer, ANSWER),
    "town": (hurricane.parse, TOWN),
    "layout": (capture.parse, str(capture.example("yard"))),
    "actions": (lambda text: capture.replay(capture.example("yard"), text), "Stop, Stop Stop"),
    "maze": (maze.parse, str(maze.example())),
    "junctions": (lambda text: maze.from_junctions(text, 0, 3, [2]), "0 S 1; 1 W 2; 1 E 3; 3 S 4"),
    "domain": (lambda text: planning.parse(text, SUSSMAN.problem_file), SUSSMAN.domain_file),
    "problem": (lambda text: planning.parse(REEF.domain_file, text), REEF.problem_file),
    "plan": (lambda text: planning.validate(SUSSMAN, text), "0: (unstack c a)\n(put-down c) ; ok"),
    "towers": (lambda text: planning.blocks(text, "ab"), "ca b"),
}


def own_error(error):
    """Raised by a `raise` of the package's, and not by something that it called."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return Path(cg.__file__).parent in Path(last.filename).parents and last.line.startswith("raise")


@st.composite
def mutated(draw, text):
    pieces = re.findall(r"[\w?:-]+|\s+|.", re.sub(r"(?m)^\s*;.*", "", text))
    random = draw(st.randoms(use_true_random=True))  # or most changes would be to the first piece
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(pieces) + 1)
        new = random.choice([random.choice(ODD), random.choice(pieces or [""])])
        pieces[at : at + random.choice([0, 1, 1, 1, 2, 8])] = [new]
    return "".join(pieces)


def assert_reads_or_explains(read, given):
    try:
        read(given)
    except ValueError as error:
        assert own_error(error), repr(error)
        assert 0 < len(str(error)) < 600


@pytest.mark.parametrize("name", READERS)
def test_a_reader_gives_only_its_own_errors(name):
    read, good = READERS[name]
    read(good)

    @given(mutated(good), st.text())
    def check(nearly, anything):
        assert_reads_or_explains(read, nearly)
        assert_reads_or_explains(read, anything)

    check()


def test_a_marking_file_gives_only_its_own_errors(tmp_path):
    @given(mutated(SHEET), st.binary())
    def check(nearly, anything):
        for content in (nearly.encode(), anything, SHEET.encode() + anything):
            (path := tmp_path / "class.csv").write_bytes(content)
            assert_reads_or_explains(lambda path: from_file(path, {}), path)

    check()
