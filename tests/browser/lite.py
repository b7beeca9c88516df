"""The live course on a plain server, in a browser that can reach nothing else."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
# Runs a cell of the open notebook, by its number or as new code at the end, and gives its outputs.
RUN = """async ([what, seconds]) => {
  const {content, sessionContext} = jupyterapp.shell.currentWidget;
  if (typeof what === "string") {
    content.model.sharedModel.addCell({cell_type: "code", source: what, metadata: {trusted: true}});
    what = content.widgets.length - 1;
  }
  const cell = content.widgets[what];
  const late = new Promise(resolve => setTimeout(resolve, seconds * 1000, "late"));
  const outcome = await Promise.race([cell.constructor.execute(cell, sessionContext), late]);
  return outcome === "late" ? null : cell.model.outputs.toJSON();
}"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send_header(self, name, value):
        if name == "Content-Length" and self.command == "GET":
            self.server.sent.append((self.path, int(value)))
        super().send_header(name, value)


@contextmanager
def hosting(folder):
    """Gives the address, and a list that grows with the path and size of each file sent."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        server.sent, server.handle_error = [], lambda *_: None  # a closed tab breaks its pipes
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", server.sent
        finally:
            server.shutdown()


def address(site, lesson):
    return f"{site}/live/notebooks/index.html?path={quote(lesson)}"


def wait_for_start(page, seconds=180):
    """Until the cells that run by themselves have run."""
    page.wait_for_selector("body[data-started]", state="attached", timeout=seconds * 1000)


def run(page, cell, seconds=180):
    """The outputs of a cell, given by its number or its code."""
    if (outputs := page.evaluate(RUN, [cell, seconds])) is None:
        raise TimeoutError(f"the cell was still running after {seconds} s")
    return outputs


def text_of(outputs):
    parts = (
        each.get("traceback") or each.get("text") or each.get("data", {}).get("text/plain", "")
        for each in outputs
    )
    return "\n".join(part if isinstance(part, str) else "\n".join(part) for part in parts)
