"""Commands. Exit codes: 0 done, 1 rejected, unsolved or unmarked, 2 bad input, 130 interrupted."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from ._printing import spell_missing_signs
from .search.catalog import codes_for
from .search.result import SearchStopped
from .worlds.rescue import Rescue, example
from .worlds.rescue.checker import check
from .worlds.rescue.course import solve
from .worlds.rescue.strategies import STRATEGIES

__all__ = ["main"]

LAB_OPTIONS = ("--copy-only", "--no-solutions", "--lessons", "--help", "-h")
ASSIGNMENTS = "searches, coastguard, or your own file"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="coastguard", description="Learn AI search by watching it.")
    commands = parser.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        help="copy the lessons to a folder, and open them in JupyterLab",
        epilog="Other options, such as --no-browser, go to JupyterLab.",
    )
    lab.add_argument("dir", nargs="?", default="coastguard-lessons", type=Path, metavar="DIR")
    lab.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")

    site = commands.add_parser("site", help="build the course as web pages that work offline")
    site.add_argument("dir", type=Path, metavar="DIR")
    for each in (lab, site):
        each.add_argument("--lessons", type=Path, metavar="FOLDER", help="a course of your own")
        each.add_argument("--no-solutions", action="store_true", help="leave out the solutions")

    marker = commands.add_parser("mark", help="judge a class's answer strings")
    marker.add_argument("file", type=Path, metavar="FILE", help="a .csv, .tsv or .xlsx file")
    for role in ("grid", "answer", "strategy"):
        marker.add_argument(f"--{role}-column", metavar="HEADING", help=f"where each {role} is")
    marker.add_argument("--encoding", default="UTF-8", help="such as cp1252 (default: UTF-8)")
    marker.add_argument(
        "--time-limit", type=float, default=10, metavar="SECONDS", help="for a grid (default: 10)"
    )
    marker.add_argument("--save", type=Path, metavar="FILE", help="a .csv or .html file")

    grader = commands.add_parser("grade", help="run and mark a class's code")
    grader.add_argument(
        "folder", metavar="FOLDER", help="or a zip, with a file, folder or zip for each student"
    )
    grader.add_argument("--assignment", required=True, metavar="A", help=ASSIGNMENTS)
    grader.add_argument("--out", required=True, metavar="DIR", help="for the marks and feedback")
    grader.add_argument(
        "--layout",
        metavar="L",
        help="moodle, blackboard, brightspace, canvas, plain, groups, or one (a single student)",
    )
    grader.add_argument("--roster", metavar="FILE", help="a gradebook's export or a list, to fill")
    grader.add_argument("--roster-column", metavar="HEADING", help="where the marks go in it")
    grader.add_argument(
        "--trusted", action="store_true", help="run the code unconfined: it can do whatever you can"
    )
    grader.add_argument(
        "--gradescope", action="store_true", help="FOLDER is one student's; write results.json"
    )

    handout = commands.add_parser("handout", help="write an assignment's handout and starter code")
    handout.add_argument("assignment", metavar="A", help=ASSIGNMENTS)
    handout.add_argument("dir", type=Path, metavar="DIR")

    autograder = commands.add_parser("autograder", help="write the zip that Gradescope runs")
    autograder.add_argument("assignment", metavar="A", help=ASSIGNMENTS)
    autograder.add_argument("zip", type=Path, metavar="ZIP", help="keep it from your students")

    team = commands.add_parser("team", help="write a myTeam.py for the Capture the Flag contest")
    team.add_argument(
        "names", nargs="+", metavar="AGENT", help="one or two: a built-in team, or a name in FILE"
    )
    team.add_argument("--file", type=Path, metavar="FILE", help="the .py file with your agents")
    team.add_argument("--out", type=Path, default="myTeam.py", help="(default: myTeam.py)")

    contest = commands.add_parser("tournament", help="play a class's myTeam.py files")
    contest.add_argument(
        "folder", metavar="FOLDER", help="or a zip, with a file, folder or zip for each team"
    )
    contest.add_argument("--engine", required=True, metavar="DIR", help="holds your capture.py")
    contest.add_argument("--ours", nargs="+", default=[], metavar="TEAM", help="such as champion")
    contest.add_argument("--mazes", nargs="+", type=Path, metavar="FILE", help=".lay files")
    contest.add_argument("--games", type=int, metavar="N", help="for each pair (usually 10)")
    contest.add_argument("--seed", type=int, default=0, metavar="N", help="the first (default: 0)")
    contest.add_argument(
        "--move-time", type=float, default=1, metavar="SECONDS", help="(default: 1)"
    )
    contest.add_argument("--layout", metavar="L", help="of the download, as for grade")
    contest.add_argument(
        "--trusted", action="store_true", help="run the code unconfined: it can do whatever you can"
    )
    contest.add_argument("--save", metavar="FILE", help="a .csv, .html, .png or .svg file")

    def grid_command(name: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose)
        command.add_argument("grid", metavar="GRID", help='in quotes: "5,5;50;0,0;1,1;3,3,20;"')
        command.add_argument(
            "--time-limit",
            type=float,
            metavar="SECONDS",
            help="for each search (default: 10, or 120 when solving by a strategy other than OPT)",
        )
        return command

    codes = " ".join(codes_for(Rescue(example()), STRATEGIES))
    solver = grid_command("solve", "print plan;deaths;retrieved;nodes")
    solver.add_argument("--strategy", default="OPT", metavar="S", help=f"one of {codes}")
    solver.add_argument("--visualize", action="store_true", help="play the plan out as text")
    checker = grid_command("check", "replay an answer; exit 0 if it is accepted, 1 if not")
    checker.add_argument("answer", metavar="ANSWER", help="plan;deaths;retrieved;nodes, in quotes")
    comparer = grid_command("compare", "measure every strategy on one grid")
    comparer.add_argument("--save", metavar="FILE", help="a .csv, .html, .png or .svg file")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit code.

    argv: the words after `coastguard`, or None for those of the real command line.

    >>> main(["check", "5,5;50;0,0;0,2;0,1,10;", "right,pickup,retrieve,right,drop;1;1;0"])
    Accepted, and optimal: deaths 1, boxes retrieved 1.
    0
    """
    spell_missing_signs()
    try:
        parser = _parser()
        words, for_jupyter = _split_off_jupyter_options(sys.argv[1:] if argv is None else argv)
        options, extra = parser.parse_known_args(words)
        if options.command == "lab":
            return _lab(options, [*extra, *for_jupyter])
        commands = {
            "site": _site,
            "mark": _mark,
            "grade": _grade,
            "handout": _handout,
            "autograder": _autograder,
            "team": _team,
            "tournament": _tournament,
        }
        if options.command in commands:
            return commands[options.command](parser.parse_args(words))
        if extra:
            parser.error(f"unexpected {' '.join(extra)!r:.60}: put a grid or answer in quotes")
        return _on_a_grid(options)
    except (ValueError, OSError, SearchStopped) as error:
        print(f"coastguard: {error}", file=sys.stderr)
        return 1 if isinstance(error, SearchStopped) else 2
    except KeyboardInterrupt:
        print("coastguard: interrupted", file=sys.stderr)
        return 130


