"""Writes sheets in the kind of file that its name asks for."""

from collections.abc import Iterable
from pathlib import Path

from ...._files import as_path
from . import as_html, as_latex, as_pdf, paging
from .layout import Sheet


def checked(given: str | Path, *more_kinds: str) -> Path:
    path, kinds = as_path(given), (".pdf", ".tex", ".html", *more_kinds)
    if path.suffix.lower() not in kinds:
        raise ValueError(f"can't save {path.name}: end the name in one of {', '.join(kinds)}")
    if not path.parent.is_dir():
        raise ValueError(f"can't save {path.name}: there is no folder {path.parent}")
    return path


def save(
    path: Path,
    title: str,
    sheets: Iterable[Sheet],
    size: str = "A4",
    two_sided: bool = False,
    overwrite: bool = True,
) -> None:
    """The file is written last, so that an interrupt can't damage an earlier copy."""
    if (known := str(size).strip().title()) not in paging.SIZES:
        raise ValueError(f'size must be "A4" or "Letter", not {size!r:.40}')
    pages = paging.pages(sheets, two_sided)
    if path.suffix.lower() == ".html":
        write(path, as_html.printable(title, pages, known), overwrite)
    elif path.suffix.lower() == ".pdf":
        write(path, as_pdf.document(pages, known), overwrite)
    else:
        source, name, pictures = as_latex.document(pages, known)
        write(path, source, overwrite)
        if pictures:
            path.with_name(name).write_bytes(pictures)


def write(path: Path, contents: bytes, overwrite: bool) -> None:
    """The same exam gives the same bytes, so a paper needs no mark that could betray its seed."""
    if not overwrite and path.exists() and path.read_bytes() not in (b"", contents):
        raise FileExistsError(
            f"{path.name} holds something else, perhaps an exam that was printed. To make that "
            "exam again, give cg.exam the seed in its keys. Otherwise choose another name, or "
            "pass overwrite=True"
        )
    path.write_bytes(contents)
