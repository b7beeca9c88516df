"""The memory's file, with real processes."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from coastguard.worlds.maze import Memory, attempt, example, generate, learn, parse
from tests.support import CASES, python
from tests.worlds.test_maze import scattered

IMPORTS = "import os, sqlite3, sys\nfrom coastguard.worlds.maze import *\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a memory %#é.sqlite"


@contextmanager
def child(code, *arguments):
    command = [sys.executable, "-u", "-c", IMPORTS + code, *map(str, arguments)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def files(path):
    return {each.name: each.read_bytes() for each in path.parent.iterdir()}


def test_a_file_teaches_what_ram_does_and_a_new_process_loses_no_life(path):
    mazes = [*map(scattered, range(1, 25)), generate(3, 40, 40, 30, 0.3)]
    last = []
    for maze in mazes:
        attempts = learn(maze, path)
        assert attempts == learn(maze)
        last.append((attempts[-1].escaped, []))
    code = (
        f"walks = [attempt(parse(text), {str(path)!r}) for text in {list(map(str, mazes))!r}]\n"
        "print([(walk.escaped, walk.deaths) for walk in walks])"
    )
    assert python(IMPORTS + code).strip() == str(last)


def test_an_edited_maze_inherits_nothing_and_forgetting_spares_the_others(path):
    memory, maze = Memory(path), example()
    edited = maze.edited((7, 7), ".")
    assert attempt(maze, path).deaths == attempt(edited, str(path)).deaths == [(0, 4)]
    assert list(memory.table().maze.unique()) == [maze.key, edited.key]
    junction = memory.table(maze).set_index(["row", "column"]).loc[2, 2]
    assert list(junction[list("NESW")]) == ["way back", "deadly", "leads out", "untried"]
    memory.forget(maze)
    assert attempt(maze, memory).deaths and not attempt(edited, memory).deaths
    memory.forget(edited.key)
    assert list(memory.table().maze.unique()) == [maze.key]
    with pytest.raises(ValueError, match="no maze has the key"):
        memory.forget("' OR 1 --")


def test_a_kill_in_mid_attempt_loses_nothing(path):
    code = (
        "def pause(maze, cell):\n"
        "    if cell == (4, 2): print('paused'); input()\n"
        "attempt(example(), sys.argv[1], sensors=pause)"
    )
    with child(code, path) as process:
        assert process.stdout.readline() == "paused\n"
    table = Memory(path).table()
    assert list(zip(table.row, table.column, strict=True)) == list(
        dict.fromkeys(attempt(example()).path[:12])
    )
    after = attempt(example(), path)
    assert after.escaped and not after.deaths


def test_a_kill_in_mid_commit_is_rolled_back(path):
    attempt(example(), path)
    code = (
        "database = sqlite3.connect(sys.argv[1])\n"
        "database.execute('PRAGMA cache_size = 1')\n"
        "database.execute('DELETE FROM lessons')\n"
        "rows = [(n, 'x', n, 0, 'free', '') for n in range(9999)]\n"
        "database.executemany('INSERT INTO lessons VALUES (?, ?, ?, ?, ?, ?)', rows)\n"
        "print('writing'); input()"
    )
    with child(code, path) as process:
        assert process.stdout.readline() == "writing\n"
    assert len(files(path)) == 2
    assert not attempt(example(), path).deaths
    assert len(Memory(path).table()) == 17 and list(files(path)) == [path.name]


def test_two_processes_make_and_share_one_file(tmp_path):
    code = (
        "while True:\n"
        "    print('ready'); path = input()\n"
        "    for seed in (0, int(sys.argv[1])): learn(generate(seed, 12, 12, 8), path)"
    )
    expected = Memory()
    for seed in range(3):
        learn(generate(seed, 12, 12, 8), expected)
    paths = [tmp_path / f"{number}.sqlite" for number in range(5)]
    with child(code, 1) as one, child(code, 2) as two:
        for path in [*paths, None]:
            assert one.stdout.readline() == two.stdout.readline() == "ready\n"
            for process in (one, two) if path else ():
                print(path, file=process.stdin, flush=True)
    for path in paths:
        assert sorted(Memory(path).table().values.tolist()) == sorted(
            expected.table().values.tolist()
        )


def test_threads_share_a_file(path):
    mazes = [generate(seed) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda maze: learn(maze, path), mazes)) == list(map(learn, mazes))


@pytest.mark.parametrize("when", range(1, 14, 2))
def test_forgetting_in_mid_attempt_leaves_a_memory_that_works(when):
    maze, memory, calls = generate(1, openness=0.4), Memory(), []

    def meddle(maze, cell):
        calls.append(cell)
        if len(calls) == when:
            memory.forget(maze)

    while not attempt(maze, memory, sensors=meddle).escaped:
        pass
    assert len(calls) >= when and len(memory.table())
    assert learn(maze, memory)[-1].escaped and not attempt(maze, memory).deaths


def newer(path):
    attempt(example(), path)
    sql(path, "PRAGMA user_version = 2")


def left_by_a_crash(path):
    code = (
        f"database = sqlite3.connect({str(path)!r})\n"
        "database.executescript('PRAGMA journal_mode = WAL; CREATE TABLE marks (n)')\n"
        "os._exit(0)"
    )
    python("import os, sqlite3\n" + code)


def damaged(path):
    attempt(example(), path)
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text("S.E"), "not a maze memory"),
        (lambda path: path.write_text("\n"), "not a maze memory"),
        (lambda path: path.write_bytes(bytes(range(256)) * 40), "not a maze memory"),
        (lambda path: sql(path, "CREATE TABLE lessons (n)"), "not a maze memory"),
        (lambda path: sql(path, "PRAGMA user_version = 1"), "not a maze memory"),
        (lambda path: sql(path, "PRAGMA journal_mode = WAL"), "not a maze memory"),
        (left_by_a_crash, "not a maze memory"),
        (newer, "newer coastguard"),
        (damaged, "damaged"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_untouched(path, make, words):
    make(path)
    before = files(path)
    with pytest.raises(ValueError, match=words):
        attempt(example(), path)
    assert files(path) == before


def test_a_lesson_that_was_changed_is_not_believed(path):
    attempt(example(), path)
    sql(path, "UPDATE lessons SET found = 'free' WHERE found = 'monster'")
    with pytest.raises(ValueError, match=r"\(0, 4\) is not true"):
        attempt(example(), path)


def test_paths_that_cannot_hold_a_memory(tmp_path):
    with pytest.raises(ValueError, match="not a file"):
        Memory(tmp_path)
    with pytest.raises(FileNotFoundError, match="no folder"):
        Memory(tmp_path / "missing" / "memory.sqlite")
    assert Memory(":memory:").path is None


def test_the_file_is_never_left_open(path):
    def is_open():
        return str(path.resolve()) in [each.path for each in psutil.Process().open_files()]

    def interrupt(maze, cell):
        assert not is_open()
        if cell == (4, 2):
            raise KeyboardInterrupt

    path.touch()
    memory = Memory(path)
    with pytest.raises(KeyboardInterrupt):
        attempt(example(), memory, sensors=interrupt)
    assert len(memory.table()) == 8
    assert not is_open() and list(files(path)) == [path.name]


def test_a_version_1_file_still_opens(path):
    """Never make this file again: it stands for those that students already have."""
    shutil.copyfile(CASES / "maze" / "memory_v1.sqlite", path)
    for maze, steps in ((example(), 12), (parse("#M#M#\nS...E"), 4)):
        walk = attempt(maze, path)
        assert (walk.escaped, walk.deaths, walk.steps) == (True, [], steps)
