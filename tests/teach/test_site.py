"""Building the site, without a browser."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coastguard.teach.course import Course
from coastguard.teach.site import downloads
from coastguard.teach.site.building import build
from coastguard.teach.site.folder import write
from coastguard.teach.site.wording import for_a_page
from tests.browser.lite import hosting


@pytest.fixture
def offline(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "_cache", lambda: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")


def course_of(folder, *cells):
    nbformat.write(new_notebook(cells=list(cells)), folder / "01.ipynb")
    return Course(folder)


def test_with_no_network_the_pages_are_built_and_promise_no_notebook(tmp_path, offline, capsys):
    build(tmp_path / "site", course_of(tmp_path, new_markdown_cell("# One\n\nClick the sea.")))
    assert "live notebooks are left out, because pip" in capsys.readouterr().err
    page = (tmp_path / "site/01.html").read_text("utf-8")
    assert "In Jupyter:</span> Click the sea." in page
    assert 'href="live/' not in page


def test_a_lesson_that_fails_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("coastguard.teach.site.building.live_course", lambda files: {})
    with pytest.raises(ValueError, match=r"01\.ipynb stopped at ZeroDivisionError"):
        build(tmp_path / "site", course_of(tmp_path, new_code_cell("1 / 0")))


def test_a_download_from_npms_registry_is_checked(tmp_path, offline, monkeypatch):
    name = f"pyodide-{downloads.PYODIDE}.tgz"
    (tmp_path / "pyodide/-").mkdir(parents=True)
    for path in (tmp_path / name, tmp_path / "pyodide/-" / name):
        path.write_text("damaged")
    with hosting(tmp_path) as (address, sent):
        for variable in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
            monkeypatch.setenv(variable, f"{address}/")
        with pytest.raises(downloads.DownloadError, match="not the one we tested"):
            downloads.pyodide()
    assert sent == [(f"/pyodide/-/{name}", 7)]


def test_only_our_own_files_are_replaced_or_removed(tmp_path):
    (tmp_path / "CNAME").write_text("theirs")
    write(tmp_path, {"a": b"1", "solutions/b": b"1", "edited": b"1"})
    (tmp_path / "edited").write_text("theirs")
    write(tmp_path, {"a": b"2"})
    for name in ("CNAME", "edited"):
        with pytest.raises(ValueError, match=f"{name} is in the way"):
            write(tmp_path, {"a": b"3", name: b"ours"})
    left = {path.name: path.read_text() for path in tmp_path.glob("[!.]*")}
    assert left == {"a": "2", "CNAME": "theirs", "edited": "theirs"}


@pytest.mark.parametrize(
    "words",
    [
        "Decide, then press ▶. Then press End.",
        "A chicken walks each tick. Work it out before you run it.",
        "| Run the next cell with Shift+Enter. Click the node. It is taken.",
        "Look. | <strong>Aa</strong> makes the text larger.",
        "| <strong>Fill in the three blanks.</strong> A list is a stack. | Move a slider.",
    ],
)
def test_only_what_needs_a_notebook_is_marked(words):
    marked = words.replace("|", '<span class="place">There:</span>')
    assert for_a_page(f"<p>{words.replace('| ', '')}</p>", "There") == f"<p>{marked}</p>"
