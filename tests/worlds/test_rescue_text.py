import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coastguard import check, gen_grid, solve
from coastguard.worlds.rescue import example, generate, load, parse
from tests.support import CASES, MEDIUM, TINY, table

TYPED = [json.loads(line) for line in (CASES / "rescue_typed.jsonl").read_text().splitlines()]
NAMED = {
    "width and height swapped": "ship at 3,7 is outside 8 rows and 5 columns.*columns,rows.*8,5",
    "ship without a count": "ships take three numbers each",
    "no station": "there is no station",
    "two ships in a cell": "the cell 3,3",
    "a word for a number": "capacity: 'fifty'",
    "no passengers": "the ship at 3,3",
    "huge": "size limit",
    "empty": "columns,rows;.*for example",
}


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["what"])
def test_grids_as_people_type_them(case):
    if "error_names" in case:
        with pytest.raises(ValueError, match=NAMED[case["what"]]):
            solve(case["text"])
    else:
        assert solve(case["text"]).split(";")[1:3] == [str(case["deaths"]), str(case["boxes"])]


@pytest.mark.parametrize(
    "text", [f"\ufeff{MEDIUM}", f"“{MEDIUM}”", f'"{MEDIUM}";', MEDIUM.replace(",", ",\u00a0")]
)
def test_what_copying_adds_is_ignored(text):
    assert str(parse(text)) == MEDIUM


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("5,5;50;0,0;1,1;", "found 4"),
        ("5,5;50;0,0;1,1;3,3,2 0;", "ships: '2 0'"),
        ("5,5;50;0,0;1,1;1,1,20;", "1,1 holds a station and a ship"),
        ("5,5;0;0,0;1,1;3,3,20;", "capacity: 0"),
        ("5,5;50;-1,0;1,1;3,3,20;", "boat at -1,0"),
        ("5,5;50;0,0;1,1;3,3,5000;", "limit of 1000"),
        ("5,5;50;0,0;1,1;3,3," + "9" * 5000, "size limit"),
        ("1," * 200_000, "size limit"),
        (None, "must be text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_grids_name_the_cause(text, named):
    with pytest.raises(ValueError, match=named):
        parse(text)


def test_a_sea_with_no_ships_is_already_solved():
    assert check("5,5;50;0,0;1,1;;", solve("5,5;50;0,0;1,1;;")).optimal


@given(st.integers(0, len(MEDIUM)), st.integers(0, 3), st.text('0123456789,; -x"\n', max_size=4))
def test_a_damaged_grid_parses_or_gets_our_own_error(place, cut, added):
    try:
        grid = parse(MEDIUM[:place] + added + MEDIUM[place + cut :])
    except ValueError as error:
        assert any(w in str(error) for w in ("size", "capacity", "boat", "station", "ship"))
    else:
        assert parse(str(grid)) == grid


@given(st.integers(), st.none() | st.integers(1, 200))
def test_generated_grids_keep_to_the_course_ranges(seed, ships):
    grid = parse(gen_grid(seed, ships=ships))
    assert str(grid) == gen_grid(seed, ships=ships)
    assert 5 <= grid.rows <= 15 and 5 <= grid.columns <= 15 and 30 <= grid.capacity <= 100
    assert all(1 <= ship.passengers <= 100 for ship in grid.ships)
    assert ships in (None, len(grid.ships))
    assert grid.boat not in [*grid.stations, *(ship.cell for ship in grid.ships)]


def test_the_generator_refuses_what_cannot_be():
    with pytest.raises(ValueError, match="need 31 cells"):
        gen_grid(0, rows=5, columns=5, ships=20, stations=10)
    with pytest.raises(ValueError, match="rows must be a whole number from 5 to 15"):
        gen_grid(0, rows=16)


@pytest.mark.parametrize("row", table(CASES / "rescue_answers.tsv"))
def test_the_checker_agrees_with_the_course_grader(row):
    assert check(row["grid"], row["answer"]).accepted == (row["accepted"] == "yes")


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("up;0;0", "action 1 (up) is impossible: up from 0,0 would leave the grid"),
        ("right,retrieve;0;0", "still has 9 passengers"),
        ("right,pickup,pickup;0;0", "action 3 (pickup) is impossible: the ship at 0,1 has no"),
        ("right,wait;0;0", "'wait' is not an action"),
        ("right,pickup;1;0", "9 still aboard and a live box at 0,1"),
        ("right,pickup,retrieve,right,drop;1;0", "gives retrieved as 0"),
        ("down,up,right,pickup,retrieve,right,drop;3;1", "best plan has deaths 1 (-2)"),
        (" Right, pickup, retrieve, right, drop ; 1; 1; 5;\r\n", "Accepted, and optimal"),
    ],
)
def test_the_checker_says_why(answer, said):
    assert said in check(TINY, answer).message


@pytest.mark.parametrize("answer", ["", "right,pickup", "right;one;1;0"])
def test_a_malformed_answer_shows_the_form(answer):
    with pytest.raises(ValueError, match="plan;deaths;retrieved;nodes"):
        check(TINY, answer)


def test_a_grid_saved_by_notepad_loads(tmp_path):
    path = tmp_path / "sea.txt"
    path.write_bytes(f"\ufeff{MEDIUM}\r\n\r\n".encode())
    assert str(load(path)) == MEDIUM == str(example())


def test_generate_gives_the_sea_of_gen_grid():
    assert generate(7, ships=3) == parse(gen_grid(7, ships=3))
