"""A small course, live in the browser's own kernel, below a path of a plain server.

benchmarks/live_lessons.py runs every lesson and solution there.
"""

import io
import json
import shutil
from hashlib import sha256
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from coastguard.teach.course import LESSONS, Course
from coastguard.teach.site import downloads
from coastguard.teach.site.building import build
from coastguard.teach.site.folder import write
from coastguard.teach.site.live import live_course
from tests.browser import lite
from tests.support import lacking

LESSON, WAIT = "01 é.ipynb", 60_000
CELLS = [
    new_markdown_cell("# Seas"),
    new_code_cell("import coastguard as cg\nfrom seas import SMALL\ncg.stepper(SMALL, 'BF')"),
    new_markdown_cell("Far down.\n\n" * 40),
    new_code_cell("grid = SMALL"),
    new_code_cell('cg.exercise("nobody_dies", ...)'),
    new_code_cell('cg.exercise("weighted_promise", ...)'),
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    try:
        downloads.wheels(), downloads.pyodide()
    except downloads.DownloadError as error:
        lacking(str(error))
    home = tmp_path_factory.mktemp("live")
    (home / "lessons/solutions").mkdir(parents=True)
    shutil.copy(LESSONS / "solutions/nobody_dies.py", home / "lessons/solutions")
    (home / "lessons/seas.py").write_text('SMALL = "5,5;50;0,0;3,3;0,0,20;"')
    nbformat.write(new_notebook(cells=CELLS), home / "lessons" / LESSON)
    build(home / "host/one", Course(home / "lessons"), solutions=False)
    return home


@pytest.fixture(scope="module")
def host(home):
    with lite.hosting(home / "host") as (address, _):
        yield address


@pytest.fixture
def context(browser):
    with browser.new_context() as context:
        context.set_default_timeout(WAIT)
        yield context


def shows(page, words):
    expect(page.locator(".jp-Notebook")).to_contain_text(words, timeout=WAIT)


def offer_pandas(home, host):
    """A stand-in for Pyodide's distribution, which has a pandas but no matplotlib."""
    path = home / "host/one/live/pyodide/pyodide-lock.json"
    lock = json.loads(path.read_bytes())
    for name, code, depends in [("pandas", "from pytz import n", ["pytz"]), ("pytz", "n = 7", [])]:
        with ZipFile(wheel := home / f"host/{name}.whl", "w") as archive:
            archive.writestr(f"{name}.py", code)
        digest = sha256(wheel.read_bytes()).hexdigest()
        lock["packages"][name] |= {"file_name": f"{host}/{name}.whl", "sha256": digest}
        lock["packages"][name]["depends"] = depends
    lock["packages"]["matplotlib"] |= {"file_name": f"{host}/absent.whl", "depends": []}
    path.write_text(json.dumps(lock))


def test_a_student_does_an_exercise_and_comes_back(home, host, context):
    offer_pandas(home, host)
    page = context.new_page()
    page.goto(f"{host}/one/")
    page.get_by_role("link", name="Seas").click()
    expect(page.locator("main")).not_to_contain_text("three dots")
    page.get_by_role("link", name="Do this exercise").first.click()
    lite.wait_for_start(page)
    expect(page.locator(".coastguard-player")).to_have_count(1)
    exercise = page.locator(".jp-Cell.jp-mod-active")
    expect(exercise).to_contain_text("nobody_dies")
    expect(exercise).to_be_in_viewport()
    exercise.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text('cg.exercise("nobody_dies", grid)')
    page.keyboard.press("Shift+Enter")
    shows(page, "✓ Right")

    assert lite.text_of(lite.run(page, "__import__('pandas').n")) == "7"
    failure = lite.text_of(lite.run(page, "import matplotlib.pyplot as plt"))
    assert failure.startswith("This needs matplotlib, which could not be fetched")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == LESSON
    assert nbformat.read(download.value.path(), 4).cells[4].source.endswith("grid)")
    page.close()

    page = context.new_page()
    shutil.copytree(home / "host/one", home / "host/two", ignore=shutil.ignore_patterns("live"))
    page.goto(f"{host}/two/")
    expect(page.locator("#progress")).to_be_empty()
    page.goto(f"{host}/one/")
    expect(page.locator("#progress")).to_contain_text("1 of 2 exercises are done")
    expect(page.locator("main")).not_to_contain_text("exercises are done")
    page.get_by_role("link", name="Go on with Seas").click()
    shows(page, '"nobody_dies", grid')
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("weighted_promise")


def test_a_new_edition_replaces_only_what_the_student_did_not_change(home, host, context):
    files = live_course({LESSON: notebook("")})
    del files["live/pyodide/pyodide.mjs"]  # no kernel is needed, and it takes long to start
    page = context.new_page()

    def publish(words):
        write(home / "host/new", files | {f"live/files/{LESSON}": notebook(words)})
        page.goto(lite.address(f"{host}/new", LESSON))

    def wait_until_stored(words):
        stored = """async ([path, words]) => JSON.stringify(
            await jupyterapp.serviceManager.contents.get(path, {content: true})).includes(words)"""
        for _ in range(300):
            if page.evaluate(stored, [LESSON, words]):
                return
            page.wait_for_timeout(100)
        pytest.fail(f"{words} was never saved")

    publish("first")
    shows(page, "first")
    wait_until_stored('"edition"')
    publish("second")
    shows(page, "second")
    page.locator(".cm-content").click()
    page.keyboard.type("_mine")
    wait_until_stored("second_mine")
    publish("third")
    shows(page, "second_mine")
    page.get_by_role("button", name="Keep a copy of mine").click()
    shows(page, "third")
    page.goto(page.get_by_role("link", name="01 é_mine.ipynb").get_attribute("href"))
    shows(page, "second_mine")


def notebook(code):
    return nbformat.writes(new_notebook(cells=[new_code_cell(code)])).encode()


def test_no_solution_is_in_the_site_or_its_wheels(home):
    reason = (LESSONS / "solutions/nobody_dies.py").read_bytes().splitlines()[0]
    files = [path for path in (home / "host/one").rglob("*") if path.is_file()]
    ours = ZipFile(io.BytesIO(next(p for p in files if p.match("coastguard-*.whl")).read_bytes()))
    assert "coastguard/cli.py" in ours.namelist()
    assert not [name for name in ours.namelist() if reason in ours.read(name)]
    assert not [path for path in files if reason in path.read_bytes()]
