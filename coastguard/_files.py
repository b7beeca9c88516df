"""Reads the text files that worlds are kept in, and replaces a file safely."""

from os import PathLike
from pathlib import Path

MAX_CHARACTERS = 1_000_000


def as_path(path: str | PathLike[str]) -> Path:
    if not isinstance(path, str | PathLike):
        raise TypeError(f"expected the path of a file, not {path!r:.40}")
    if "\n" in str(path):
        raise ValueError(f"expected the path of a file, not its text: {path!r:.40}")
    return Path(path).expanduser()


def read_text(path: str | PathLike[str]) -> str:
    """UTF-8, with or without the mark that Windows puts first."""
    advice = "this is not UTF-8; save the file as UTF-8"
    try:
        with as_path(path).open(encoding="utf-8-sig") as file:
            text = file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}, line {line}: {advice}") from None
    if "\0" in text[:2]:  # UTF-16 without its mark
        raise ValueError(f"{path}, line 1: {advice}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{path} is too long: the limit is {MAX_CHARACTERS:,} characters")
    return text


def given_text(text: str) -> str:
    """What a `parse` was given, held to the same limit as a file."""
    if not isinstance(text, str):
        raise TypeError(f"parse takes text, and load takes a path; this is {text!r:.40}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"the text is too long: the limit is {MAX_CHARACTERS:,} characters")
    return text.removeprefix("\ufeff")


def replace_file(path: Path, data: bytes) -> None:
    """All or nothing, even if the disk fills or the program is stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(data)
    unfinished.replace(path)
