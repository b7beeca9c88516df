"""The two ready assignments, and a lecturer's own."""

import hashlib
import linecache
import traceback
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..._files import as_path, read_text
from ...limits.places import OURS
from .questions import Question, SearchQuestion, SolveQuestion

HANDOUTS = Path(__file__).with_name("handouts")
# On each of these, no shortest plan is optimal. On two, the boat must make a second trip.
SEAS = [
    "5,6;37;2,3;3,0;0,0,9;",
    "6,5;38;2,1;2,3;1,2,42,3,2,2;",
    "5,6;36;2,3;0,3;5,1,6,2,4,4,4,1,5;",
    "6,5;30;3,5;2,5;3,2,58,4,2,3;",
]
READY: dict[str, list[Question]] = {
    "searches": [
        SearchQuestion("breadth_first", "BF", 2),
        SearchQuestion("depth_first", "DF", 2),
        SearchQuestion("uniform_cost", "UC", 3),
        SearchQuestion("astar", "AS", 3),
    ],
    "coastguard": [
        SolveQuestion(strategy, SEAS, 2)
        for strategy in ("BF", "DF", "ID", "UC", "GR1", "GR2", "AS1", "AS2")
    ],
}


class Assignment(NamedTuple):
    title: str
    questions: list[Question]
    fingerprint: str  # which changes with anything that could change a mark
    starter: Mapping[str, bytes] = {}  # the files that every student was given
    handout: Mapping[str, bytes] = {}  # other files for them to read
    own_files: Mapping[str, Path] = {}  # a lecturer's file, and all that it needs, by relative path


def load(assignment: str | Path) -> Assignment:
    if isinstance(assignment, str) and assignment in READY:
        title, text, questions = assignment, "", READY[assignment]
    elif (path := as_path(assignment)).is_file():
        title, text = path.stem, read_text(path)
        questions = _questions_in(path, text)
    else:
        raise ValueError(f"assignment: {str(assignment)!r} is not {', '.join(READY)} or a file")
    # The file may draw its seeds or read its grids from elsewhere, so their values count too.
    facts = [{k: v for k, v in vars(each).items() if not callable(v)} for each in questions]
    fingerprint = hashlib.sha256(repr((text, facts)).encode())
    for source in sorted(OURS.rglob("*.py")):
        fingerprint.update(source.read_bytes())
    return Assignment(title, questions, fingerprint.hexdigest())


def _questions_in(path: Path, text: str) -> list[Question]:
    names: dict[str, Any] = {"__name__": "<assignment>", "__file__": str(path)}
    linecache.checkcache(str(path))
    try:
        exec(compile(text, path, "exec"), names)
    except Exception as error:
        places = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in places if frame.f_globals is names]
        where = f"{path}, line {lines[-1]}" if lines else path
        raise ValueError(f"{where}: {type(error).__name__}: {error}") from error
    questions = names.get("questions")
    is_list = isinstance(questions, list | tuple)
    if not (is_list and questions and all(isinstance(each, Question) for each in questions)):
        kinds = "SearchQuestion, SolveQuestion or CheckQuestion"
        raise ValueError(f"{path} must set `questions` to a list of {kinds}")
    columns = Counter(["id", "student", "total", *(each.name for each in questions)])
    name, count = columns.most_common(1)[0]
    if count > 1:
        raise ValueError(f"{path}: two columns would be called {name!r}; give one a name=")
    return list(questions)


def hand_out(name: str, folder: Path) -> list[Path]:
    """Write the handout and the starter code, but never over a student's work."""
    if name not in READY:
        raise ValueError(f"there is no handout for {name!r:.40}; use {' or '.join(READY)}")
    copies = {folder / each.stem: each for each in sorted((HANDOUTS / name).glob("*.txt"))}
    if taken := [str(path) for path in copies if path.exists()]:
        raise ValueError(f"{taken[0]} is already there; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, original in copies.items():
        path.write_bytes(original.read_bytes())
    return list(copies)
