"""Writes sheets in the kind of file that its name asks for."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import Path

from ...._files import as_path
from . import as_html, as_latex, as_pdf
from .layout import Sheet


def checked(given: str | Path, *more_kinds: str) -> Path:
    path, kinds = as_path(given), (".pdf", ".tex", ".html", *more_kinds)
    if path.suffix.lower() not in kinds:
        raise ValueError(f"can't save {path.name}: end the name in one of {', '.join(kinds)}")
    if not path.parent.is_dir():
        raise ValueError(f"can't save {path.name}: there is no folder {path.parent}")
    return path


def save(path: Path, title: str, sheets: Iterable[Sheet]) -> None:
    """The file is written last, so that an interrupt can't damage an earlier copy."""
    if path.suffix.lower() == ".html":
        path.write_bytes(as_html.page(title, sheets))
        return
    letters: set[str] = set()

    def watched() -> Iterator[Sheet]:
        for sheet in sheets:
            letters.update(sheet.header, *(each for each in sheet.blocks if isinstance(each, str)))
            yield sheet

    if path.suffix.lower() == ".pdf":
        path.write_bytes(as_pdf.document(watched()))
    else:
        source, name, pictures = as_latex.document(watched())
        path.with_name(name).write_bytes(pictures)
        path.write_bytes(source)
    if lacking := " ".join(sorted(filterfalse(as_pdf.can_show, letters))):
        advice = "save those pages as .html, and print that"
        warnings.warn(f"{path.name} can't show {lacking:.40}; {advice}", stacklevel=3)
