"""Builds the whole site, in the folder given, and steps each of its players on a small screen."""

import shutil
import sys
from pathlib import Path
from statistics import median

from axe_playwright_python.sync_playwright import Axe
from common import timed
from playwright.sync_api import sync_playwright

from coastguard.teach.course import Course
from coastguard.teach.site.building import build

# For each player, the milliseconds of up to 50 steps, with the browser's layout but not its paint.
STEPS = """() => [...document.querySelectorAll(".replay")].map(player => {
  const slider = player.querySelector("input"), last = Number(slider.max), times = [];
  for (let frame = last; frame >= 0; frame -= Math.ceil((last + 1) / 50)) {
    const start = performance.now();
    slider.value = frame;
    slider.dispatchEvent(new Event("input"));
    player.querySelector("svg").getBBox();
    times.push(performance.now() - start);
  }
  return times;
})"""

if __name__ == "__main__":
    folder = Path(sys.argv[1]).resolve()
    _, seconds = timed(build, folder, Course())
    sizes = {path: path.stat().st_size / 1e6 for path in sorted(folder.glob("*.html"))}
    print(f"{len(sizes)} pages, {sum(sizes.values()):.1f} MB, built in {seconds:.0f} s")
    steps = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(offline=True, viewport={"width": 360, "height": 740})
        page.on("pageerror", print)
        for path, size in sizes.items():
            page.goto(path.as_uri())
            page.wait_for_function("!document.querySelector('.why:not([hidden])')")
            found = Axe().run(page).response["violations"]
            faults = [f"{fault['id']} ({fault['impact']})" for fault in found]
            width = page.evaluate("document.documentElement.scrollWidth")
            steps += (times := page.evaluate(STEPS))
            print(f"{path.name}: {size:.2f} MB, {len(times)} players, {width} px, axe: {faults}")
    every = sorted(time for times in steps for time in times)
    print(f"{len(steps)} players. A step: median {median(every):.1f} ms, slowest {every[-1]:.1f}")
    print(f"The slowest player's median: {max(map(median, steps)):.1f} ms")
