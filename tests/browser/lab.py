"""One notebook in JupyterLab, used as a student uses it."""

import os
import re
import time
from ast import literal_eval

import nbformat
from playwright.sync_api import expect

PROJECTOR = {"width": 1280, "height": 720}
PATIENCE = int(
    os.environ.get("COASTGUARD_PATIENCE", 120)
)  # seconds; only a failing test waits this long
expect.set_options(timeout=PATIENCE * 1000)

ONLY_CELL = """source => {
  const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
  notebook.insertCell(0, {cell_type: "code", source, metadata: {trusted: true}});
  notebook.deleteCellRange(1, notebook.cells.length);
}"""
ASK_KERNEL = """([code, it, seconds]) => new Promise((resolve, reject) => {
  const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const request = kernel.requestExecute({code, silent: true, user_expressions: {it}});
  request.done.then(reply => resolve(reply.content), reject);
  setTimeout(() => reject(new Error("the kernel does not answer")), seconds * 1000);
})"""
FORGET_EVERYTHING = """
import ipywidgets, unittest.mock
unittest.mock.patch.stopall()
ipywidgets.Widget.close_all()
get_ipython().reset(new_session=False)
"""


class Lab:
    def __init__(self, page, url, token, folder):
        self.page, self.name = page, ""
        self.path = folder / "test.ipynb"
        self.address = f"{url}/lab/tree/{self.path.name}?reset&token={token}"
        self.picture = page.locator("img.coastguard-picture")
        self.play_button = page.get_by_role("button", name=re.compile("^(Play|Pause)$")).first
        page.set_default_timeout(PATIENCE * 1000)

    # What a test does

    def run(self, code):
        """Make `code` the notebook's only cell, run it, and wait for its picture."""
        self.page.evaluate(ONLY_CELL, f"import coastguard as cg\n{code}")
        self.command("notebook:run-all-cells")
        expect(self.picture).to_be_visible()
        self.scroll_to_last_output()

    def command(self, name, arguments=None):
        script = "([n, a]) => jupyterapp.commands.execute(n, a).then(() => null)"
        self.page.evaluate(script, [name, arguments or {}])

    def scroll_to_last_output(self):
        self.page.locator(".jp-OutputArea-output").last.evaluate("e => e.scrollIntoView()")

    def press(self, key, times=1):
        self.picture.last.click(position={"x": 3, "y": 3})
        for _ in range(times):
            self.page.keyboard.press(key)

    def click(self, x, y):
        """At a place on the canvas, which is 900 wide."""
        scale = self.picture.bounding_box()["width"] / 900
        self.picture.click(position={"x": x * scale, "y": y * scale})

    def button(self, name):
        return self.page.locator(".jp-OutputArea").get_by_role("button", name=name, exact=True)

    def drag(self, slider, share):
        """Pull a setting's handle to a share of its length."""
        whole = self.page.locator(".widget-slider", has_text=slider)
        track = whole.locator(".noUi-base").bounding_box()
        whole.get_by_role("slider").hover()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=3)
        self.page.mouse.up()

    def play_until(self, unit, number):
        """Play until the counter, such as "tick 1,200 / 5,000", is at `number` or past it."""
        counter = self.page.locator(".widget-label", has_text=unit).filter(has_text=" / ")
        self.play_button.click()
        self.wait_until(lambda: int(counter.inner_text().split()[1].replace(",", "")) >= number)
        self.play_button.click()

    # What a test sees

    def sees(self, text):
        expect(self.page.locator(".jp-OutputArea").get_by_text(text).first).to_be_visible()

    def fits(self):
        """Whether the last output can be seen whole, without scrolling."""
        output = self.page.locator(".jp-OutputArea-output").last.bounding_box()
        window = self.page.locator(".jp-WindowedPanel-outer").bounding_box()
        return output["height"] <= window["height"]

    def value(self, expression, first=""):
        """The kernel's value of `expression`, after it has run the code `first`."""
        reply = self.page.evaluate(ASK_KERNEL, [first, expression, PATIENCE])
        assert reply["status"] == "ok", reply
        answer = reply["user_expressions"]["it"]
        assert answer["status"] == "ok", answer
        return literal_eval(answer["data"]["text/plain"])

    def wait_until(self, is_so):
        deadline = time.monotonic() + PATIENCE
        while not is_so():
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(100)

    def screenshot(self, suffix=""):
        """Kept only when COASTGUARD_SCREENSHOTS names a folder."""
        if folder := os.environ.get("COASTGUARD_SCREENSHOTS"):
            self.page.wait_for_timeout(500)
            self.page.screenshot(path=f"{folder}/{self.name}{suffix}.png")

    # Between tests

    def open(self):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(metadata=kernel), self.path)
        self.page.set_viewport_size(PROJECTOR)
        self.page.goto(self.address)
        expect(self.page.get_by_text("| Idle")).to_be_visible()

    def clear(self):
        """Leave no cell, variable, widget or `unittest.mock` patch for the next test."""
        self.page.mouse.move(0, 0)
        self.page.evaluate(ONLY_CELL, "")
        self.value("0", first=FORGET_EVERYTHING)
        self.page.set_viewport_size(PROJECTOR)
        expect(self.picture).to_have_count(0)

    def shut_down(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")

    def restart(self):
        """A new page and a new kernel, which takes several seconds."""
        self.shut_down()
        self.open()
