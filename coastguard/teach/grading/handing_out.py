"""Writes what students are given. It never holds a check, a secret grid or a seed."""

import inspect
from pathlib import Path

from .assignments import load
from .questions import CheckQuestion, GridQuestion, Question, SearchQuestion, SolveQuestion

ANSWER = "plan;deaths;retrieved;nodes"


def hand_out(assignment: str | Path, folder: Path) -> list[Path]:
    """The handout and the starter code, but never over a student's work."""
    asked = load(assignment)
    handout = asked.handout or {"handout.md": _handout(asked.title, asked.questions).encode()}
    starter = asked.starter or {"work.py": _starter(asked.questions).encode()}
    files = {folder / name: data for name, data in sorted({**handout, **starter}.items())}
    if taken := [str(path) for path in files if path.exists()]:
        raise ValueError(f"{taken[0]} is already there; choose another folder")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return list(files)


def _handout(title: str, questions: list[Question]) -> str:
    lines = [f"# {title}", "", "| Question | Write | Points | Limits |", "|---|---|---|---|"]
    for each in questions:
        limits = f"{each.time_limit:g} s, {each.memory_limit:,g} MB" if each.function else ""
        lines.append(f"| {each.name} | {_task(each)} | {each.points:g} | {limits} |")
    for kind in dict.fromkeys(map(type, questions)):
        if kind in (SearchQuestion, SolveQuestion, GridQuestion):  # whose help gives the scheme
            lines += ["", (inspect.getdoc(kind) or "").split("\n\n")[1]]
    return "\n".join([*lines, "", "A call of one of coastguard's own searches earns nothing.", ""])


def _task(question: Question) -> str:
    if isinstance(question, SearchQuestion):
        title = question.declared().title
        return f"`{_heading(question)}`: {title}. It returns a list of actions, or None"
    if isinstance(question, SolveQuestion):
        promise = f"For `{question.strategy}`, the plan must be {question.promise}"
        return f"`{_heading(question)}`, which returns `{ANSWER}`. {promise}"
    if isinstance(question, GridQuestion):
        return f"`{_heading(question)}`, which returns a random grid string"
    return f"`{question.function}`" if question.function else "The lecturer marks this"


def _heading(question: Question) -> str:
    arguments = {SearchQuestion: "problem", SolveQuestion: "grid, strategy, visualize"}
    return f"{question.function}({arguments.get(type(question), '')})"


def _starter(questions: list[Question]) -> str:
    blanks = [
        f"{each.function} = ...\n"
        if isinstance(each, CheckQuestion)
        else f"def {_heading(each)}:\n    raise NotImplementedError\n"
        for each in questions
        if each.function
    ]
    return "\n\n".join(dict.fromkeys(blanks))
