"""nbval runs the lessons. These tests cover what it ignores: the saved pictures and metadata."""

import base64
import io
import re

import nbformat
import pytest
from PIL import Image

from tests.support import ROOT

LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_reads_well_without_a_kernel(path):
    notebook = nbformat.read(path, as_version=4)
    assert "widgets" not in notebook.metadata
    bundles = [out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", [])]
    players = [data for data in bundles if re.match(r"<[\d,]+ frame", data.get("text/plain", ""))]
    assert players
    for data in players:
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
        assert len(picture.getcolors()) > 8
    assert path.name in (ROOT / "notebooks" / "index.ipynb").read_text(encoding="utf-8")


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/*.ipynb")]:
        for target in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
