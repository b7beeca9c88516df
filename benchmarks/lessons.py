"""Seconds to run each lesson from top to bottom, with the kernel's start. The target is 20."""

import nbformat
from common import ROOT, timed
from nbclient import NotebookClient

if __name__ == "__main__":
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}})
        print(f"{path.name}: {timed(client.execute)[1]:.1f} s", flush=True)