def _site(options: argparse.Namespace) -> int:
    from .teach.course import Course
    from .teach.site.building import build

    start = build(options.dir.expanduser(), Course(options.lessons), not options.no_solutions)
    print(f"The site starts at {start}")
    return 0


def _mark(options: argparse.Namespace) -> int:
    from .comparing.report import place_to_save
    from .teach.answers.mark import mark

    file, target = options.file.expanduser(), options.save and place_to_save(options.save)
    if target and target.exists() and target.samefile(file):
        raise ValueError(f"--save would overwrite the answers in {file.name}; choose another name")
    names = ("grid_column", "answer_column", "strategy_column", "encoding", "time_limit")
    report = mark(file, **{name: getattr(options, name) for name in names})
    print(report)
    if target:
        report.save(target)
    return 0


def _grade(options: argparse.Namespace) -> int:
    from .teach.grading.grade import grade

    names = ("layout", "roster", "roster_column", "trusted", "gradescope")
    given = {name: getattr(options, name) for name in names}
    report = grade(options.folder, options.assignment, options.out, **given)
    print(report)
    print(f"The marks, the summary and the feedback are in {options.out}")
    return 1 if report.unmarked else 0


def _handout(options: argparse.Namespace) -> int:
    from .teach.grading.handing_out import hand_out

    print(*hand_out(options.assignment, options.dir.expanduser()), sep="\n")
    return 0


