"""Reads a class's grids and answers from a text file, a workbook or a DataFrame."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import pandas as pd

from .delimited import from_text
from .header import Chosen, Header, Submission, best_header, match_score, text_of, trimmed

MOST_MEGABYTES = 20
WORKBOOKS, OTHER_SHEETS = (".xlsx", ".xlsm"), (".xls", ".ods", ".numbers")
ANSWER_END = re.compile(r"(drop|retrieve)[\s,]*;\s*\d", re.IGNORECASE)

Rows = dict[int, list[str]]  # those that hold something, by their numbers


def from_frame(frame: pd.DataFrame, chosen: Chosen) -> list[Submission]:
    header = Header(list(frame.columns), chosen).checked()
    rows = frame.itertuples(name=None)
    return [header.submission(label, cells) for label, *cells in rows if any(map(text_of, cells))]


def from_file(path: Path, chosen: Chosen, encoding: str = "UTF-8") -> list[Submission]:
    _refuse_large(path, path.stat().st_size)
    if path.suffix.lower() in OTHER_SHEETS:
        raise ValueError(f"can't read {path.name}; save it as .xlsx or .csv")
    if path.suffix.lower() in WORKBOOKS:
        return _from_workbook(path, chosen)
    advice = f"not {encoding}; save it as CSV UTF-8, or give its encoding, such as cp1252 or utf-16"
    try:
        text = path.read_bytes().decode(encoding)
    except LookupError:
        raise ValueError(f"encoding: {encoding!r:.40} is unknown; try cp1252 or utf-16") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path.name}, line {line}: {advice}") from None
    if "\0" in text[:2]:  # UTF-16 without its mark
        raise ValueError(f"{path.name}, line 1: {advice}")
    return from_text(re.sub("\r\n?", "\n", text.removeprefix("\ufeff")), chosen)


def _from_workbook(path: Path, chosen: Chosen) -> list[Submission]:
    """Every sheet that has a header is read, since a class may have a sheet for each group."""
    try:
        sheets = dict(_sheets(path))
    except (BadZipFile, KeyError, SyntaxError):  # the last is from broken XML
        raise ValueError(f"{path.name} is damaged, locked or no workbook; save it again") from None
    headers = {title: best_header(rows.values(), chosen) for title, rows in sheets.items()}
    titles = [title for title, (header, _) in headers.items() if not header.missing]
    for title in (each for each in sheets if each not in titles):
        if any(ANSWER_END.search(cell) for row in sheets[title].values() for cell in row):
            try:
                headers[title][0].checked()
            except ValueError as error:
                raise ValueError(f"the sheet {title!r} holds answers, but {error}") from None
    submissions = []
    for title in titles or [max(headers, key=lambda title: match_score(headers[title][0]))]:
        header, above = headers[title]
        header.checked()
        for row, cells in list(sheets[title].items())[above + 1 :]:
            submissions.append(header.submission(f"{title}!{row}" if titles[1:] else row, cells))
    return submissions


def _sheets(path: Path) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    with ZipFile(path) as archive:
        _refuse_large(path, sum(part.file_size for part in archive.infolist()))
    with (
        warnings.catch_warnings(action="ignore"),  # they are about styles
        closing(load_workbook(path, read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state a wrong size, which would cut it short
            rows = enumerate(map(trimmed, sheet.values), 1)
            yield sheet.title, {n: [unescape(text_of(c)) for c in row] for n, row in rows if row}


def _refuse_large(path: Path, size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise ValueError(f"{path.name} is past the limit of {MOST_MEGABYTES} MB; mark it in parts")
