"""Reads the text files that worlds are kept in."""

from os import PathLike
from pathlib import Path

MAX_CHARACTERS = 1_000_000


def read_text(path: str | PathLike[str]) -> str:
    """UTF-8, with or without the mark that Windows puts first."""
    try:
        with Path(path).expanduser().open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path}, line {line}: this is not UTF-8; save the file as UTF-8"
        ) from None
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{path} is too long: the limit is {MAX_CHARACTERS:,} characters")
    return text
