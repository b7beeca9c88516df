"""The marker's side of a student's Python process. It believes nothing that it can work out."""

import io
import json
import os
import pickle
from collections.abc import Iterator, MappingView
from contextlib import suppress
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

from ....limits.budget import LimitReached
from ....limits.places import OURS
from ....limits.processes.confinement import python_command
from ....limits.processes.program import Program, Room
from ....limits.processes.supervisor import Limits, NoAnswer
from ....limits.processes.worker import dumped_calls
from ....search import Problem
from ....search.own.runner import Run
from ....search.tracing.watcher import Watcher
from .python_work import Call
from .stand_ins import Side, StandIn, about, rebuilt
from .transcripts import Reader
from .values import from_json, is_from_a_library

GARBLED = "It wrote into the pipe that carries its answers."
PLAIN = (int, float, str, bytes, tuple, list, dict, set, frozenset, type, FunctionType, type(None))


def start_python(room: Room, limits: Limits, with_problems: bool) -> Program:
    """What problems need is imported first, as a student's queue.py could later get in its way."""
    python, packages = python_command()
    settings = {
        "PYTHONPATH": os.pathsep.join([*packages, str(OURS.parent)]),
        "PYTHONHASHSEED": "0",  # a student's code may depend on the order of a set
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",  # or idle threads of NumPy's would use up the processor time
    }
    first = "import coastguard.learn.diagnosis.cases; " * with_problems
    command = [python, "-P", "-s", "-c", f"{first}from {__package__}.inside import main; main()"]
    return Program(room, command, limits, settings)


class TheirPython(Side):
    def __init__(self, program: Program) -> None:
        super().__init__()
        self.program, self.reader = program, Reader()
        self.missing = ""  # a package that their code asked for, and that this machine lacks
        self._copies: dict[tuple[int, bytes], int] = {}
        self._our_error: BaseException = NoAnswer("unreadable answer", GARBLED)
        try:
            self.root = self.serve()
        except NoAnswer as stop:  # none of their code has run yet
            said = program.printed().strip().rpartition("\n")[2] or stop
            raise OSError(f"Python could not start: {said}") from None
        program.begin()

    def successor(self) -> "TheirPython | None":
        """A fresh fork in the same program, if the last one has left no trace there."""
        if self.program.stop or self.program.printed() or not self.program.is_as_it_began():
            return None
        self.send("ask", "end", ())
        with suppress(OSError):
            return TheirPython(self.program)
        return None

    def send(self, *message: Any) -> None:
        self.program.write(pickle.dumps(self.pickled(message, with_copies=True)))

    def pickled(self, thing: Any, with_copies: bool = False) -> bytes:
        """By the plain pickle, which names a class or function and never sends its code."""
        side = self

        class Pickler(pickle.Pickler):
            def persistent_id(self, part: Any) -> Any:
                return side._form_of(part, with_copies)

        Pickler(data := io.BytesIO()).dump(thing)
        return data.getvalue()

    def _form_of(self, thing: Any, with_copies: bool) -> Any:
        if isinstance(thing, StandIn):
            return "yours", thing._number
        if _stays_here(thing):
            number, look = self.lend(thing)
            return "mine", number, tuple(look)
        if not with_copies or isinstance(thing, PLAIN):
            return None
        # It is sent once, unless it changes. If it is given back, we know it again.
        key = id(thing), self.pickled(thing)
        is_new = key not in self._copies
        number = self._copies.setdefault(key, -1 - len(self._copies))
        self.lent[number] = thing
        return "copy", number, key[1] if is_new else None

    def receive(self) -> Any:
        line = self.program.read_line()
        try:
            kind, *rest = from_json(json.loads(line), self._thing_for)
        except Exception:
            raise self._stopped("unreadable answer", GARBLED) from None
        return kind, *rest

    def _thing_for(self, kind: str, number: int, look: Any = None) -> Any:
        return self.lent[number] if kind == "yours" else self.stand_in(number, look)

    def send_error(self, error: BaseException) -> None:
        if self.program.stop or not isinstance(error, Exception | LimitReached):
            raise error
        self._our_error = error
        self.send("error", *about(error))

    def as_error(self, kind: str, *details: Any) -> BaseException:
        if kind == "your error":
            return self._our_error
        if kind == "refusal":
            return self._stopped(*map(str, details))
        error = rebuilt(*details[0])
        error.calls, self.missing = details[1], self.missing or details[2]
        return error

    def _stopped(self, reason: str, message: str) -> NoAnswer:
        """It counts even if a lecturer's check catches the error."""
        self.program.stop = NoAnswer(f"{reason:.40}", message)
        return self.program.stop

    def load(self, asked_for: set[str], notes: list[str]) -> Any:
        """The function that was found. What went wrong on the way is added to `notes`."""
        answer, lack, said, missing = self.ask("load", asked_for)
        notes += said
        self.missing = missing
        if lack:
            raise NoAnswer(*lack)
        self.program.restart_clock()
        return answer

    def last_calls(self) -> list[Call]:
        """Where their files were, if the process was stopped or crashed."""
        if not self.program.has_ended:
            return []
        dump = self.program.printed().partition("(most recent call first)")[2]
        root = f"{self.root}{os.sep}"
        calls = [(file, line or 0) for file, line, _ in dumped_calls(dump) if file.startswith(root)]
        return [(file.removeprefix(root), line, "") for file, line in dict.fromkeys(calls)]

    def close(self) -> None:
        self.reader.forget()

    def assign(self, stand_in: StandIn, name: str, value: Any) -> None:
        self.ask("set", stand_in, name, value)

    def do_get(self, thing: Any, name: str) -> Any:
        """Only what is public, and only of the lecturer's own classes and of a watched problem."""
        kind = thing if isinstance(thing, type) else type(thing)
        is_open = isinstance(thing, Watcher) or not is_from_a_library(kind)
        if name.startswith("_") or not is_open:
            raise AttributeError(f"{kind.__name__!r} object has no attribute {name!r}")
        return getattr(thing, name)

    def do_call(self, function: Any, arguments: Any, options: Any) -> list[Any]:
        if not _stays_here(function):
            raise TypeError(f"{type(function).__name__!r} object is not callable")
        return super().do_call(function, arguments, options)

    def do_special(self, thing: Any, name: str, *arguments: Any) -> Any:
        if not _stays_here(thing) or name == "__setitem__":
            raise TypeError(f"{type(thing).__name__!r} object can't be changed")
        return super().do_special(thing, name, *arguments)

    def as_own_search(self, function: StandIn) -> "_WatchedThere":
        return _WatchedThere(self, function)


class _WatchedThere:
    """Runs a search as an OwnSearch does, but in the student's process."""

    def __init__(self, side: TheirPython, function: StandIn) -> None:
        self.side, self.function = side, function

    def run(self, problem: Problem, informed: bool, **limits: Any) -> Run:
        side = self.side
        text = side.ask("search", self.function, pickle.dumps(problem), informed, limits)
        try:
            run, missing = side.reader.run(text, problem, limits["max_nodes"])
        except Exception:
            raise side._stopped("unreadable answer", GARBLED) from None
        side.missing = side.missing or missing
        return run


def _stays_here(thing: Any) -> bool:
    """The lecturer's code, which may hold secrets; and what can't be copied."""
    if isinstance(thing, MethodType | BuiltinMethodType):
        return not isinstance(thing.__self__, ModuleType | None)
    if isinstance(thing, Watcher | Iterator | MappingView):
        return True
    return not is_from_a_library(thing if isinstance(thing, FunctionType | type) else type(thing))
