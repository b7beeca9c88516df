"""Writes a page for each lesson. A page holds all that it needs, so it works from a folder."""

import re
from html import escape
from pathlib import Path
from string import Template
from typing import Any

import mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..._status import with_progress
from ...player.drawing import replay
from .running import cells_of

HERE = Path(__file__).parent
CODE = HtmlFormatter(cssclass="code")


def build(folder: Path, lessons: Path) -> Path:
    """Returns the page with the contents list, which is made from index.ipynb."""
    folder.mkdir(parents=True, exist_ok=True)
    index = lessons / "index.ipynb"
    course = [index, *sorted(set(lessons.glob("*.ipynb")) - {index})]
    template = Template((HERE / "lesson.html").read_text(encoding="utf-8"))
    style = CODE.get_style_defs(".code") + (HERE / "lesson.css").read_text(encoding="utf-8")
    for place in with_progress(range(len(course)), "pages"):
        cells = cells_of(course[place])
        title = cells[0].source.partition("\n")[0].lstrip("# ").replace("\\", "")
        body = template.substitute(links=_links(course, place), cells="\n".join(map(_cell, cells)))
        (folder / f"{course[place].stem}.html").write_bytes(replay.page(title, body, style))
    return (folder / "index.html").resolve()


def _links(course: list[Path], place: int) -> str:
    places = {"Previous": place - 1, "Contents": 0, "Next": place + 1}
    return " ".join(
        f'<a href="{course[other].stem}.html">{name}</a>'
        for name, other in places.items()
        if other != place and 0 <= other < len(course)
    )


def _cell(cell: Any) -> str:
    if cell.cell_type != "code":
        html = re.sub(r'(href="[\w-]+)\.ipynb', r"\1.html", str(mistune.html(cell.source)))
        return re.sub(r"(?s)<table>.*?</table>", lambda table: _scrolling(table[0]), html)
    if "checks" in cell.metadata.get("tags", ()):  # it tests the lesson, and teaches nothing
        return ""
    code = _scrolling(highlight(cell.source, PythonLexer(), CODE))
    return code + "".join(map(_output, cell.outputs))


def _output(output: Any) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if html := data.get("text/html"):
        return html if html.startswith('<div class="replay') else _scrolling(html)
    if png := data.get("image/png"):
        return f'<img alt="The chart that the code above draws" src="data:image/png;base64,{png}">'
    text = data.get("text/plain")
    return _scrolling(f"<pre>{escape(text)}</pre>") if text else ""


def _scrolling(html: str) -> str:
    """What is too wide for a phone scrolls sideways, by keyboard too."""
    return f'<div class="scrolling" tabindex="0">{html}</div>'
