"""A browser prints an exam on just the pages that the exam has numbered."""

import pytest

import coastguard as cg
from tests.teach.exams.test_exams import KINDS
from tests.teach.exams.test_files import pages


@pytest.mark.parametrize("size", ["A4", "Letter"])
def test_every_kind_of_question_takes_one_named_page(browser, tmp_path, size):
    too_long = cg.worksheet(algorithm="ID", nodes=12)
    exam = cg.exam([*KINDS, "ID tree", too_long], ["Ada"], 1)
    exam.save(tmp_path / "papers.html", size=size)
    page = browser.new_page()
    page.set_content((tmp_path / "papers.html").read_text(encoding="utf-8"))
    page.pdf(path=tmp_path / "printed.pdf", prefer_css_page_size=True)
    page.close()
    printed = pages(tmp_path / "printed.pdf")
    assert len(printed) == 14
    assert all(f"Ada · Paper 1 · Page {n} of 14" in text for n, text in enumerate(printed, 1))
    assert all(f"Question {n} of 12" in printed[n] for n in range(1, 13))