def _autograder(options: argparse.Namespace) -> int:
    from .teach.grading.autograder import write_autograder

    write_autograder(options.assignment, options.zip.expanduser())
    print(f"Upload {options.zip} to Gradescope. It holds the secret, so keep it from students.")
    return 0


def _team(options: argparse.Namespace) -> int:
    from .worlds.capture.contest.export import write_team

    file, target = options.file and options.file.expanduser(), options.out.expanduser()
    needs = ["Python 3.11 or later", *write_team(options.names, file, target)]
    print(f"Wrote {target}. The contest's machine needs {', and '.join(needs)}.")
    return 0


def _tournament(options: argparse.Namespace) -> int:
    from .comparing.contests.tournament_report import tournament
    from .comparing.report import place_to_save
    from .search.entrants import unused
    from .teach.contest_teams import contest_teams
    from .worlds.capture import load

    target = options.save and place_to_save(options.save)
    mazes = options.mazes and [load(path) for path in options.mazes]
    theirs = contest_teams(
        options.folder, options.engine, layout=options.layout, trusted=options.trusted
    )
    ours = {unused(name, theirs): name for name in options.ours}
    given = {name: getattr(options, name) for name in ("games", "seed", "move_time")}
    report = tournament({**theirs, **ours}, mazes, **given)
    print(report)
    if target:
        report.save(target)
    return 1 if (report.games.outcome == "error").any() else 0


def _on_a_grid(options: argparse.Namespace) -> int:
    grid = options.grid
    limit = {} if options.time_limit is None else {"time_limit": options.time_limit}
    if options.command == "solve":
        with warnings.catch_warnings(record=True, action="always") as cautions:
            print(solve(grid, options.strategy, options.visualize, **limit))
        for caution in cautions:
            print(f"coastguard: {caution.message}", file=sys.stderr)
    elif options.command == "check":
        verdict = check(grid, options.answer, **limit)
        print(verdict)
        return 0 if verdict else 1
    else:
        from .comparing.report import compare, place_to_save

        target = options.save and place_to_save(options.save)
        report = compare(grid, **limit)
        print(report)
        if target:
            report.save(target)
    return 0


def _split_off_jupyter_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """argparse would take the 8899 of `lab --port 8899` for the folder."""
    if not words or words[0] != "lab":
        return list(words), []
    from jupyterlab.labapp import LabApp

    ours, theirs, value_is_next = [], [], False
    for word in words:
        is_option = word.startswith("-")
        is_ours = any(option.startswith(word.partition("=")[0]) for option in LAB_OPTIONS)
        if (is_option and not is_ours) or (value_is_next and not is_option):
            theirs.append(word)
            value_is_next = is_option and "=" not in word and word.lstrip("-") not in LabApp.flags
        else:
            ours.append(word)
            value_is_next = False
    return ours, theirs


def _lab(options: argparse.Namespace, jupyter_options: list[str]) -> int:
    from .teach.lessons import copy_lessons, page_to_open

    folder, source = options.dir.expanduser(), options.lessons and options.lessons.expanduser()
    for news in copy_lessons(folder, not options.no_solutions, source):
        print(news)
    print(f"The lessons are in {folder.resolve()}", flush=True)
    try:
        first = quote(page_to_open(folder))
    except ValueError as error:  # no reason to keep a student from the lessons
        first = ""
        print(f"coastguard: {error}", file=sys.stderr)
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # usual in containers
        LabApp.launch_instance(
            [
                f"--ServerApp.root_dir={folder.resolve()}",
                f"--LabApp.default_url=/lab/tree/{first}",
                *(["--allow-root"] if as_root and "--allow-root" not in jupyter_options else []),
                *jupyter_options,
            ]
        )
    return 0
