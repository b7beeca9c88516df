"""The student's process: it loads their Python, and does with it what the marker asks."""

import faulthandler
import gc
import io
import json
import os
import pickle
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ...._seeding import global_seed
from ....limits.processes.supervisor import NoAnswer
from ....search.own.runner import OwnSearch
from . import borrowing
from .python_work import PythonWork, calls_in, missing_package
from .stand_ins import OtherSideError, Side, StandIn, about, rebuilt
from .transcripts import Writer
from .values import as_json

DONE = 86  # the exit code of a fork that has ended its question


class Inside(Side):
    def __init__(self) -> None:
        super().__init__()
        self.root, self.pid = Path.cwd(), os.getpid()
        self.requests, self.answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # `input` and `print` must not reach the pipes
        os.dup2(2, 1)
        self.copies: dict[int, Any] = {}  # of the marker's objects, by their numbers
        self.numbers: dict[int, int] = {}  # of those copies, by id
        self.writer, self.seeding = Writer(self.root), ExitStack()

    def send(self, *message: Any) -> None:
        if borrowing.CALLED:  # even if their code caught the error
            why = f"It uses coastguard's own {borrowing.CALLED[0]}. Write your own."
            message = "refusal", "calls our search", why
        if os.getpid() != self.pid:  # a fork of theirs has come back from their code
            os._exit(0)
        text = json.dumps(as_json(message, self._form_of))
        root = json.dumps(f"{self.root}{os.sep}")[1:-1]  # paths are told as the student knows them
        self.answers.write(f"{text.replace(root, '')}\n".encode())
        self.answers.flush()

    def _form_of(self, thing: Any) -> list[Any]:
        if isinstance(thing, StandIn) or id(thing) in self.numbers:
            return ["yours", self.numbers.get(id(thing)) or thing._number]
        number, look = self.lend(thing)
        return ["mine", number, as_json(tuple(look), self._form_of)]

    def receive(self) -> Any:
        try:
            data = pickle.load(self.requests)
        except EOFError:
            os._exit(0)  # without waiting for any thread that their code left
        return self._unpickled(data)

    def _unpickled(self, data: bytes) -> Any:
        side = self

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, form: Any) -> Any:
                return side._thing_for(*form)

        return Unpickler(io.BytesIO(data)).load()

    def _thing_for(self, kind: str, number: int, detail: Any = None) -> Any:
        if kind == "copy":
            if detail:
                self.copies[number] = self._unpickled(detail)
                self.numbers[id(self.copies[number])] = number
            return self.copies[number]
        return self.lent[number] if kind == "yours" else self.stand_in(number, detail)

    def send_error(self, error: BaseException) -> None:
        if isinstance(error, OtherSideError):
            self.send("your error")
        else:
            calls = calls_in(error, self.root)
            self.send("error", about(error), calls, missing_package(error, self.root))

    def as_error(self, kind: str, *details: Any) -> BaseException:
        return rebuilt(*details)

    def assign(self, stand_in: StandIn, name: str, value: Any) -> None:
        """A student may keep notes on the lecturer's object, but can't change it."""
        vars(stand_in)[name] = value

    def do_find(self, names: list[str]) -> tuple[str, bool, list[str]]:
        self.work = PythonWork(self.root, names)
        return self.work.file, self.work.is_attempted, self.work.other_files

    def do_load(self, asked_for: set[str]) -> tuple[Any, ...]:
        answer, lack = None, None
        try:
            with global_seed(0):
                answer = self.work.load(asked_for)
        except NoAnswer as error:
            lack = error.reason, str(error)
        self.seeding.enter_context(global_seed(0))
        borrowing.forbid(answer)
        return answer, lack, self.work.notes, self.work.missing

    def do_search(self, function: Any, problem: bytes, informed: bool, limits: Any) -> str:
        run = OwnSearch(function).run(self._unpickled(problem), informed, **limits)
        return self.writer.transcript(run)

    def do_end(self) -> None:
        os._exit(DONE)

    do_get, do_set = staticmethod(getattr), staticmethod(setattr)


def _fork_for_each_question() -> None:
    """A fork need import nothing again. If one changes the files, the marker must start afresh."""

    def files() -> dict[Path, int]:
        return {path: path.lstat().st_ctime_ns for path in Path.cwd().parent.rglob("*")}

    gc.freeze()  # or the collector would make each fork copy all of this memory
    before = files()
    while fork := os.fork():
        code = os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1])
        if code != DONE or files() != before:
            os._exit(code if code >= 0 else 128 - code)


def main() -> None:
    if sys.platform == "linux":  # Windows has no fork, and macOS's libraries don't survive one
        _fork_for_each_question()
    sys.stdout = sys.stderr = open(2, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    faulthandler.enable()
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGTERM, chain=True)  # says where it was, when it is stopped
    inside = Inside()
    inside.send("answer", str(inside.root))  # which also says that it is ready
    inside.serve()
