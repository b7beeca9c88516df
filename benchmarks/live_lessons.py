"""Runs lessons and their solutions in the browser's kernel, in Chromium, and names what fails.

It first builds the live course, without the pages, from this checkout. The browser can't reach
Pyodide's distribution, so a cell that needs matplotlib, pandas or Pillow is counted apart.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from common import ROOT, timed
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(ROOT))
from coastguard.teach.course import Course
from coastguard.teach.site.folder import write
from coastguard.teach.site.live import live_course
from tests.browser import lite

SOLUTION = """import runpy, coastguard
finding = coastguard.exercise("{0}", runpy.run_path("solutions/{0}.py")["answer"])
assert finding, finding.message"""
SLOW = 5  # seconds


def outcomes(page, cells, seconds):
    for name, cell in cells.items():
        try:
            outputs, taken = timed(lite.run, page, cell, seconds)
        except TimeoutError as error:
            print(f"  {name}: FAILED: {error}. The rest of the lesson was not run.")
            yield "failed"
            return
        errors = [each for each in outputs if each["output_type"] == "error"]
        if errors and "NotLoaded" in errors[0]["ename"]:
            print(f"  {name}: {errors[0]['evalue'].partition(',')[0]}")
            yield "need the distribution"
        elif errors:
            lines = re.sub(r"\x1b\[[\d;]*m", "", lite.text_of(errors)).splitlines()
            print(f"  {name}: FAILED", *lines[-25:], sep="\n      ")
            yield "failed"
        else:
            if taken > SLOW:
                print(f"  {name}: {taken:.0f} s")
            if isinstance(cell, str) and name.startswith("code"):
                print(lite.text_of(outputs))
            yield "passed"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="how their names start (default: all)")
    parser.add_argument("--only", choices=["cells", "solutions"])
    parser.add_argument("--code", action="append", help="run this in their place, and print it")
    parser.add_argument("--folder", type=Path, help="build here, and keep it")
    parser.add_argument("--course", type=Path, help="a lecturer's folder of lessons")
    parser.add_argument("--seconds", type=float, default=180, help="the limit for one cell")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    course, counts = Course(options.course), Counter()
    files = course.files(solutions=True)
    starts = tuple(options.lessons or course.lessons[: 1 if options.code else None])
    if not (chosen := [name for name in course.lessons if name.startswith(starts)]):
        parser.error("no lesson's name starts like that")
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = options.folder or Path(temporary)
        write(folder, live_course(files), within="live/")
        program = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program, args=lite.NO_NETWORK)
        with lite.hosting(folder) as (site, _), browser.new_context() as context:
            for lesson in chosen:
                print(lesson)
                cells = {
                    f"cell {number}": number
                    for number, cell in enumerate(json.loads(files[lesson])["cells"])
                    if cell["cell_type"] == "code" and options.only != "solutions"
                } | {
                    f"solution {name}": SOLUTION.format(name)
                    for name in course.exercises()[lesson]
                    if f"solutions/{name}.py" in files and options.only != "cells"
                }
                if options.code:
                    cells = {f"code {number}": code for number, code in enumerate(options.code)}
                with context.new_page() as page:
                    page.goto(lite.address(site, lesson))
                    lite.wait_for_start(page)
                    counts.update(outcomes(page, cells, options.seconds))
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    sys.exit(bool(counts["failed"]))
