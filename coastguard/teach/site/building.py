"""Builds the site: a page for each lesson, and the live course that the pages open."""

import sys
from pathlib import Path

from ..course import Course
from .downloads import DownloadError
from .folder import check_free, write
from .live import live_course
from .pages import page_of, pages


def build(folder: Path, course: Course, solutions: bool = True) -> Path:
    """Returns the page with the contents list."""
    files = course.files(solutions)
    lessons = ["index.ipynb", *course.lessons]
    check_free(folder, map(page_of, lessons))  # before the minutes that the lessons take
    try:
        live = live_course(files)
    except DownloadError as error:
        live = {}
        print(f"The live notebooks are left out, because {error}.", file=sys.stderr)
        print(
            "The pages will replay, but run no code. Build again with a network.", file=sys.stderr
        )
    as_it_is = {".nojekyll": b""}  # or GitHub Pages would drop names that start with _
    write(folder, live | as_it_is | pages(files, lessons, is_live=bool(live)))
    return (folder / "index.html").resolve()
