"""Tells a student's lines from ours, and says where their code was when it ended."""

import os
import site
import traceback
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

OURS = Path(__file__).parents[1]
INSTALLED = [Path(traceback.__file__).parent, *site.getsitepackages(), site.getusersitepackages()]
LIBRARIES = ("<frozen ", *(f"{folder}{os.sep}" for folder in [OURS, *INSTALLED]))
NAMELESS = "<genexpr>", "<listcomp>", "<dictcomp>", "<setcomp>"

Place = tuple[Any, int]  # a function's code, and a line


def is_ours(file: str) -> bool:
    return file.startswith(f"{OURS}{os.sep}")


@lru_cache(1000)
def is_theirs(file: str, function: str) -> bool:
    """Whether a student wrote it. A comprehension counts as a line of the function around it."""
    # Python writes the methods of a dataclass or a named tuple itself.
    is_generated = file == "<string>" and function.startswith(("__", "<lambda>"))
    return not (file.startswith(LIBRARIES) or is_generated or function in NAMELESS)


def is_their_code(code: CodeType) -> bool:
    return is_theirs(code.co_filename, code.co_name)


def place_at(code: CodeType, instruction: int) -> Place:
    """Some instructions, such as the jump that ends a loop, have no line. They take the last."""
    lines = [line for start, _, line in code.co_lines() if start <= instruction and line]
    return code, lines[-1] if lines else code.co_firstlineno


def place_of(frame: FrameType) -> Place:
    line = frame.f_lineno
    return (frame.f_code, line) if line else place_at(frame.f_code, frame.f_lasti)


def stack_of(frame: FrameType | None) -> list[Place]:
    """The calls that led to `frame`, with the newest last."""
    return [place_of(each) for each, _ in traceback.walk_stack(frame)][::-1] if frame else []


def places_of(error: BaseException) -> list[Place]:
    """Where guarded code was when it raised `error`, or was stopped by it. Newest last."""
    for each in (error, error.__cause__):
        if hasattr(each, "places"):
            return vars(each)["places"]
    places, call = [], error.__traceback__
    while call:
        places.append(place_at(call.tb_frame.f_code, call.tb_lasti))
        call = call.tb_next
    return places


def their_places(error: BaseException) -> list[Place]:
    return [place for place in places_of(error) if is_their_code(place[0])]
